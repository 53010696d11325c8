package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

func pick[T any](dice *rand.Rand, choices ...T) reflect.Value {
	return reflect.ValueOf(choices[dice.IntN(len(choices))])
}

// fill sets every field that reflection finds, so that a field added to a reply and not to its encoder fails the test.
func fill(dice *rand.Rand, v reflect.Value) {
	switch v.Interface().(type) {
	case laurel.Number:
		v.Set(pick(dice, laurel.Int(0), laurel.Int(-1<<63), laurel.Text("83.456"), laurel.Float(1e300), laurel.Float(-2.5e-9)))
	case time.Time:
		v.Set(pick(dice, time.Time{}, time.Unix(1_800_000_000, 0).UTC(), time.UnixMicro(1_800_000_000_123_450).UTC()))
	case json.RawMessage:
		v.Set(pick(dice, nil, json.RawMessage("{}"), json.RawMessage("{\n \"z\": [1.0, 9223372036854775807],\n \"a\": \"<\\u00e9>\"\n}")))
	default:
		fillByKind(dice, v)
	}
}

func fillByKind(dice *rand.Rand, v reflect.Value) {
	switch {
	case v.Kind() == reflect.String:
		v.Set(pick(dice, "", "ana", `a"b\c`, "<서울> & 😀", "line\nbreak\u2028", "bad\xff").Convert(v.Type()))
	case v.CanInt(), v.CanUint():
		v.Set(pick(dice, 0, 1, 1_000_000).Convert(v.Type()))
	case v.CanFloat():
		v.Set(pick(dice, 0, 60, 100.0/3, 1e-7).Convert(v.Type()))
	case v.Kind() == reflect.Bool:
		v.SetBool(dice.IntN(2) == 0)
	default:
		fillComposite(dice, v)
	}
}

func fillComposite(dice *rand.Rand, v reflect.Value) {
	if v.Kind() == reflect.Struct {
		for _, field := range v.Fields() {
			if field.CanSet() {
				fill(dice, field)
			}
		}
		return
	}
	size := dice.IntN(4) - 1
	if size < 0 {
		return // nil
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(dice, v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), size, size))
		for i := range size {
			fill(dice, v.Index(i))
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for i := range size {
			item := reflect.New(v.Type().Elem()).Elem()
			fill(dice, item)
			v.SetMapIndex(reflect.ValueOf(fmt.Sprint("column", i)).Convert(v.Type().Key()), item)
		}
	default:
		panic("cannot fill a " + v.Type().String())
	}
}

func agreesWithReflection[T any](appendJSON func([]byte, *T) []byte) func(*testing.T) {
	return func(t *testing.T) {
		dice := rand.New(rand.NewPCG(1, 2))
		for range 500 {
			var reply T
			fill(dice, reflect.ValueOf(&reply).Elem())
			want, err := Marshal(reply)
			if err != nil {
				t.Fatal(err)
			}
			if got := appendJSON(nil, &reply); !bytes.Equal(got, want) || bytes.ContainsRune(got, '\n') {
				t.Fatalf("\n got %s\nwant %s", got, want)
			}
		}
	}
}

func TestAppendersAgreeWithReflection(t *testing.T) {
	t.Run("Receipt", agreesWithReflection(appendReceipt))
	t.Run("Standing", agreesWithReflection(appendStanding))
	t.Run("Page", agreesWithReflection(appendPage))
}

func BenchmarkPage(b *testing.B) {
	page := laurel.Page{Board: "arcade", Period: laurel.Period{ID: "all"}, Total: 1_000_000}
	for i := range 10 {
		page.Entries = append(page.Entries, laurel.Entry{
			Rank: i + 1, Member: "p0000001", Score: laurel.Int(987654), At: time.UnixMicro(1_800_000_000_123_456).UTC(),
		})
	}
	b.Run("append", func(b *testing.B) {
		b.ReportAllocs()
		var out []byte
		for b.Loop() {
			out = appendPage(out[:0], &page)
		}
	})
	b.Run("reflect", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if _, err := Marshal(page); err != nil {
				b.Fatal(err)
			}
		}
	})
}
