package view_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/core/view"
	"github.com/laurelrank/laurel/internal/store/embedded"
	"github.com/laurelrank/laurel/internal/upkeep/migrate"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

const day = 24 * time.Hour

// fixture is the views of an embedded store, which an engine fills. Its clock starts on Friday, 27 March 2026.
type fixture struct {
	*view.Views
	t       *testing.T
	engine  *engine.Engine
	elapsed atomic.Int64
}

// newFixture makes the board "b". Rules and submissions are the fields of a JSON object, without its braces.
func newFixture(t *testing.T, rules string) *fixture {
	t.Helper()
	folder, err := embedded.Open(t.TempDir(), embedded.Options{SyncEverySecond: true})
	succeed(t, err)
	f := &fixture{t: t}
	ctx := engine.WithRig(t.Context(), &engine.Rig{Bare: folder, Front: folder})
	f.engine = must(engine.Open(ctx, "", engine.Options{Now: f.now}, migrate.Prepare))(t)
	t.Cleanup(func() { succeed(t, f.engine.Close()) })
	f.Views = f.engine.Views
	f.put("b", rules)
	return f
}

// onShards runs a test on a board with one shard and on a board with three, which must read alike.
func onShards(t *testing.T, rules string, test func(*testing.T, *fixture)) {
	for _, shards := range []string{`"shards": 1`, `"shards": 3`} {
		t.Run(shards, func(t *testing.T) { test(t, newFixture(t, strings.TrimPrefix(rules+", "+shards, ", "))) })
	}
}

func (f *fixture) now() time.Time {
	return time.Date(2026, time.March, 27, 10, 0, 0, 0, time.UTC).Add(time.Duration(f.elapsed.Load()))
}

func (f *fixture) advance(d time.Duration) { f.elapsed.Add(int64(d)) }

func (f *fixture) put(board, rules string) {
	f.t.Helper()
	_, _, err := f.engine.PutBoard(f.t.Context(), board, parsed[laureltype.Rules](f.t, rules), nil)
	succeed(f.t, err)
}

// submit takes scores as "ana 30, bo 20", and further fields for each of them.
func (f *fixture) submit(scores string, fields ...string) {
	f.t.Helper()
	f.submitTo("b", scores, fields...)
}

func (f *fixture) submitTo(board, scores string, fields ...string) {
	f.t.Helper()
	for pair := range strings.SplitSeq(scores, ", ") {
		member, score, _ := strings.Cut(pair, " ")
		sent := parsed[laureltype.Submission](f.t, strings.Join(fields, ", "))
		sent.Member, sent.Score = member, laureltype.Text(score)
		must(f.engine.Submit(f.t.Context(), board, &sent))(f.t)
	}
}

func (f *fixture) ban(member string) {
	f.t.Helper()
	succeed(f.t, f.engine.Ban(f.t.Context(), "b", member, laureltype.BanTerms{}))
}

func (f *fixture) page(q laureltype.PageQuery) laureltype.Page {
	f.t.Helper()
	return must(f.Entries(f.t.Context(), "b", q))(f.t)
}

// shows requires a page to read as want.
func (f *fixture) shows(q laureltype.PageQuery, want string) {
	f.t.Helper()
	equal(f.t, lineup(f.page(q).Entries), want)
}

// lineup writes entries as "1 ana 30, 2 bo 20".
func lineup(entries []laureltype.Entry) string { return each(entries, line) }

func line(e laureltype.Entry) string { return fmt.Sprintf("%d %s %s", e.Rank, e.Member, e.Score) }

func each[T any](items []T, show func(T) string) string {
	return strings.Join(lists.Map(items, show), ", ")
}

// pagesOf follows a list's cursors, and writes its pages with a bar between them.
func pagesOf(t *testing.T, limit int, read func(laureltype.Paging) (page, nextCursor string)) string {
	t.Helper()
	var pages []string
	for paging := (laureltype.Paging{Limit: limit}); len(pages) < 20; {
		page, next := read(paging)
		pages, paging.Cursor = append(pages, page), next
		if next == "" {
			break
		}
	}
	return strings.Join(pages, " | ")
}

func parsed[T any](t *testing.T, fields string) (value T) {
	t.Helper()
	succeed(t, json.Unmarshal([]byte("{"+fields+"}"), &value, json.RejectUnknownMembers(true)))
	return value
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		succeed(t, err)
		return value
	}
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
