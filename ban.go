package laurel

import (
	"context"

	"github.com/laurelrank/laurel/internal/cursor"
	"github.com/laurelrank/laurel/internal/lane"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/view"
)

// Ban takes a member out of every ranking of the board, while their scores go on being kept. It is complete when it
// returns nil; if it is cut short, it is finished in the background.
func (b Board) Ban(ctx context.Context, member string) error { return b.setBan(ctx, member, true) }

// Unban has a banned member compete again, with the scores that were kept.
func (b Board) Unban(ctx context.Context, member string) error { return b.setBan(ctx, member, false) }

// Bans lists the banned members in byte order.
func (b Board) Bans(ctx context.Context, paging Paging) (List[string], error) {
	return attempt(ctx, b, func(b *board) (List[string], error) {
		list, err := paging.open(b.scope("bans", "", ""), defaultListLimit)
		if err != nil {
			return List[string]{}, err
		}
		bans := view.Ranking{Source: b, Table: layout.Marks}
		page, err := bans.Page(ctx, view.Selection{Span: store.Span{From: list.from(), Limit: list.limit + 1}})
		members := mapped(page.Rows, func(row view.Ranked) string { return row.Key })
		return pageOf(list, members, func(member string) cursor.Cursor { return cursor.Cursor{Position: member} }), err
	})
}

func (b Board) setBan(ctx context.Context, member string, banned bool) error {
	return b.do(ctx, func(b *board) error {
		if err := checkMember("member", member); err != nil {
			return err
		}
		if err := b.confirm(ctx); err != nil {
			return err
		}
		args := jobArgs{Board: b.ref(), Member: member, Banned: banned}
		return b.db.jobs.Do(ctx, args.job(banJob), func(ctx context.Context) error { return b.db.ban(ctx, args) })
	})
}

// ban sets the member's mark, which submissions follow from then on, and then has the existing entries follow it.
// Each step reads the mark afresh, so a ban and an unban that race leave all entries as the later one wants.
func (db *DB) ban(ctx context.Context, args jobArgs) error {
	member, marked := args.Member, false
	return unlessGone(db.boardAt(args.Board).do(ctx, func(b *board) error {
		if !marked {
			if err := b.markBanned(ctx, member, args.Banned); err != nil {
				return err
			}
			marked = true
		}
		for tables, err := range store.TablePages(ctx, db.store, b.laneOf(member).Partition, layout.AllPeriods) {
			if err != nil {
				return err
			}
			evicted, err := b.followMark(ctx, member, rankingsAmong(tables, ""))
			if err != nil {
				return err
			}
			b.forgetLikes(ctx, evicted)
		}
		return nil
	}))
}

func (b *board) markBanned(ctx context.Context, member string, banned bool) error {
	return b.laneOf(member).DoOne(ctx, &step{group: member, plan: func(tx *lane.Tx) func() {
		row := tx.Row(layout.Marks, member, 0)
		return func() {
			mark := decodeMark(row.Content())
			mark.banned = banned
			row.Set(mark.content())
		}
	}})
}

func (b *board) followMark(ctx context.Context, member string, rankings []store.Table) ([]likedEntry, error) {
	return transact(ctx, b.laneOf(member).DoOne, member, func(tx *lane.Tx) func() ([]likedEntry, error) {
		row, slots := tx.Row(layout.Marks, member, 0), b.slots(tx, rankings, member)
		return func() (evicted []likedEntry, _ error) {
			state := decodeMark(row.Content()).state()
			for i, s := range slots {
				if s.Exists() {
					evicted = b.appendLiked(evicted, rankings[i], b.fill(s, store.Content{Value: s.Content().Value, State: state}))
				}
			}
			return evicted, nil
		}
	})
}

func (b *board) slots(tx *lane.Tx, rankings []store.Table, member string) []slot {
	key := b.Codec.Key(member)
	return mapped(rankings, func(ranking store.Table) slot { return b.slot(tx, ranking, key, 0) })
}
