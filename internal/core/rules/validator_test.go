package rules

import (
	"errors"
	"testing"
	"time"

	"github.com/laurelrank/laurel/laureltype"
)

func TestValidatorJudgesWithoutAStore(t *testing.T) {
	clock := func() time.Time { return time.Date(2026, 3, 27, 0, 0, 0, 0, time.UTC) }
	if _, err := Validator(laureltype.Rules{Order: "up"}, clock); !errors.Is(err, laureltype.ErrInvalid) {
		t.Errorf("bad rules: got %v", err)
	}
	validate, err := Validator(laureltype.Rules{MaxScore: laureltype.Int(9)}, clock)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		member string
		score  int64
		want   error
	}{{"ana", 9, nil}, {"ana", 10, laureltype.ErrOutOfRange}, {"", 9, laureltype.ErrInvalid}} {
		if err := validate(laureltype.Submission{Member: test.member, Score: laureltype.Int(test.score)}); !errors.Is(err, test.want) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}
