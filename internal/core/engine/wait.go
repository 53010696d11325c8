package engine

import (
	"context"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// finisher does, or pauses for, the work of one type among all that a call has been waiting for since some real time.
type finisher func(ctx context.Context, b *catalog.Board, work []rules.Work, since time.Time) error

// finishers has one for each type of [rules.Work].
func (e *Engine) finishers() []finisher {
	return []finisher{
		finisherOf(e.waitForClear),
		finisherOf(e.waitForRebuild),
		finisherOf(e.waitForSettling),
		finisherOf(e.waitForRemoval),
		finisherOf(e.waitForFinals),
		finisherOf(e.waitForOrphans),
		finisherOf(e.waitForWindowBuild),
		finisherOf(e.waitForTask),
	}
}

// finish is [catalog.Catalog.Finish].
func (e *Engine) finish(ctx context.Context, b *catalog.Board, work []rules.Work, since time.Time) error {
	return lists.Each(e.finishers(), func(f finisher) error { return f(ctx, b, work, since) })
}

// finisherOf calls a function with the work of its type, if there is any. A batch may wait for much at once.
func finisherOf[W rules.Work](finish func(context.Context, *catalog.Board, []W, time.Time) error) finisher {
	return func(ctx context.Context, b *catalog.Board, all []rules.Work, since time.Time) error {
		var own []W
		for _, work := range all {
			if w, isOwn := work.(W); isOwn {
				own = append(own, w)
			}
		}
		if len(own) == 0 {
			return nil
		}
		return finish(ctx, b, own, since)
	}
}
