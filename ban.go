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
// returns nil. If it is cut short, it has either not begun or is finished in the background.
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
		args := b.callFor(member)
		return b.db.jobs.Do(ctx, args.job(banJob), func(ctx context.Context) error {
			err := b.db.boardAt(args.Board).do(ctx, func(b *board) error {
				return b.editMark(ctx, member, func(m *mark) error {
					m.banned = banned
					return nil
				})
			})
			if err != nil {
				return unlessGone(err)
			}
			return b.db.followBan(ctx, args)
		})
	})
}

// followBan lists or hides a member's entries, as their mark says. Each step reads the mark afresh, so a ban and an
// unban that race, or are finished after a crash, leave all entries as the later one wants.
func (db *DB) followBan(ctx context.Context, args jobArgs) error {
	return unlessGone(db.boardAt(args.Board).do(ctx, func(b *board) error {
		for tables, err := range store.TablePages(ctx, db.store, b.laneOf(args.Member).Partition, layout.AllPeriods) {
			if err != nil {
				return err
			}
			evicted, err := b.followMark(ctx, args.Member, rankingsAmong(tables, ""))
			if err != nil {
				return err
			}
			b.forgetLikes(ctx, evicted)
		}
		return nil
	}))
}

func (b *board) followMark(ctx context.Context, member string, rankings []store.Table) ([]likedEntry, error) {
	rankings, err := b.entered(ctx, rankings, member)
	if err != nil {
		return nil, err
	}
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
