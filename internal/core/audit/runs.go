package audit

import (
	"context"
	"maps"
	"sync"
	"time"
)

// runGap is the pause after which a further call begins another run.
const runGap = time.Minute

// runs are the actions of many calls that are under way in this process.
type runs struct {
	mu       sync.Mutex
	lastCall map[run]time.Time
}

type run struct {
	Deed
	by, name string
}

// NoteRun is [Audit.Note] for an action of many calls, such as an import. Calls with the same deed and name that
// follow each other closely share one item, on each server that they reach.
func (a *Audit) NoteRun(ctx context.Context, deed Deed, name string) error {
	a.runs.mu.Lock() // held during the write, so that no call of a run goes ahead of its item
	defer a.runs.mu.Unlock()
	now, this := a.now(), run{deed, By(ctx), name}
	isOver := func(_ run, last time.Time) bool { return now.Sub(last).Abs() > runGap }
	if isOver(this, a.runs.lastCall[this]) {
		maps.DeleteFunc(a.runs.lastCall, isOver)
		if err := a.Note(ctx, deed); err != nil {
			return err
		}
	}
	a.runs.lastCall[this] = now
	return nil
}

// EndRuns ends the caller's runs of an action on a board, so that their next call gets an item of its own.
func (a *Audit) EndRuns(ctx context.Context, action Action, board string) {
	a.runs.mu.Lock()
	defer a.runs.mu.Unlock()
	by := By(ctx)
	maps.DeleteFunc(a.runs.lastCall, func(r run, _ time.Time) bool { return r.Action == action && r.Board == board && r.by == by })
}
