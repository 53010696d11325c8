package engine

import (
	"context"
	"encoding/hex"
	"errors"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/core/view"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// finalsPerStep keeps a step of the copy from holding up the store.
const finalsPerStep = 500

// errCopyOver ends a copy that the board's definition no longer notes.
var errCopyOver = errors.New("another run of the job has ended the copy")

// finalsCopy is one run of the job that makes a period's finals.
//
// The job may run twice, even at once. Every run works from the summary that the first one stored and from a ranking
// that stands still, so all make the same rows. A row is written only where there is none, so no claim is overwritten.
// And every write guards the fence, so none lands once the note has gone.
type finalsCopy struct {
	*Engine
	ref     catalog.Ref
	number  int // among the board's copies. One that was given up may be begun again, from another ranking
	period  *rules.Period
	summary plan.Summary
}

// copyFinals is the finals job.
func (e *Engine) copyFinals(ctx context.Context, ref catalog.Ref) error {
	ctx = store.Growing(ctx)
	b, err := e.Catalog.LoadRef(ctx, ref)
	if err != nil || b.Progress.Finalizing == "" {
		return catalog.UnlessGone(err)
	}
	c := &finalsCopy{Engine: e, ref: b.Ref(), number: b.Progress.FinalsBegun}
	if c.period, err = b.Named(b.Progress.Finalizing, e.clock.now()); err != nil {
		return err
	}
	err = c.run(ctx)
	switch {
	case errors.Is(err, store.ErrFull): // the period must not stand still for ever, least of all against deletions
		e.options.Logger.Warn("the store has no room for a period's finals", "board", ref.ID, "period", c.period.ID)
		err = c.step(store.Freeing(ctx), c.giveUp)
	case errors.Is(err, laureltype.ErrPeriodNotFound):
		err = c.step(store.Freeing(ctx), c.giveUp)
	}
	if errors.Is(err, errCopyOver) {
		return nil
	}
	return catalog.UnlessGone(err)
}

func (c *finalsCopy) run(ctx context.Context) error {
	if err := c.step(ctx, c.summarize); err != nil {
		return err
	}
	if !c.summary.IsComplete {
		if err := c.copyEntries(ctx); err != nil {
			return err
		}
		if err := c.addLeagues(ctx); err != nil {
			return err
		}
		if err := c.step(ctx, c.complete); err != nil {
			return err
		}
	}
	return c.step(store.Freeing(ctx), c.announce)
}

// step runs a part of the copy on the board's latest version, so that a change of rules repeats only that part.
func (c *finalsCopy) step(ctx context.Context, do func(context.Context, *catalog.Board) error) error {
	return c.write(ctx, c.Catalog.Pin(c.ref), func(b *catalog.Board) error {
		if b.Progress.Finalizing == "" || b.Progress.FinalsBegun != c.number {
			return errCopyOver
		}
		return do(ctx, b)
	})
}

// put stores changes in one shard, unless keep has deleted the period.
func (c *finalsCopy) put(ctx context.Context, b *catalog.Board, shard int, changes ...store.Change) error {
	if b.Progress.Deleted.Has(c.period.Period) {
		return laureltype.ErrPeriodNotFound
	}
	return b.WriteFenced(ctx, shard, store.Batch{Changes: changes})
}

// summarize stores the time, the total and the tiers, unless another run has. A later change of tiers then has no effect.
func (c *finalsCopy) summarize(ctx context.Context, b *catalog.Board) error {
	if err := b.RaiseFences(ctx); err != nil {
		return err
	}
	if err := awaitTask(ctx, b); err != nil {
		return err
	}
	now := c.clock.now().UTC().Truncate(time.Microsecond)
	counts, err := c.Views.ReaderIn(b, c.period, laureltype.View{}, now).CountTiers(ctx)
	if err != nil {
		return err
	}
	summary := plan.Summary{MadeAt: now, Total: counts.Total, Tiers: counts.Tiers}
	first := store.Replace(c.period.Tables.FinalsSummary(), store.Row{Key: layout.SummaryKey}, summary.Content())
	if err := c.put(ctx, b, 0, store.Change{first}); err != nil {
		return err
	}
	c.summary, err = view.SummaryOf(ctx, b, c.period)
	return err
}

func (c *finalsCopy) copyEntries(ctx context.Context) error {
	table := c.period.Tables.Finals()
	waiting := make([][]store.Change, c.ref.Shards)
	flush := func(shard int) error {
		changes := waiting[shard]
		waiting[shard] = nil
		return c.step(ctx, func(ctx context.Context, b *catalog.Board) error { return c.put(ctx, b, shard, changes...) })
	}
	for final, err := range c.Views.FinalEntries(ctx, c.Catalog.Pin(c.ref), c.period, c.summary) {
		if err != nil {
			return err
		}
		row, err := final.Content()
		if err != nil {
			return err
		}
		shard := layout.Shard(final.Member, c.ref.Shards)
		waiting[shard] = append(waiting[shard], store.Change{store.Replace(table, store.Row{Key: final.Member}, row)})
		if len(waiting[shard]) < finalsPerStep {
			continue
		}
		if err := flush(shard); err != nil {
			return err
		}
	}
	for shard := range waiting {
		if err := flush(shard); err != nil {
			return err
		}
	}
	return nil
}

// addLeagues goes through the period's groups, and adds each member's result there to their final entry.
func (c *finalsCopy) addLeagues(ctx context.Context) error {
	prefix := c.period.Tables.SegmentPrefix()
	span := store.Prefixed(prefix+rules.GroupPrefix, 0)
	for more := true; more; {
		err := c.step(ctx, func(ctx context.Context, b *catalog.Board) error {
			if more = b.Rules.Leagues != nil; !more {
				return nil
			}
			span.Limit = groupsPerStep(b)
			tables, err := b.TableNames(ctx, span)
			if more = len(tables) > 0; err != nil || !more {
				return err
			}
			if err := c.addGroups(ctx, b, lists.Map(tables, func(name string) string { return strings.TrimPrefix(name, prefix) })); err != nil {
				return err
			}
			span.From = store.After(tables[len(tables)-1])
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *finalsCopy) addGroups(ctx context.Context, b *catalog.Board, segments []string) error {
	results, err := c.Views.GroupResults(ctx, b, c.period, segments)
	if err != nil {
		return err
	}
	byShard := make([][]string, b.Shards())
	for member := range results {
		byShard[b.ShardOf(member)] = append(byShard[b.ShardOf(member)], member)
	}
	for shard, members := range byShard {
		if len(members) == 0 {
			continue
		}
		err := c.ApplyToEach(ctx, b, shard, members, func(w *plan.Writer, member string) error { return w.AddLeague(c.period, member, results[member]) })
		if err != nil {
			return err
		}
	}
	return nil
}

// complete is the write from which on the period has finals.
func (c *finalsCopy) complete(ctx context.Context, b *catalog.Board) error {
	c.summary.IsComplete = true
	return c.put(ctx, b, 0, store.Change{store.Set(c.period.Tables.FinalsSummary(), layout.SummaryKey, c.summary.Content())})
}

// announce takes the note away, in the same write that stores finals.ready.
func (c *finalsCopy) announce(ctx context.Context, b *catalog.Board) error {
	event := Announcement{
		ID:   "evt_" + hex.EncodeToString([]byte(layout.Digest(b.ID, b.Definition.Generation, c.period.ID, finalsJob))),
		Time: c.summary.MadeAt, Finals: new(view.ShowFinals(b, c.period, c.summary)),
	}
	value, err := json.Marshal(event, json.Deterministic(true))
	if err != nil {
		return err
	}
	now := c.clock.now()
	return c.removeNote(ctx, b,
		store.Put(layout.Outbox, event.ID, string(value)),
		jobs.Schedule(jobs.Job{Kind: DeliverJob, Name: event.ID}, now),
		jobs.Schedule(BoardJob(UpkeepJob, c.ref), now)) // another period's may be due
}

// giveUp takes the note away, and deletes what has been copied. It leaves finals that another run has completed.
func (c *finalsCopy) giveUp(ctx context.Context, b *catalog.Board) error {
	if err := c.removeNote(ctx, b); err != nil {
		return err
	}
	return c.write(ctx, c.Catalog.Pin(c.ref), func(b *catalog.Board) error {
		if err := b.RaiseFences(ctx); err != nil {
			return err
		}
		summary, err := view.SummaryOf(ctx, b, c.period)
		if err != nil || summary.IsComplete || b.Progress.Finalizing == c.period.ID {
			return err
		}
		return dropFinals(ctx, b, c.period)
	})
}

func (c *finalsCopy) removeNote(ctx context.Context, b *catalog.Board, with ...store.Edit) error {
	next := b.Definition
	next.Finalizing = ""
	next.Version++
	return b.Save(ctx, next, with...)
}
