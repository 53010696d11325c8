package cursor

import (
	"encoding/base64"
	"net/url"
	"strings"
	"testing"
)

func TestIssuedCursorsStayReadableAndNewerOnesAreRefused(t *testing.T) {
	const issued = "AVYogHkyMDI2LTAzLTI3AAD_YW5h"
	if got, ok := Decode("entries", issued); !ok || got != (Cursor{"2026-03-27", "\x00\xffana"}) {
		t.Errorf("Decode = %q, %v", got, ok)
	}
	raw, err := base64.RawURLEncoding.DecodeString(issued)
	if err != nil {
		t.Fatal(err)
	}
	for i := range raw { // the first is the version
		raw[i]++
		if got, ok := Decode("entries", base64.RawURLEncoding.EncodeToString(raw)); ok {
			t.Errorf("with byte %d changed, Decode = %q", i, got)
		}
		raw[i]--
	}
}

func FuzzRoundTrip(f *testing.F) {
	f.Add("boards", "", "arcade")
	f.Add("entries\x00b", "season:winter", strings.Repeat("\xff\x00", 101)) // the longest position
	f.Fuzz(func(t *testing.T, scope, period, position string) {
		if strings.Contains(period, "\x00") || len(period)+len(position) > 512 {
			t.Skip()
		}
		want := Cursor{period, position}
		text := want.Encode(scope)
		if got, ok := Decode(scope, text); !ok || got != want || url.QueryEscape(text) != text {
			t.Errorf("%q became %q and then %q, %v", want, text, got, ok)
		}
		if _, ok := Decode(scope+"x", text); ok {
			t.Errorf("another list took %q", text)
		}
	})
}

func FuzzOnlyIssuedTextIsAccepted(f *testing.F) {
	issued := Cursor{"all", "ana"}.Encode("entries")
	for _, text := range []string{"", "AQ", "not a cursor", issued, issued + "=", issued + "\n", issued[:len(issued)-1]} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, ok := Decode("entries", text); ok && got.Encode("entries") != text || !ok && got != (Cursor{}) {
			t.Errorf("Decode(%q) = %q, %v", text, got, ok)
		}
	})
}
