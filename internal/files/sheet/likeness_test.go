package sheet

import "testing"

func TestASpaceCountsOnlyBetweenLettersOrDigits(t *testing.T) {
	for pair, areAlike := range map[[2]string]bool{
		{"Ana Ruiz", "ana  ruiz."}: true, {"A. Ruiz", "A.Ruiz"}: true, {"F 40", "f40"}: true, {"Ruiz - Berg", "Ruiz-Berg"}: true,
		{"山田 太郎", "山田太郎"}: true, {"山田\u3000太郎", "山田 太郎"}: true, {"Jr .", "Jr"}: true,
		{"Li Na", "Lina"}: false, {"1 11", "11 1"}: false, {"Jose", "José"}: false,
	} {
		if got := likeness(pair[0]) == likeness(pair[1]); got != areAlike {
			t.Errorf("%q: alike is %t", pair, got)
		}
	}
}
