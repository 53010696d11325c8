package engine

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// A ban with an end has a job that lifts it. The job holds no time of its own, and reads the ban whenever it runs. So
// it does no harm once the ban has been lifted, or set again on other terms.

const maxReasonBytes = 1 << 10

// checkTerms returns the terms of a new ban as they are stored.
func (e *Engine) checkTerms(terms laureltype.BanTerms) (plan.Terms, error) {
	now := e.clock.now()
	if err := cmp.Or(input.Text("reason", terms.Reason, maxReasonBytes), input.Text("by", terms.By, input.MaxTitleBytes)); err != nil {
		return "", err
	}
	if !terms.Until.IsZero() && (!terms.Until.After(now) || terms.Until.UTC().Year() > 9999) {
		return "", fault.Invalid("until", "until is %s; give a time that is ahead and before the year 10000, or leave it out for a ban without an end",
			terms.Until.Format(time.RFC3339))
	}
	return plan.NewTerms(terms, now)
}

// awaitEnd is the edit of the catalog that has a ban's end looked at now. A ban from every board has the zero board.
func (e *Engine) awaitEnd(board catalog.Ref, member string) store.Edit {
	return jobs.Schedule(JobArgs{Board: board, Member: member}.Job(endBanJob), e.clock.now())
}

// awaitEndOf schedules the end of a ban, if it has one.
func (e *Engine) awaitEndOf(ctx context.Context, board catalog.Ref, member string, terms plan.Terms) error {
	if terms.Until().IsZero() {
		return nil
	}
	_, err := store.Apply(ctx, e.Store, layout.Catalog, e.awaitEnd(board, member))
	return err
}

// endBan lifts a ban whose time is up, or else returns when to look again.
func (e *Engine) endBan(ctx context.Context, args JobArgs) (again time.Time, _ error) {
	ctx = audit.OnBehalfOf(store.Freeing(ctx), audit.ByLaurel)
	if args.Board == (catalog.Ref{}) {
		return e.endGlobalBan(ctx, args.Member)
	}
	err := e.write(ctx, e.Catalog.Handle(args.Board.ID), func(b *catalog.Board) error {
		status, err := readStatus(ctx, b, args.Member)
		if err != nil {
			return err
		}
		var isDue bool
		if again, isDue = e.nextLook(status.Terms); !isDue {
			return nil
		}
		deed, err := e.unbanDeed(ctx, b.ID, args.Member, status.Terms)
		if err != nil {
			return err
		}
		return e.changeBan(ctx, b, deed, func(w *plan.Writer) { w.EndBan(args.Member) })
	})
	return again, catalog.UnlessGone(err)
}

func (e *Engine) endGlobalBan(ctx context.Context, member string) (again time.Time, _ error) {
	ban, err := store.GetRow(ctx, e.Store, layout.Catalog, layout.GlobalBans, member)
	if err != nil {
		return again, err
	}
	again, isDue := e.nextLook(plan.Terms(ban.Value))
	if !isDue {
		return again, nil
	}
	deed, err := e.unbanDeed(ctx, "", member, plan.Terms(ban.Value))
	if err != nil {
		return again, err
	}
	err = e.changeGlobalBan(ctx, deed, store.Replace(layout.GlobalBans, ban, store.Content{}))
	if errors.Is(err, jobs.ErrRefused) {
		return again, nil // whoever changed the ban has seen to its end
	}
	return again, err
}

// nextLook reports whether a ban is to be lifted now, and if not, when to look again. A clock that has jumped ahead
// lifts nothing, in case it comes back.
func (e *Engine) nextLook(terms plan.Terms) (again time.Time, isDue bool) {
	now := e.clock.now()
	switch {
	case !terms.HaveEnded(now):
		return terms.Until(), false
	case e.clock.hasJumped(now):
		return now.Add(upkeepRetry), false
	}
	return time.Time{}, true
}

// realignBanEnds schedules the ends of a board's bans again, since the catalog may have lost their jobs.
func (a *Alignment) realignBanEnds(ctx context.Context, b *catalog.Board) error {
	return lists.Each(b.Ref().Partitions(), func(shard store.Partition) error {
		return a.engine.eachBan(ctx, shard, layout.Statuses, func(ban store.Row) error {
			return a.engine.awaitEndOf(ctx, b.Ref(), ban.Key, plan.DecodeStatus(ban.Content).Terms)
		})
	})
}

// realignGlobalBanEnds does the same for the bans from every board, which a backup reads apart from their jobs.
func (e *Engine) realignGlobalBanEnds(ctx context.Context) error {
	return e.eachBan(ctx, layout.Catalog, layout.GlobalBans, func(ban store.Row) error {
		return e.awaitEndOf(ctx, catalog.Ref{}, ban.Key, plan.Terms(ban.Value))
	})
}

func (e *Engine) eachBan(ctx context.Context, p store.Partition, t store.Table, visit func(store.Row) error) error {
	for bans, err := range store.RangePages(ctx, e.Store, p, t, store.Span{Limit: sweepPage}) {
		if err != nil {
			return err
		}
		if err := lists.Each(bans, visit); err != nil {
			return err
		}
	}
	return nil
}
