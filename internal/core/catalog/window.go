package catalog

import (
	"context"
	"time"
)

// The pauses between two looks at a window that is being built.
const (
	firstWindowPause = time.Millisecond
	maxWindowPause   = 50 * time.Millisecond
)

// WindowWait is one caller's wait for a board's rolling windows.
type WindowWait struct {
	Until time.Time // by the real clock
	pause time.Duration
}

// Again gets the build going, and pauses. It reports false once the caller has waited long enough.
func (w *WindowWait) Again(ctx context.Context, b *Board) bool {
	if b.Catalog.BuildWindows != nil {
		b.Catalog.BuildWindows(b.Ref())
	}
	left := time.Until(w.Until)
	if left <= 0 {
		return false
	}
	w.pause = min(max(2*w.pause, firstWindowPause), maxWindowPause, left)
	select {
	case <-time.After(w.pause):
		return true
	case <-ctx.Done():
		return false
	}
}

// awaitWindow returns the board to try again with after a window was found unready, or else that refusal.
func (h Handle) awaitWindow(ctx context.Context, b *Board, wait *WindowWait, unready error) (*Board, error) {
	if wait.Until.IsZero() {
		wait.Until = time.Now().Add(h.Catalog.WindowPatience)
	}
	if current, err := h.load(ctx); err != nil || current.Row != b.Row {
		return current, err
	}
	if !wait.Again(ctx, b) {
		return nil, unready
	}
	return h.load(ctx)
}
