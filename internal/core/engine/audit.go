package engine

import (
	"context"
	"errors"
	"time"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/laureltype"
)

const auditPruneInterval = time.Minute

// audited runs an action that is one atomic write to a board, with its item in the audit. An action that begins with a
// write to the catalog, as one with a job does, adds [audit.Audit.Edits] to that write instead.
func audited[T any](ctx context.Context, e *Engine, deed audit.Deed, act func() (T, error)) (result T, _ error) {
	err := e.Audit.Around(ctx, deed, isRefusal, func() (err error) {
		result, err = act()
		return err
	})
	return result, err
}

// isRefusal reports whether a write that failed so has certainly changed nothing.
func isRefusal(err error) bool {
	if refusal, ok := errors.AsType[*laureltype.Error](err); ok {
		return !errors.Is(refusal, laureltype.ErrUnavailable)
	}
	_, mustWait := errors.AsType[*rules.WaitError](err)
	return mustWait || errors.Is(err, lane.ErrStale)
}

// pruneAudit deletes old items until the context ends. It needs no job, since any server may do it at any time.
func (e *Engine) pruneAudit(ctx context.Context) {
	ticker := time.NewTicker(auditPruneInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		if e.clock.hasJumped(e.clock.now()) {
			continue
		}
		if err := e.Audit.Prune(ctx); err != nil && ctx.Err() == nil {
			e.options.Logger.Warn("old items of the audit could not be deleted, and will be tried again", "error", err)
		}
	}
}
