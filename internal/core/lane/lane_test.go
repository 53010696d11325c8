package lane

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/embedded"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

var (
	partition = store.Partition{Name: "board"}
	notes     = store.Table{Name: "notes"}
)

// note appends text to a row, so that the row tells what was applied and in which order.
type note struct {
	key, text string
	finished  int
}

func (n *note) Group() string     { return n.key }
func (n *note) Finish(*Tx, error) { n.finished++ }

func (n *note) Apply(tx *Tx) error {
	tx.Set(notes, n.key, store.Listing(tx.Get(notes, n.key).Value+n.text))
	return nil
}

// delayed lets something happen between a round's read and its write.
type delayed struct {
	store.Store
	meanwhile func()
}

func (d delayed) Write(ctx context.Context, p store.Partition, batch store.Batch) (store.Outcome, error) {
	d.meanwhile()
	return d.Store.Write(ctx, p, batch)
}

func open(t *testing.T) store.Store {
	engine, err := embedded.Open(t.TempDir(), embedded.Options{SyncEverySecond: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { engine.Close() })
	return engine
}

func laneOn(s store.Store) *Lane {
	return &Lane{Store: s, Partition: partition, Counters: new(Counters)}
}

func do(t *testing.T, l *Lane, ops ...Op) {
	if err := l.Do(t.Context(), ops...); err != nil {
		t.Error(err)
	}
}

func holds(t *testing.T, s store.Store, key, want string) {
	t.Helper()
	if row, err := store.GetRow(t.Context(), s, partition, notes, key); err != nil || row.Value != want {
		t.Errorf("row %s holds %q, %v; want %q", key, row.Value, err, want)
	}
}

func ticketsIn(t *testing.T, s store.Store) int {
	result, err := store.ReadOne(t.Context(), s, partition, ticketsRange)
	if err != nil {
		t.Error(err)
	}
	return len(result.Rows)
}

func TestOnlyTheGroupInConflictGoesRoundAgainAndInOrder(t *testing.T) {
	s := open(t)
	l := laneOn(delayed{s, sync.OnceFunc(func() { do(t, laneOn(s), &note{key: "hot", text: "x"}) })})
	first, cold, second := &note{key: "hot", text: "1"}, &note{key: "cold", text: "c"}, &note{key: "hot", text: "2"}
	do(t, l, first, cold, second)
	holds(t, s, "hot", "x12")
	holds(t, s, "cold", "c")
	if rounds := l.Counters.Rounds.Load(); rounds != 2 || first.finished != 1 || cold.finished != 1 || second.finished != 1 {
		t.Errorf("%d rounds finished %+v, %+v and %+v; want 2 rounds, and each finished once", rounds, first, cold, second)
	}
}

func TestAnOperationThatChangesNothingDoesNotWaitForItsRoundsWrite(t *testing.T) {
	s := open(t)
	do(t, laneOn(s), &note{key: "same", text: "1"})
	same, changed := &note{key: "same"}, &note{key: "changed", text: "2"}
	waiting := []*request{
		{ops: []Op{same}, done: make(chan error, 1)},
		{ops: []Op{changed}, done: make(chan error, 1)},
	}
	l := laneOn(delayed{s, func() {
		if len(waiting[0].done) != 1 || len(waiting[1].done) != 0 {
			t.Error("at the write, only the unchanged row's caller should have been answered")
		}
	}})
	r := rounds.Get().(*round)
	r.take(l, waiting)
	_, err := r.run()
	if rest := l.release(waiting, err); err != nil || len(rest) > 0 || same.finished != 1 || changed.finished != 1 {
		t.Errorf("got %v, %+v and %+v; want each finished once", err, same, changed)
	}
	holds(t, s, "changed", "2")
}

func TestARoundThatChangesNothingMakesNoWrite(t *testing.T) {
	s := open(t)
	do(t, laneOn(s), &note{key: "same", text: "1"})
	do(t, laneOn(delayed{s, func() { t.Error("the store got a write") }}), &note{key: "same"})
}

func TestWritesOfDifferentRowsConflictOnlyOneAtATime(t *testing.T) {
	for sharing, want := range map[Sharing]uint64{SeparateRows: 0, SharedRows: 0, OneAtATime: 1} {
		s := open(t)
		first := laneOn(s)
		second := laneOn(delayed{s, sync.OnceFunc(func() { do(t, first, &note{key: "a", text: "1"}) })})
		first.Sharing, second.Sharing = sharing, sharing
		do(t, second, &note{key: "b", text: "2"})
		if got := second.Counters.Conflicts.Load(); got != want {
			t.Errorf("sharing %d: %d conflicts, want %d", sharing, got, want)
		}
	}
}

func TestNothingIsWrittenPastARaisedFence(t *testing.T) {
	s := open(t)
	l := laneOn(delayed{s, func() {
		if _, err := store.Apply(t.Context(), s, partition, store.Put(layout.Control, layout.FenceKey, "2")); err != nil {
			t.Error(err)
		}
	}})
	for _, when := range []string{"during the round", "before the round"} {
		op := &note{key: "a", text: "1"}
		if err := l.Do(t.Context(), op); !errors.Is(err, ErrStale) || op.finished != 0 {
			t.Errorf("raised %s: got %v and %+v, want ErrStale", when, err, op)
		}
	}
	holds(t, s, "a", "")
}

// The near lane gets a write in before every one of the far lane's, for as long as it sees no ticket.
func TestALaneThatAlwaysComesSecondGetsItsTurn(t *testing.T) {
	s := open(t)
	sawTicket := make(chan struct{})
	tell := sync.OnceFunc(func() { close(sawTicket) })
	near := laneOn(watched{s, tell})
	var writers sync.WaitGroup
	far := laneOn(delayed{s, func() {
		written := make(chan struct{})
		writers.Go(func() {
			defer close(written)
			do(t, near, &note{key: "hot", text: "n"})
		})
		select {
		case <-written:
		case <-sawTicket:
		}
	}})
	do(t, far, &note{key: "hot", text: "F"})
	writers.Wait()
	holds(t, s, "hot", "nnnFn")
	if lost, gaveWay := far.Counters.Conflicts.Load(), near.Counters.Conflicts.Load(); lost != failuresBeforeTicket || gaveWay != 0 {
		t.Errorf("counted %d and %d conflicts; want %d, and none for waiting a turn", lost, gaveWay, failuresBeforeTicket)
	}
	if left := ticketsIn(t, s); left != 0 {
		t.Errorf("%d tickets were left", left)
	}
}

// watched tells when a round has read a ticket.
type watched struct {
	store.Store
	sawTicket func()
}

func (w watched) Read(ctx context.Context, p store.Partition, queries []store.Query) ([]store.Result, error) {
	results, err := w.Store.Read(ctx, p, queries)
	if err == nil && len(results[ticketsQuery].Rows) > 0 {
		w.sawTicket()
	}
	return results, err
}

func TestTheTicketOfACrashedProcessLapses(t *testing.T) {
	s := open(t)
	abandoned := layout.Digest("hot") + "waited..randomly"
	if _, err := store.Apply(t.Context(), s, partition, store.Put(layout.Tickets, abandoned, "")); err != nil {
		t.Fatal(err)
	}
	l := laneOn(s)
	l.turns.seen = map[string]time.Time{abandoned: time.Now().Add(-2 * ticketLife)}
	do(t, l, &note{key: "hot", text: "1"})
	holds(t, s, "hot", "1")
	if left := ticketsIn(t, s); left != 0 {
		t.Errorf("%d tickets were left", left)
	}
}

func TestAFullQueueRefusesAndAnAbandonedOneDrains(t *testing.T) {
	s := open(t)
	ctx, hangUp := context.WithCancel(t.Context())
	hangUp()
	var l *Lane
	l = laneOn(delayed{s, sync.OnceFunc(func() {
		if err := l.Do(ctx, make([]Op, maxQueued)...); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want context.Canceled", err)
		}
		if err := l.Do(ctx, &note{key: "a", text: "x"}); !errors.Is(err, ErrOverloaded) {
			t.Errorf("got %v, want ErrOverloaded", err)
		}
	})})
	do(t, l, &note{key: "a", text: "1"})
	testenv.Eventually(t, "the lane takes writes again", func() bool { return l.Do(t.Context(), &note{key: "a", text: "2"}) == nil })
	holds(t, s, "a", "12")
}
