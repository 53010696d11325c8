package wire

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

// setEveryField gives a value to each field that JSON carries, however deep.
func setEveryField(v reflect.Value) {
	switch v.Interface().(type) {
	case laurel.Number:
		v.Set(reflect.ValueOf(laurel.Int(7)))
		return
	case time.Time:
		v.Set(reflect.ValueOf(time.Unix(1_800_000_000, 0).UTC()))
		return
	case json.RawMessage:
		v.SetBytes([]byte(`{"a":1}`))
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && field.Tag.Get("json") != "-" {
				setEveryField(value)
			}
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		setEveryField(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		setEveryField(v.Index(0))
	case reflect.Map:
		item := reflect.New(v.Type().Elem()).Elem()
		setEveryField(item)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf("name").Convert(v.Type().Key()), item)
	case reflect.String:
		v.SetString("text")
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(3).Convert(v.Type()))
	}
}

func losesNoField[T any](decode func(body []byte) (T, error)) func(*testing.T) {
	return func(t *testing.T) {
		var sent T
		setEveryField(reflect.ValueOf(&sent).Elem())
		body, err := Marshal(sent)
		if err != nil {
			t.Fatal(err)
		}
		read, err := decode(body)
		if again, _ := Marshal(read); err != nil || string(again) != string(body) {
			t.Errorf("%v\nsent %s\nread %s", err, body, again)
		}
	}
}

// A field added to a request's type needs no edit in this package. This test fails if one is ever lost on the way in.
func TestDecodersLoseNoField(t *testing.T) {
	t.Run("submission", losesNoField(DecodeSubmission))
	t.Run("batch", losesNoField(func(body []byte) (laurel.Submission, error) {
		var batch Batch
		if err := batch.Decode([]byte(`{"scores": [` + string(body) + `]}`)); err != nil {
			return laurel.Submission{}, err
		}
		return batch.Scores[0], nil
	}))
	t.Run("rules", losesNoField(func(body []byte) (laurel.Rules, error) { return DecodeRules(body, "b") }))
	t.Run("patch", losesNoField(func(body []byte) (rules laurel.Rules, err error) {
		change, err := DecodeRulesPatch(body, "b")
		if err != nil {
			return rules, err
		}
		err = change(&rules)
		return rules, err
	}))
}
