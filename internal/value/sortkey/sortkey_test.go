package sortkey

import (
	"cmp"
	"encoding/hex"
	"errors"
	"math"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestStoredFormat(t *testing.T) {
	codec := Codec{Descending: []bool{true, false}}
	const place = "7ffffffffffffffa" + "7fffffffffffffff" + "8000000000000009"
	for want, entry := range map[string]Entry{
		place:                 {Columns: [MaxColumns]int64{5, -1}, At: 9, Seen: 9},
		place + "00" + "7b7d": {Columns: [MaxColumns]int64{5, -1}, At: 9, Seen: 9, Data: "{}"},
		place + "07" + "800000000000000a" + "bff0000000000000" + "8000000000000002": {
			Columns: [MaxColumns]int64{5, -1}, At: 9, Seen: 10, Extra: int64(math.Float64bits(1)), Likes: 2,
		},
	} {
		value := codec.Encode(&entry)
		if got := hex.EncodeToString([]byte(value)); got != want {
			t.Errorf("Encode(%+v) = %s, want %s", entry, got, want)
		}
		for size := range len(value) - len(entry.Data) {
			if _, err := codec.Decode(value[:size]); size != len(place)/2 && !errors.Is(err, ErrDamaged) {
				t.Errorf("Decode of the first %d bytes of %s: %v, want ErrDamaged", size, want, err)
			}
		}
	}
}

func isID(s string) bool {
	return s != "" && utf8.ValidString(s) && !strings.ContainsFunc(s, unicode.IsControl)
}

// The low bits of rules are the two columns' directions, and the rest picks the order of ties.
func FuzzByteOrderIsTheBoardsOrder(f *testing.F) {
	for rules := range uint8(12) {
		f.Add(rules, int64(math.MinInt64), int64(0), int64(0), "a", int64(math.MaxInt64), int64(0), int64(0), "a")
		f.Add(rules, int64(-1), int64(1), int64(5), "b", int64(-1), int64(math.MinInt64), int64(4), "a")
		f.Add(rules, int64(0), int64(0), int64(-1), "é", int64(0), int64(0), int64(1), "z")
		f.Add(rules, int64(7), int64(math.MinInt64), int64(math.MaxInt64), "a", int64(7), int64(math.MinInt64), int64(math.MaxInt64), "a b")
	}
	f.Fuzz(func(t *testing.T, rules uint8, scoreA, tieA, atA int64, idA string, scoreB, tieB, atB int64, idB string) {
		if !isID(idA) || !isID(idB) {
			t.Skip()
		}
		codec := Codec{Descending: []bool{rules&1 != 0, rules&2 != 0}, Ties: Ties(rules >> 2 % 3)}
		a := Entry{Columns: [MaxColumns]int64{scoreA, tieA}, At: atA, Seen: atB, Likes: tieB, Data: idB}
		b := Entry{Columns: [MaxColumns]int64{scoreB, tieB}, At: atB, Seen: atB, Extra: tieA}
		position := func(e Entry, id string) string {
			value := codec.Encode(&e)
			if back, err := codec.Decode(value); err != nil || back != e || codec.Member(codec.Key(id)) != id {
				t.Fatalf("%q %+v came back as %q %+v, %v", id, e, codec.Member(codec.Key(id)), back, err)
			}
			return value[:codec.SortSize()] + codec.Key(id)
		}
		flipped := func(order int, flip bool) int {
			if flip {
				return -order
			}
			return order
		}

		byScore := flipped(cmp.Compare(scoreA, scoreB), codec.Descending[0])
		want := cmp.Or(byScore, flipped(cmp.Compare(tieA, tieB), codec.Descending[1]))
		if codec.Ties == Earliest {
			want = cmp.Or(want, cmp.Compare(atA, atB))
		}
		if got := codec.Compare(&a, &b); got != want {
			t.Errorf("Compare = %d, want %d", got, want)
		}
		want = cmp.Or(want, flipped(strings.Compare(idA, idB), codec.Ties == ByMemberDesc))
		at := position(a, idA)
		if got := strings.Compare(at, position(b, idB)); got != want {
			t.Errorf("the positions compare as %d, want %d", got, want)
		}
		if at < codec.Before(scoreB) != (byScore < 0) || at < codec.After(scoreB) != (byScore <= 0) {
			t.Errorf("score %d is on the wrong side of a bound at %d", scoreA, scoreB)
		}
	})
}

func BenchmarkEncode(b *testing.B) {
	codec, entry := Codec{Descending: []bool{true}}, Entry{Columns: [MaxColumns]int64{1500}, At: 1, Seen: 1}
	b.ReportAllocs()
	for b.Loop() {
		codec.Encode(&entry)
	}
}

func BenchmarkDecode(b *testing.B) {
	codec := Codec{Descending: []bool{true}}
	value := codec.Encode(&Entry{Columns: [MaxColumns]int64{1500}, At: 1, Seen: 1})
	b.ReportAllocs()
	for b.Loop() {
		if _, err := codec.Decode(value); err != nil {
			b.Fatal(err)
		}
	}
}
