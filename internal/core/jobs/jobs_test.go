package jobs

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/embedded"
)

var (
	sweep     = Job{Kind: "sweep", Name: "a"}
	errFailed = errors.New("failed")
)

// rig is a runner on the embedded store, with a clock in seconds. It notes when its handler ran.
type rig struct {
	*Runner
	t      *testing.T
	second atomic.Int64
	ran    []int64
}

func newRig(t *testing.T, outcome func(run int) (again time.Time, err error)) *rig {
	engine, err := embedded.Open(t.TempDir(), embedded.Options{SyncEverySecond: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { engine.Close() })
	r := &rig{t: t}
	now := func() time.Time { return time.Unix(r.second.Load(), 0) }
	r.Runner = NewRunner(engine, now, slog.New(slog.DiscardHandler), func(context.Context, Job) (time.Time, error) {
		r.ran = append(r.ran, r.second.Load())
		return outcome(len(r.ran))
	})
	return r
}

func ends(int) (time.Time, error) { return time.Time{}, nil }

func (r *rig) apply(edit store.Edit) {
	if _, err := store.Apply(r.t.Context(), r.store, layout.Catalog, edit); err != nil {
		r.t.Fatal(err)
	}
}

// runsAt lets half an hour pass, a second at a time.
func (r *rig) runsAt(want ...int64) {
	r.t.Helper()
	for ; r.second.Load() <= 1800; r.second.Add(1) {
		if err := r.Drain(r.t.Context()); err != nil {
			r.t.Fatal(err)
		}
	}
	if !slices.Equal(r.ran, want) {
		r.t.Errorf("the handler ran at %v, want %v", r.ran, want)
	}
}

func TestBackoffDoublesUpToItsCap(t *testing.T) {
	r := newRig(t, func(int) (time.Time, error) { return time.Time{}, errFailed })
	r.apply(Schedule(sweep, time.Unix(0, 0)))
	r.runsAt(0, 1, 3, 7, 15, 31, 63, 127, 255, 511, 1023, 1623)
}

func TestSuccessResetsTheBackoff(t *testing.T) {
	r := newRig(t, func(run int) (time.Time, error) {
		return map[int]time.Time{3: time.Unix(100, 0)}[run], map[int]error{1: errFailed, 2: errFailed, 4: errFailed}[run]
	})
	r.apply(Schedule(sweep, time.Unix(10, 0)))
	r.runsAt(10, 11, 13, 100, 101)
}

func TestDo(t *testing.T) {
	for name, test := range map[string]struct {
		work func(r *rig, hangUp func()) error
		want []int64
	}{
		"work that succeeds leaves nothing":      {func(*rig, func()) error { return nil }, nil},
		"work that fails is retried":             {func(*rig, func()) error { return errFailed }, []int64{1}},
		"work that is abandoned is taken over":   {func(_ *rig, hangUp func()) error { hangUp(); return errFailed }, []int64{1}},
		"work ends although its caller has gone": {func(_ *rig, hangUp func()) error { hangUp(); return nil }, nil},
		"a job stored meanwhile is not ended":    {func(r *rig, _ func()) error { r.apply(Schedule(sweep, time.Unix(50, 0))); return nil }, []int64{50}},
		"a job canceled meanwhile stays so":      {func(r *rig, _ func()) error { r.apply(Cancel(sweep)); return errFailed }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, ends)
			ctx, hangUp := context.WithCancel(t.Context())
			defer hangUp()
			var failure error
			if err := r.Do(ctx, sweep, func(context.Context) error { failure = test.work(r, hangUp); return failure }); !errors.Is(err, failure) {
				t.Errorf("Do = %v, want %v", err, failure)
			}
			r.runsAt(test.want...)
		})
	}
}

func TestDoIsRefusedWithItsGuards(t *testing.T) {
	r := newRig(t, ends)
	unmet := store.Expect(layout.Meta, store.Row{Key: "k", Content: store.Content{State: store.Listed}})
	if err := r.Do(t.Context(), sweep, func(context.Context) error { return errFailed }, unmet); !errors.Is(err, ErrRefused) {
		t.Errorf("Do = %v, want ErrRefused", err)
	}
	r.runsAt()
}

func TestHastenDoesOnlyWhatMatches(t *testing.T) {
	r := newRig(t, ends)
	r.apply(Schedule(sweep, time.Unix(50, 0)))
	r.apply(Schedule(Job{Kind: "sweep", Name: "b"}, time.Unix(60, 0)))
	if err := r.Hasten(t.Context(), func(job Job) bool { return job.Name == sweep.Name }); err != nil {
		t.Fatal(err)
	}
	r.runsAt(0, 60)
}
