package engine

import (
	"context"
	"sync"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/rules"
)

const (
	// windowPatience is how long a call waits for a window that is being built. A read is then refused.
	windowPatience = 750 * time.Millisecond

	// newWindowPatience is how long a change of rules waits for a window that it adds. The build then goes on alone.
	newWindowPatience = 5 * time.Second

	// The pauses between two looks at a window that is being built.
	firstWindowPause = time.Millisecond
	maxWindowPause   = 50 * time.Millisecond
)

// awaitWindows delays a write briefly while a running window is being built, so that its receipt can have the window's
// ranks. The wait is counted from the first write that found the window unready, so during a long build later writes go
// ahead at once. It fails with [lane.ErrStale] once the board should be loaded again.
func (e *Engine) awaitWindows(ctx context.Context, b *catalog.Board) error {
	now := e.clock.now
	if len(b.Windows) == 0 || b.CheckWindowsReady(now()) == nil {
		return nil
	}
	since := e.windowBuilds.unreadySince(b.Ref(), b.FrameToBuild(now()))
	return e.waitForWindows(ctx, b, since.Add(e.WindowPatience))
}

func (e *Engine) waitForWindows(ctx context.Context, b *catalog.Board, until time.Time) error {
	for since := time.Now(); e.pauseForBuild(ctx, b, since, until); {
		current, err := e.Catalog.LoadRef(ctx, b.Ref())
		if err != nil || current.CheckWindowsReady(e.clock.now()) == nil {
			return lane.ErrStale // loading it again will tell what is wrong, if anything
		}
	}
	return nil
}

// waitForWindowBuild refuses a read whose window is not ready in time.
func (e *Engine) waitForWindowBuild(ctx context.Context, b *catalog.Board, builds []rules.WindowBuild, since time.Time) error {
	current, err := e.Catalog.LoadRef(ctx, b.Ref())
	if err != nil || current.Row != b.Row { // the window may be ready already
		return catalog.UnlessGone(err)
	}
	if !e.pauseForBuild(ctx, b, since, since.Add(e.WindowPatience)) {
		return rules.WaitFor(builds[0])
	}
	return nil
}

// pauseForBuild starts the build of a board's windows, and pauses for about as long as the caller has waited so far.
// It reports false if the caller's time is up.
func (e *Engine) pauseForBuild(ctx context.Context, b *catalog.Board, since, until time.Time) bool {
	e.BuildWindows(b.Ref())
	left := time.Until(until)
	if left <= 0 {
		return false
	}
	select {
	case <-time.After(min(max(time.Since(since), firstWindowPause), maxWindowPause, left)):
		return true
	case <-ctx.Done():
		return false
	}
}

// awaitNewWindows waits for a window that a change of rules has added, so that on all but very large boards it can be
// read at once. It ignores errors, since the rules are already stored.
func (e *Engine) awaitNewWindows(ctx context.Context, ref catalog.Ref, set *rules.Set) {
	if set.CheckWindowsReady(e.clock.now()) == nil {
		return
	}
	if b, err := e.Catalog.LoadRef(ctx, ref); err == nil {
		_ = e.waitForWindows(ctx, b, time.Now().Add(max(newWindowPatience, e.WindowPatience)))
	}
}

// windowBuilds tracks the builds of windows that this process has started for waiting callers. Its zero value is ready for
// use.
type windowBuilds struct {
	mu      sync.Mutex
	running map[catalog.Ref]context.CancelFunc
	unready map[catalog.Ref]unreadyFrame
	stopped bool
	ended   sync.WaitGroup
}

type unreadyFrame struct {
	last  string
	since time.Time
}

// maxUnready bounds what is remembered. Forgetting a board costs its writes one more short wait at most.
const maxUnready = 4096

// unreadySince returns when a write first found a board's windows unready in the running day or hour.
func (h *windowBuilds) unreadySince(ref catalog.Ref, frame *rules.Period) time.Time {
	if frame == nil {
		return time.Time{}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.unready == nil || len(h.unready) > maxUnready {
		h.unready = map[catalog.Ref]unreadyFrame{}
	}
	if last := frame.ID + frame.Frame.Last; h.unready[ref].last != last {
		h.unready[ref] = unreadyFrame{last, time.Now()}
	}
	return h.unready[ref].since
}

// start runs a board's build in the background, unless it is running.
func (h *windowBuilds) start(ref catalog.Ref, build func(context.Context)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.stopped || h.running[ref] != nil {
		return
	}
	if h.running == nil {
		h.running = map[catalog.Ref]context.CancelFunc{}
	}
	ctx, cancel := context.WithCancel(context.Background())
	h.running[ref] = cancel
	h.ended.Go(func() {
		defer cancel()
		build(ctx)
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.running, ref)
	})
}

// stop ends the builds, and starts no more.
func (h *windowBuilds) stop() {
	h.mu.Lock()
	h.stopped = true
	for _, cancel := range h.running {
		cancel()
	}
	h.mu.Unlock()
	h.ended.Wait()
}
