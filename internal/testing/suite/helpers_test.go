package suite

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/laurelrank/laurel"
)

const day = 24 * time.Hour

// reporter is what package testing and package rapid have in common.
type reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

func succeed(t reporter, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("unexpected error: %v", err)
	}
}

func must[T any](value T, err error) func(reporter) T {
	return func(t reporter) T {
		t.Helper()
		succeed(t, err)
		return value
	}
}

func errOf[T any](_ T, err error) error { return err }

// refused requires an error of one kind, whose text names each of some things.
func refused(t reporter, err, kind error, naming ...string) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Fatalf("got error %v, want %q", err, kind)
	}
	for _, text := range naming {
		if !strings.Contains(err.Error(), text) {
			t.Fatalf("error %q does not name %q", err, text)
		}
	}
}

func equal[T any](t reporter, got, want T) {
	t.Helper()
	if reflect.DeepEqual(got, want) { // far quicker
		return
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateComparable(laurel.Number{}), cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

func instant(text string) time.Time {
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		panic(err)
	}
	return at
}

// parsed reads rules and submissions as the documentation writes them.
func parsed[T any](t reporter, text string) (value T) {
	t.Helper()
	succeed(t, json.Unmarshal([]byte(text), &value, json.RejectUnknownMembers(true)))
	return value
}

func numbered(prefix string, count int) []string {
	ids := make([]string, count)
	for i := range ids {
		ids[i] = fmt.Sprintf("%s%05d", prefix, i)
	}
	return ids
}

func score(member string, n int) laurel.Submission {
	return laurel.Submission{Member: member, Score: laurel.Int(int64(n))}
}

// concurrently has some callers run at once, and fails if any of them does.
func concurrently(t reporter, callers int, call func(caller int) error) {
	t.Helper()
	errs := make([]error, callers)
	var running sync.WaitGroup
	for i := range callers {
		running.Go(func() { errs[i] = call(i) })
	}
	running.Wait()
	succeed(t, errors.Join(errs...))
}

// board adds to a Board the shorthand for calls that must succeed.
type board struct {
	laurel.Board
	t testing.TB
}

func (s server) board(id string) board { return board{s.Board(id), s.t} }

func (s server) create(id, rules string) board {
	s.t.Helper()
	b := s.board(id)
	b.put(rules)
	return b
}

func (b board) in(t testing.TB) board { return board{b.Board, t} }

func (b board) tryPut(rules string) error {
	b.t.Helper()
	_, _, err := b.Put(b.t.Context(), parsed[laurel.Rules](b.t, rules))
	return err
}

func (b board) put(rules string) {
	b.t.Helper()
	succeed(b.t, b.tryPut(rules))
}

func (b board) try(submission string) (laurel.Receipt, error) {
	b.t.Helper()
	return b.Submit(b.t.Context(), parsed[laurel.Submission](b.t, submission))
}

// send returns the receipt for the last of the submissions.
func (b board) send(submissions ...string) (receipt laurel.Receipt) {
	b.t.Helper()
	for _, s := range submissions {
		receipt = must(b.try(s))(b.t)
	}
	return receipt
}

func (b board) add(member string, n int) laurel.Receipt {
	b.t.Helper()
	return must(b.Submit(b.t.Context(), score(member, n)))(b.t)
}

func (b board) page(v laurel.View) laurel.Page {
	b.t.Helper()
	return must(b.Entries(b.t.Context(), laurel.PageQuery{View: v, Limit: 1000}))(b.t)
}

// shows requires the whole board in a period to read as want.
func (b board) shows(period, want string) {
	b.t.Helper()
	equal(b.t, lineup(b.page(laurel.View{Period: period}).Entries), want)
}

// lineup writes entries as "1 ana 30, 2 bo 20".
func lineup(entries []laurel.Entry) string {
	texts := make([]string, len(entries))
	for i, e := range entries {
		texts[i] = fmt.Sprintf("%d %s %s", e.Rank, e.Member, e.Score)
	}
	return strings.Join(texts, ", ")
}

// scoresOf writes a receipt as "2026-03-27=5 all=12".
func scoresOf(r laurel.Receipt) string {
	texts := make([]string, len(r.Results))
	for i, result := range r.Results {
		texts[i] = result.Period.ID + "=" + result.Score.String()
	}
	return strings.Join(texts, " ")
}
