package number

import (
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

var (
	integer = Column{Kind: Integer}
	cents   = Column{Kind: Decimal, Decimals: 2}
	float   = Column{Kind: Float}
	lap     = Column{Kind: Decimal, Decimals: 3, Clock: true}
)

func mustParse(t *testing.T, c Column, text string) int64 {
	t.Helper()
	v, err := c.Parse(text)
	if err != nil {
		t.Fatalf("%+v: %v", c, err)
	}
	return v
}

func TestParseFormatDisplay(t *testing.T) {
	for _, tt := range []struct {
		column                Column
		text, format, display string
	}{
		{integer, "1e3", "1000", "1000"},
		{integer, "+005.0", "5", "5"},
		{integer, "1500e-2", "15", "15"},
		{integer, "-0", "0", "0"},
		{integer, "0e99999999999999999999", "0", "0"},
		{integer, "-9223372036854775808", "-9223372036854775808", "-9223372036854775808"},
		{cents, "92233720368547758.07", "92233720368547758.07", "92233720368547758.07"},
		{cents, "-.5", "-0.5", "-0.50"},
		{cents, "100", "100", "100.00"},
		{cents, "0", "0", "0.00"},
		{float, "0.10000000000000001", "0.1", "0.1"},
		{float, "-0.0", "0", "0"},
		{float, "1e21", "1e+21", "1e+21"},
		{float, "-0.0000001", "-1e-7", "-1e-7"},
		{lap, "1:23.456", "83.456", "1:23.456"},
		{lap, "2:09:43", "7783", "2:09:43.000"},
		{lap, "75:00", "4500", "1:15:00.000"},
		{lap, "-0:00.25", "-0.25", "-0:00.250"},
		{lap, "9.58", "9.58", "0:09.580"},
		{Column{Kind: Integer, Clock: true}, "1:00:00.0", "3600", "1:00:00"},
		{Column{Kind: Float, Clock: true}, "1:01.1", "61.1", "1:01.1"},
		{Column{Kind: Float, Clock: true}, "1e300", "1e+300", "1e+300"},
	} {
		v := mustParse(t, tt.column, tt.text)
		if format, display := tt.column.Format(v), tt.column.Display(v); format != tt.format || display != tt.display {
			t.Errorf("%q gives %s and %s, want %s and %s", tt.text, format, display, tt.format, tt.display)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, tt := range []struct {
		column Column
		reason string
		texts  []string
	}{
		{integer, "is not an integer", []string{"1.5", "1e-1", "1e-99999999999999999999"}},
		{integer, "out of range", []string{"9223372036854775808", "-9223372036854775809", "18446744073709551617", "1e99999999999999999999"}},
		{cents, "too many decimal places", []string{"1.234"}},
		{cents, "out of range", []string{"92233720368547758.08"}},
		{float, "out of range", []string{"1e999", "-1e999", "1e-999"}},
		{float, "is not a number", []string{"", ".", "-", "1e", "e1", "NaN", "Inf", "0x10", "1_000", "1,5", " 1", "1 ", "--1", "１", "1:30"}},
		{float, "too long", []string{strings.Repeat("0", MaxLength+1)}},
		{lap, "is not a time", []string{"1:60", "1:5", "1:60:00", ":30", "1:", "1:00:00:00", "1:-5", "1:00.", "1:00.5e1", "1.5:00"}},
		{lap, "too many decimal places", []string{"1:00.0001"}},
		{lap, "out of range", []string{"99999999999999999999:00"}},
	} {
		for _, text := range tt.texts {
			_, err := tt.column.Parse(text)
			if err == nil || !strings.Contains(err.Error(), tt.reason) || errors.Is(err, ErrRange) != (tt.reason == "out of range") {
				t.Errorf("%q: got %v, want %q", text, err, tt.reason)
			}
		}
	}
}

func TestParsingDigitsAllocatesNothing(t *testing.T) {
	if n := testing.AllocsPerRun(10, func() { mustParse(t, integer, "1234567890"); mustParse(t, lap, "-83.456") }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

var decimalSyntax = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?(\d+))?$`)

func FuzzParse(f *testing.F) {
	for _, text := range []string{"0", "-12.50", "1e18", "0.001e3", "120e-1", "9223372036854775807", "4.9e-324", "1.8e308", "1/2", "x"} {
		f.Add(text, uint8(0))
		f.Add(text, uint8(2))
	}
	f.Fuzz(func(t *testing.T, text string, places uint8) {
		column := Column{Kind: Decimal, Decimals: int(places % 10)}
		if column.Decimals == 0 {
			column.Kind = Integer
		}
		got, err := column.Parse(text)
		gotFloat, floatErr := float.Parse(text)
		syntax := decimalSyntax.FindStringSubmatch(text)
		if syntax == nil || len(text) > MaxLength {
			if err == nil || floatErr == nil {
				t.Fatal("accepted")
			}
			return
		}
		if len(syntax[3]) > 4 { // math/big would compute the power
			return
		}

		exact, _ := new(big.Rat).SetString(text)
		nearest, _ := exact.Float64()
		if fits := !math.IsInf(nearest, 0) && (nearest != 0 || exact.Sign() == 0); fits != (floatErr == nil) || fits && ToFloat(gotFloat) != nearest {
			t.Fatalf("as a float: got %v, %v; want %v", ToFloat(gotFloat), floatErr, nearest)
		}
		exact.Mul(exact, new(big.Rat).SetFloat64(math.Pow10(column.Decimals)))
		switch {
		case !exact.IsInt():
			if err == nil || errors.Is(err, ErrRange) {
				t.Fatalf("got %d, %v for a value that needs rounding", got, err)
			}
		case !exact.Num().IsInt64():
			if !errors.Is(err, ErrRange) {
				t.Fatalf("got %d, %v; want ErrRange", got, err)
			}
		case err != nil || got != exact.Num().Int64():
			t.Fatalf("got %d, %v; want %v", got, err, exact)
		}
	})
}

// anyValue favours the ends of a column's range, and small values.
func anyValue(dice *rand.Rand, c Column) int64 {
	limit := int64(math.MaxInt64)
	if c.Kind == Float {
		limit = FromFloat(math.MaxFloat64)
	}
	v := []int64{dice.Int64N(30), limit - dice.Int64N(30), dice.Int64N(limit)}[dice.IntN(3)]
	switch {
	case dice.IntN(2) == 0:
		return v
	case c.Kind == Float:
		return -v
	}
	return -v - 1
}

func TestValuesSurviveBeingWritten(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for _, c := range []Column{integer, cents, float, lap} {
		for range 2000 {
			v := anyValue(dice, c)
			if !json.Valid([]byte(c.Format(v))) || mustParse(t, c, c.Format(v)) != v || mustParse(t, c, c.Display(v)) != v {
				t.Fatalf("%+v: %d is written %s and %s", c, v, c.Format(v), c.Display(v))
			}
		}
	}
}

func TestFloatsKeepTheirOrderAndTheirJSON(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 2))
	for range 5000 {
		a, b := anyValue(dice, float), anyValue(dice, float)
		if (a < b) != (ToFloat(a) < ToFloat(b)) || FromFloat(ToFloat(a)) != a {
			t.Fatalf("%d and %d are %v and %v", a, b, ToFloat(a), ToFloat(b))
		}
		if want, _ := json.Marshal(ToFloat(a)); float.Format(a) != string(want) {
			t.Fatalf("got %s, want %s", float.Format(a), want)
		}
	}
}

func TestArithmeticNoticesOverflow(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 3))
	for range 5000 {
		a, b := anyValue(dice, integer), anyValue(dice, integer)
		check := func(got int64, ok bool, want *big.Int) {
			if ok != want.IsInt64() || ok && got != want.Int64() {
				t.Fatalf("%d and %d: got %d, %t; want %v", a, b, got, ok, want)
			}
		}
		sum, ok := integer.Add(a, b)
		check(sum, ok, new(big.Int).Add(big.NewInt(a), big.NewInt(b)))
		difference, ok := integer.Sub(a, b)
		check(difference, ok, new(big.Int).Sub(big.NewInt(a), big.NewInt(b)))
	}
	largest := FromFloat(math.MaxFloat64)
	if sum, ok := float.Add(FromFloat(1.5), FromFloat(-4)); !ok || ToFloat(sum) != -2.5 {
		t.Errorf("1.5 - 4 = %v, %t", ToFloat(sum), ok)
	}
	if _, ok := float.Add(largest, largest); ok {
		t.Error("a sum overflowed unnoticed")
	}
	if _, ok := float.Sub(-largest, largest); ok {
		t.Error("a difference overflowed unnoticed")
	}
}
