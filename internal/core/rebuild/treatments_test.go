package rebuild

import (
	"math"
	"testing"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/value/number"
)

func TestEveryFormOfValueOnABoardHasATreatment(t *testing.T) {
	for _, kind := range layout.Kinds {
		_, isTreated := treatments[kind.Value]
		if isOnABoard := kind.Home == layout.InBoard || kind.Home == layout.InPeriod; isOnABoard && kind.Value != layout.Opaque && !isTreated {
			t.Errorf("nothing says what a rebuild does with %q; give it a treatment, which is empty if its rows stay as they are", kind.Table.Name)
		}
	}
}

func TestANumberFitsOnlyIfItStaysTheSame(t *testing.T) {
	integer, cents, float := number.Column{}, number.Column{Kind: number.Decimal, Decimals: 2}, number.Column{Kind: number.Float}
	for _, test := range []struct {
		value    int64
		from, to number.Column
		want     string // empty if it does not fit
	}{
		{-7, integer, cents, "-7"},
		{math.MaxInt64, integer, cents, ""},
		{150, cents, integer, ""},
		{10, cents, float, "0.1"},
		{1 << 53, integer, float, "9007199254740992"},
		{1<<53 + 1, integer, float, ""},
		{number.FromFloat(0.1), float, cents, "0.1"},
		{number.FromFloat(0.125), float, cents, ""},
		{number.FromFloat(1e300), float, integer, ""},
	} {
		got := ""
		if converted, fits := convertNumber(test.value, test.from, test.to); fits {
			got = test.to.Format(converted)
		}
		if got != test.want {
			t.Errorf("%s became %q, want %q", test.from.Format(test.value), got, test.want)
		}
	}
}
