package engine

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/view"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// SetLike adds or takes back a like of a member's entry in a period, and returns the entry's likes.
func (e *Engine) SetLike(ctx context.Context, board, member, liker, period string, liked bool) (int, error) {
	return writingBesideClear(ctx, e, e.Catalog.Handle(board), func(b *catalog.Board) (int, error) {
		if err := b.CheckNotWindow(period, "a like"); err != nil {
			return 0, err
		}
		p, periodErr := b.Kept(period, e.clock.now())
		if err := cmp.Or(input.Member("member", member), input.Member("liker", liker), periodErr); err != nil {
			return 0, err
		}
		if err := checkNotClearing(b, p); err != nil {
			return 0, err
		}
		if liked && audit.By(ctx) == audit.ByPlayer {
			if err := checkMayLike(ctx, b, liker); err != nil {
				return 0, err
			}
		}
		likes, err := e.like(ctx, b, plan.LikedEntry{Period: p, Member: member}, liker, liked)
		if errors.Is(err, laureltype.ErrEntryNotFound) {
			return 0, view.ErrNoEntry(b, b.Ranking(p, ""), member)
		}
		return likes, err
	})
}

// checkMayLike refuses a banned player, who could otherwise go on adding rows to every entry of the board.
func checkMayLike(ctx context.Context, b *catalog.Board, player string) error {
	status, err := b.Read(ctx, b.ShardOf(player), []store.Query{{Op: store.Get, Table: layout.Statuses, Key: player}})
	if err == nil && plan.DecodeStatus(status[0].Row.Content).Banned() {
		return fault.New(laureltype.ErrForbidden, "a banned player may not like an entry")
	}
	return err
}

func (e *Engine) waitForOrphans(ctx context.Context, b *catalog.Board, all []plan.Orphans, _ time.Time) error {
	return lists.Each(all, func(orphans plan.Orphans) error { return e.clearOrphans(ctx, b, orphans.LikedEntry) })
}

func (e *Engine) like(ctx context.Context, b *catalog.Board, entry plan.LikedEntry, liker string, liked bool) (int, error) {
	if !liked {
		ctx = store.Freeing(ctx)
	}
	return change(ctx, e, b, entry.Member, func(w *plan.Writer) (int, error) { return w.Like(entry, liker, liked) })
}

// clearOrphans deletes the likers of an entry that has gone, unless a new one has been liked since.
func (e *Engine) clearOrphans(ctx context.Context, b *catalog.Board, entry plan.LikedEntry) error {
	for {
		more, err := change(store.Freeing(ctx), e, b, entry.Member, func(w *plan.Writer) (bool, error) { return w.ClearOrphans(entry), nil })
		if !more {
			return err
		}
	}
}

// clearLikers tidies up after a write that has succeeded, so a failure here is not the caller's.
func (e *Engine) clearLikers(ctx context.Context, written *catalog.Board, gone []plan.LikedEntry) {
	for _, entry := range gone {
		ctx := context.WithoutCancel(ctx)
		err := e.sweepUnlessGone(ctx, written.Ref(), func(b *catalog.Board) (err error) {
			if entry.Period, err = b.Stored(entry.Period.Tables); err != nil { // the board may have been rebuilt since
				return err
			}
			return e.clearOrphans(ctx, b, entry)
		})
		if err != nil {
			e.options.Logger.Warn("the likers of a removed entry stay stored, unseen, until the member is next liked or removed",
				"board", written.ID, "error", err)
			return
		}
	}
}

// clearAllLikers deletes the orphaned likers of a member's entries, in one period or in all.
func (e *Engine) clearAllLikers(ctx context.Context, b *catalog.Board, member string, in layout.Period) error {
	for tables, err := range store.TablePages(ctx, e.Store, b.LaneOf(member).Partition, cmp.Or(string(in), layout.AllPeriods)) {
		if err != nil {
			return err
		}
		for _, table := range tables {
			prefix, _ := layout.ParsePeriod(table.Name)
			if table != prefix.Likes().Forward {
				continue
			}
			p, err := b.Stored(prefix)
			if err != nil {
				return err
			}
			if err := e.clearOrphans(ctx, b, plan.LikedEntry{Period: p, Member: member}); err != nil {
				return err
			}
		}
	}
	return nil
}
