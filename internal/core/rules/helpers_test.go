package rules_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

const day = 24 * time.Hour

// friday is in week 2026-W13.
var friday = instant("2026-03-27T10:00:00Z")

func instant(text string) time.Time {
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		panic(err)
	}
	return at
}

// parsed reads the fields of a JSON object, written without its braces.
func parsed[T any](t *testing.T, fields string) (value T) {
	t.Helper()
	succeed(t, json.Unmarshal([]byte("{"+fields+"}"), &value, json.RejectUnknownMembers(true)))
	return value
}

// create returns the rules of a board that was made on friday.
func create(t *testing.T, fields string) *rules.Set {
	t.Helper()
	set, err := rules.Create(parsed[laureltype.Rules](t, fields), friday)
	succeed(t, err)
	return set
}

func change(t *testing.T, set *rules.Set, fields string, now time.Time) *rules.Set {
	t.Helper()
	next, err := set.Change(parsed[laureltype.Rules](t, fields), now)
	succeed(t, err)
	return next
}

func withProgress(t *testing.T, set *rules.Set, progress rules.Progress) *rules.Set {
	t.Helper()
	next, err := rules.Compile(set.Rules, progress)
	succeed(t, err)
	return next
}

func period(t *testing.T, set *rules.Set, name string) *rules.Period {
	t.Helper()
	p, err := set.Named(name, friday)
	succeed(t, err)
	return p
}

func idsOf(periods []*rules.Period) string {
	return strings.Join(lists.Map(periods, func(p *rules.Period) string { return p.ID }), " ")
}

func errOf[T any](_ T, err error) error { return err }

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// refused requires an error of one kind, about one field.
func refused(t *testing.T, err, kind error, field string) {
	t.Helper()
	refusal, isRefusal := errors.AsType[*laureltype.Error](err)
	if !isRefusal || !errors.Is(err, kind) || refusal.Field != field {
		t.Errorf("got %#v, want %q about the field %q", err, kind, field)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
