package plan_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

const day = 24 * time.Hour

// maxRuns is far more than any plan needs to learn all that it asks for.
const maxRuns = 12

// board is a board with one shard, for plans to run on. Its clock starts on Friday, 27 March 2026, in week 13.
//
// Every change goes through [run], which checks that it comes out the same with its rows revealed late. So the test of
// a feature only has to say what the feature does.
type board struct {
	*plan.Planner
	t      *testing.T
	now    time.Time
	stored shard
}

// newBoard takes rules as the fields of a JSON object, without its braces.
func newBoard(t *testing.T, fields string) *board {
	t.Helper()
	b := &board{t: t, now: time.Date(2026, time.March, 27, 10, 0, 0, 0, time.UTC), stored: shard{}}
	set, err := rules.Create(parsed[laureltype.Rules](t, fields), b.now)
	succeed(t, err)
	b.Planner = plan.For(set)
	return b
}

func (b *board) advance(d time.Duration) { b.now = b.now.Add(d) }

func (b *board) changeRules(fields string) {
	b.t.Helper()
	set, err := b.Change(parsed[laureltype.Rules](b.t, fields), b.now)
	succeed(b.t, err)
	b.Planner = plan.For(set)
}

func (b *board) changeProgress(edit func(*rules.Progress)) {
	b.t.Helper()
	progress := b.Progress
	edit(&progress)
	set, err := rules.Compile(b.Rules, progress)
	succeed(b.t, err)
	b.Planner = plan.For(set)
}

// decision is a plan, and its answer to the caller.
type decision[T any] func(*plan.Writer) (T, error)

type outcome[T any] struct {
	answer T
	err    error
	rows   shard
}

// run applies a plan to the board. The test fails unless the answer and the rows are the same whether the plan knows
// all rows at once or learns them run by run.
func run[T any](b *board, decide decision[T]) (T, error) {
	b.t.Helper()
	return runWithState(b, func() decision[T] { return decide })
}

// runWithState is [run] for a plan that keeps something between its runs, and so must be made anew for each way.
func runWithState[T any](b *board, newPlan func() decision[T]) (T, error) {
	b.t.Helper()
	atOnce, late := outcomeOf(b, newPlan(), true), outcomeOf(b, newPlan(), false)
	if !reflect.DeepEqual(late.answer, atOnce.answer) || fmt.Sprint(late.err) != fmt.Sprint(atOnce.err) {
		b.t.Fatalf("with rows revealed late the answer is %+v, %v; with all known it is %+v, %v", late.answer, late.err, atOnce.answer, atOnce.err)
	}
	for _, side := range []shard{late.rows, atOnce.rows} {
		for at := range side {
			if late.rows[at] != atOnce.rows[at] {
				b.t.Fatalf("with rows revealed late %q in %s is %#v; with all known it is %#v", at.key, at.table.Name, late.rows[at], atOnce.rows[at])
			}
		}
	}
	b.stored = late.rows
	return late.answer, late.err
}

func outcomeOf[T any](b *board, decide decision[T], knowsAll bool) outcome[T] {
	b.t.Helper()
	r := &rows{stored: b.stored, knowsAll: knowsAll, read: map[any]bool{}}
	for range maxRuns {
		r.nextRun()
		answer, err := decide(&plan.Writer{Planner: b.Planner, Rows: r, Now: b.now})
		switch {
		case r.Missing():
		case err != nil:
			return outcome[T]{err: err, rows: b.stored}
		default:
			return outcome[T]{answer: answer, rows: r.current}
		}
	}
	b.t.Fatalf("after %d runs the plan still asks for %v", maxRuns, r.asked)
	return outcome[T]{}
}

// try is [run] for a plan without an answer.
func (b *board) try(decide func(*plan.Writer) error) error {
	b.t.Helper()
	return errOf(run(b, func(w *plan.Writer) (struct{}, error) { return struct{}{}, decide(w) }))
}

func (b *board) do(decide func(*plan.Writer) error) {
	b.t.Helper()
	succeed(b.t, b.try(decide))
}

// ranking takes a period's name, and after a space a segment's: "day-1 city:oslo". The empty name is the first ranking.
func (b *board) ranking(name string) rules.Ranking {
	b.t.Helper()
	period, segment, _ := strings.Cut(name, " ")
	p, err := b.Named(period, b.now)
	succeed(b.t, err)
	return b.Ranking(p, segment)
}

// rankings returns all that hold members.
func (b *board) rankings() []rules.Ranking {
	b.t.Helper()
	all, err := b.RankingsAmong(b.stored.tables(store.Span{}))
	succeed(b.t, err)
	return all
}

// entry returns a member's entry, which must exist.
func (b *board) entry(ranking, member string) sortkey.Entry {
	b.t.Helper()
	entry, err := b.Codec.Decode(b.stored[cell{b.ranking(ranking).Table, b.Codec.Key(member)}].Value)
	succeed(b.t, err)
	return entry
}

// shows requires the listed entries of a ranking to read as want: "ana 30, bo 20".
func (b *board) shows(ranking, want string) {
	b.t.Helper()
	equal(b.t, b.lineup(b.ranking(ranking)), want)
}

func (b *board) lineup(r rules.Ranking) string {
	shape := b.ShapeBy(r.By)
	return strings.Join(lists.Map(b.stored.listed(r.Table, store.Span{}), func(row store.Row) string {
		return shape.Codec.Member(row.Key) + " " + b.scoreIn(shape, row.Content)
	}), ", ")
}

// scoreIn is "-" for an absent row.
func (b *board) scoreIn(shape *rules.Shape, row store.Content) string {
	entry, err := shape.Decode(new(sortkey.Entry), row)
	succeed(b.t, err)
	if entry == nil {
		return "-"
	}
	return shape.Number(0, shape.ScoreNow(entry, b.now)).String()
}

// parsed reads the fields of a JSON object, written without its braces.
func parsed[T any](t *testing.T, fields ...string) (value T) {
	t.Helper()
	succeed(t, json.Unmarshal([]byte("{"+strings.Join(fields, ",")+"}"), &value, json.RejectUnknownMembers(true)))
	return value
}

func errOf[T any](_ T, err error) error { return err }

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err, kind error) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Fatalf("got error %v, want %q", err, kind)
	}
}

// waitsFor requires a plan to have been put off until some work is done, and returns that work.
func waitsFor[W rules.Work](t *testing.T, err error) W {
	t.Helper()
	wait, waits := errors.AsType[*rules.WaitError](err)
	if !waits {
		t.Fatalf("got error %v, want a wait", err)
	}
	work, isThat := wait.For[0].(W)
	if !isThat {
		t.Fatalf("the wait is for a %T, want a %T", wait.For[0], work)
	}
	return work
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
