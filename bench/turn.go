package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel"
)

// turn takes a full board through the life of a rolling window, and reports the longest that a call waited in each
// stage. It uses the library, since only there can the clock be set forward to midnight.
func (b *bench) turn(ctx context.Context) error {
	t := &table{}
	t.add("stage\tstore\tseconds\tcalls\tlongest, ms\tlive heap, bytes per member")
	for name := range strings.SplitSeq(b.stores, ",") {
		if err := b.turnOn(ctx, name, t); err != nil {
			return fmt.Errorf("on %s: %w", name, err)
		}
	}
	b.report(fmt.Sprintf("The life of last:30d with %d members, beside submissions and reads", b.members), t)
	return nil
}

// turning is a board whose clock runs at its usual speed, but can be set forward.
type turning struct {
	db      *laurel.DB
	board   laurel.Board
	members int
	ahead   atomic.Int64
	period  string // that callers read
}

func (w *turning) now() time.Time       { return time.Now().Add(time.Duration(w.ahead.Load())) }
func (w *turning) setClock(t time.Time) { w.ahead.Store(int64(time.Until(t))) }

func (b *bench) turnOn(ctx context.Context, store string, t *table) (err error) {
	location, err := b.locationFor(ctx, store)
	if err != nil {
		return err
	}
	w := &turning{members: b.members, period: "day"}
	midnight := time.Now().UTC().Truncate(24 * time.Hour).Add(48 * time.Hour)
	w.setClock(midnight.Add(-12 * time.Hour))
	if w.db, err = laurel.Open(ctx, location, &laurel.Options{Now: w.now, AllowLoss: true}); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.db.Close()) }()
	if err := w.fill(ctx); err != nil {
		return err
	}

	settle := min(b.duration, time.Second)
	for _, stage := range []struct {
		name string
		work func(calls *atomic.Int64) error
	}{
		{"days alone", func(*atomic.Int64) error { time.Sleep(settle); return nil }},
		{"adding the window", func(*atomic.Int64) error { return w.addWindow(ctx) }},
		{"building the next", func(submits *atomic.Int64) error {
			w.setClock(midnight.Add(-time.Hour))
			return w.awaitBuild(ctx, submits)
		}},
		{"the turn", func(*atomic.Int64) error {
			w.setClock(midnight.Add(-settle))
			time.Sleep(2 * settle)
			return nil
		}},
		{"dropping the old", func(*atomic.Int64) error {
			w.setClock(midnight.Add(time.Hour))
			time.Sleep(2 * settle)
			return nil
		}},
	} {
		fmt.Fprintln(os.Stderr, "measuring", stage.name)
		began := time.Now()
		calls, longest, err := w.beside(ctx, b.connections, stage.work)
		if err != nil {
			return fmt.Errorf("%s: %w", stage.name, err)
		}
		t.add("%s\t%s\t%.1f\t%d\t%.0f\t%.0f", stage.name, store, time.Since(began).Seconds(), calls, milliseconds(longest), liveHeap()/float64(b.members))
		if stage.name == "adding the window" {
			w.period = "last:30d"
		}
	}
	return nil
}

func (b *bench) locationFor(ctx context.Context, store string) (string, error) {
	if store == embeddedStore {
		return os.MkdirTemp(b.dir, "data")
	}
	redis, err := b.startRedis(ctx)
	if err != nil {
		return "", err
	}
	return "redis://" + redis.addr, nil
}

// fill gives each member a score in one of the window's days.
func (w *turning) fill(ctx context.Context) error {
	w.board = w.db.Board("main")
	if _, _, err := w.board.Put(ctx, laurel.Rules{Operator: laurel.OperatorSum, Periods: []laurel.PeriodKind{laurel.PeriodDay}}); err != nil {
		return err
	}
	var batches errgroup.Group
	batches.SetLimit(8)
	for first := 0; first < w.members; first += batchSize {
		batches.Go(func() error {
			var scores []laurel.Submission
			for member := first; member < min(first+batchSize, w.members); member++ {
				at := w.now().Add(-time.Duration(member*windowDays/w.members) * 24 * time.Hour)
				scores = append(scores, laurel.Submission{Member: string(appendID(nil, member)), Score: laurel.Int(rand.Int64N(scoreRange)), At: at})
			}
			_, err := w.board.SubmitBatch(ctx, scores)
			return err
		})
	}
	return batches.Wait()
}

func (w *turning) addWindow(ctx context.Context) error {
	_, err := w.board.Update(ctx, func(rules *laurel.Rules) error {
		rules.Periods = append(rules.Periods, "last:30d")
		return nil
	})
	for err == nil {
		page, readErr := w.board.Entries(ctx, laurel.PageQuery{View: laurel.View{Period: "last:30d"}})
		switch {
		case errors.Is(readErr, laurel.ErrUnavailable):
		case readErr == nil && page.Total != w.members:
			return fmt.Errorf("the window has %d of %d members", page.Total, w.members)
		default:
			return readErr
		}
	}
	return err
}

// awaitBuild returns once the store has seen a write for each member besides the callers'. If the build were not done
// by the turn, reads would fail there.
func (w *turning) awaitBuild(ctx context.Context, submits *atomic.Int64) error {
	start, err := w.db.Activity(ctx)
	for activity := start; err == nil && int64(activity.Writes-start.Writes)-submits.Load() < int64(w.members); {
		time.Sleep(10 * time.Millisecond)
		activity, err = w.db.Activity(ctx)
	}
	return err
}

// beside has callers submit and read in turn while some work goes on, each pausing between calls as users do.
func (w *turning) beside(ctx context.Context, callers int, work func(submits *atomic.Int64) error) (calls int64, longest time.Duration, _ error) {
	const pause = 20 * time.Millisecond
	var submits atomic.Int64
	var done atomic.Bool
	longestOf := make([]time.Duration, callers)
	group, ctx := errgroup.WithContext(ctx)
	for i := range callers {
		group.Go(func() error {
			for ; !done.Load(); time.Sleep(pause) {
				member, began := string(appendID(nil, rand.IntN(w.members))), time.Now()
				_, submitErr := w.board.Submit(ctx, laurel.Submission{Member: member, Score: laurel.Int(1)})
				submitted := time.Now()
				_, readErr := w.board.Entry(ctx, member, laurel.View{Period: w.period})
				longestOf[i] = max(longestOf[i], submitted.Sub(began), time.Since(submitted))
				submits.Add(1)
				if err := errors.Join(submitErr, readErr); err != nil {
					return err
				}
			}
			return nil
		})
	}
	workErr := work(&submits)
	done.Store(true)
	err := errors.Join(group.Wait(), workErr)
	for _, each := range longestOf {
		longest = max(longest, each)
	}
	return 2 * submits.Load(), longest, err
}
