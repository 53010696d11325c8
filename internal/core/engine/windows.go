package engine

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

// A frame of a rolling window goes live, is built, is marked ready, runs, is retired and is dropped. One job per board
// does all that, apart from upkeep so that a long build delays no closing. Each step is safe to repeat.

const frameTagLength = 6 // of base32

// scheduleWindows is the chore that starts the job.
func (e *Engine) scheduleWindows(ctx context.Context, b *catalog.Board, now time.Time) error {
	if !b.WindowsAreDue(now) {
		return nil
	}
	return e.Jobs.Add(ctx, BoardJob(windowsJob, b.Ref()))
}

// turnWindows is the job.
func (e *Engine) turnWindows(ctx context.Context, ref catalog.Ref) error {
	return e.inPasses(ctx, ref, func(b *catalog.Board) (bool, error) {
		now := e.clock.now()
		if saved, err := e.listFrames(ctx, b, now); err != nil || saved {
			return saved, err
		}
		if err := e.dropRetiredFrames(store.Freeing(ctx), b); err != nil {
			return false, err
		}
		frame := b.FrameToBuild(now)
		if frame == nil {
			return false, nil
		}
		if err := e.buildFrame(ctx, b, frame); err != nil {
			return false, err
		}
		return true, e.markReady(ctx, ref, frame)
	})
}

// listFrames makes live the frames that are due, and retires the rest.
func (e *Engine) listFrames(ctx context.Context, b *catalog.Board, now time.Time) (saved bool, _ error) {
	next := b.Definition
	next.Frames = b.FramesDue(now)
	if slices.Equal(next.Frames, b.Progress.Frames) {
		return false, nil
	}
	for i := range next.Frames {
		if next.Frames[i].Tag == "" {
			next.Frames[i].Tag = rand.Text()[:frameTagLength]
		}
	}
	if err := loadLeavingParts(ctx, b, now); err != nil {
		return false, err
	}
	next.Version++
	upkeep := jobs.Schedule(BoardJob(UpkeepJob, b.Ref()), now) // a retired frame may have kept days from being deleted
	return true, b.Save(store.Freeing(ctx), next, upkeep)
}

// markReady does not raise the version: a writer that still takes the frame for unready only does some needless work.
func (e *Engine) markReady(ctx context.Context, ref catalog.Ref, built *rules.Period) error {
	b, err := e.Catalog.LoadRef(ctx, ref)
	if err != nil {
		return err
	}
	if stillToBuild(b, built) == nil {
		return lane.ErrStale
	}
	next := b.Definition
	next.Frames = slices.Clone(next.Frames)
	next.Frames[slices.Index(next.Frames, built.Frame.FrameState)].Ready = true
	return b.Save(ctx, next)
}

func (e *Engine) dropRetiredFrames(ctx context.Context, b *catalog.Board) error {
	names := store.Prefixed(rules.FramesPrefix, 1)
	for {
		found, err := b.TableNames(ctx, names)
		if err != nil || len(found) == 0 {
			return err
		}
		tables, _ := layout.ParsePeriod(found[0])
		names.From = store.Prefixed(string(tables), 0).To
		if b.LiveFrame(tables) != nil {
			continue
		}
		// It could be of a frame that has gone live since b was read.
		if err := b.Confirm(ctx); err != nil {
			return err
		}
		if err := e.dropPeriod(ctx, b, &rules.Period{Tables: tables}); err != nil {
			return err
		}
	}
}

// startWindowBuild does the job in the background, for a caller who has found a window unready, and does not wait for it.
func (e *Engine) startWindowBuild(ref catalog.Ref) {
	e.windowBuilds.start(ref, func(ctx context.Context) { e.buildWindows(ctx, ref) })
}

// buildWindows does the job now, unless another server is doing it.
func (e *Engine) buildWindows(ctx context.Context, ref catalog.Ref) {
	if e.options.ReadOnly {
		return
	}
	err := e.Jobs.Take(ctx, BoardJob(windowsJob, ref))
	if err != nil && !errors.Is(err, context.Canceled) {
		e.options.Logger.Warn("a rolling window could not be built, which will be tried again", "board", ref.ID, "error", err)
	}
}
