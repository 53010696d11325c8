package client_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/laureltype"
)

// scripts/check-modules makes sure that this package's tests link no part of the library.
func TestAProfileIsValidatedWithoutTheLibrary(t *testing.T) {
	good := laureltype.Profile{Name: strings.Repeat("n", 256), URL: "https://example.com/ana", Data: []byte(`{"level": 3}`)}
	if err := good.Validate(); err != nil {
		t.Errorf("a good profile was refused: %v", err)
	}
	for field, bad := range map[string]laureltype.Profile{
		"name":       {Name: strings.Repeat("n", 257)},
		"avatar_url": {AvatarURL: "ftp://example.com/ana.png"},
		"url":        {URL: "example.com"},
		"data":       {Data: []byte(`[1]`)},
	} {
		err := bad.Validate()
		refusal, _ := errors.AsType[*laureltype.Error](err)
		if !errors.Is(err, laureltype.ErrInvalid) || refusal.Field != field {
			t.Errorf("a bad %s: got %#v, want it named as invalid", field, err)
		}
	}
}
