package names

import (
	"strings"
	"testing"
)

func TestChosenNames(t *testing.T) {
	for _, name := range []string{
		"Z", "Zoë Kim", "<b>=1+1</b>", "山田\u3000太郎", "محمد", "स्त्री", "น้ำ", "❤\ufe0f", "🧑🏽\u200d🚀", "🏳\ufe0f\u200d🌈",
		strings.Repeat("😀", 32), strings.Repeat("e\u0301", 32),
	} {
		if got, err := Chosen(" " + name + " "); got != name || err != nil {
			t.Errorf("%q gives %q, %v", name, got, err)
		}
	}
	for _, name := range []string{
		"", "  ", "\u3000", strings.Repeat("x", 33), "\xff", "a\n", "a\x00b", "a\u0085b", "a\u2028b", "a\u00a0b", "a\u00adb",
		"a\u202eb", "a\u200bb", "a\u200db", "\ufeffa", "\u3164", "\u115f", "\u2800", "a\ufe0f", "a\U000e0041", "a\u034fb", "🚀\u200d",
		"\u0301a", "x" + strings.Repeat("\u0316", 5),
	} {
		if _, err := Chosen(name); err == nil {
			t.Errorf("%q is accepted", name)
		}
	}
}

func TestBlocklist(t *testing.T) {
	list := NewBlocklist([]string{" Túrnip ", "", "--", "sour kraut", "88", "репа", "🥕"})
	for name, want := range map[string]bool{
		"turnip": true, "big TÚRNIP": true, "t.u.r.n.i.p": true, "T u-r_n ip!": true, "ｔｕｒｎｉｐ": true, "xX_turnip_Xx": true,
		"turnip99": true, "tu\u20d7rnip": true, "Sauer Sour-Kraut": true, "sourkraut": true, "kim88": true, "РЕПА": true, "a🥕": true,
		"Turnips Inc": false, "returnip": false, "turn": false, "sour": false, "kim1988": false, "a--b": false, "": false,
	} {
		if list.Blocks(name) != want {
			t.Errorf("%q: want blocked = %t", name, want)
		}
	}
}
