package laurel

import (
	"cmp"
	"context"

	"github.com/laurelrank/laurel/internal/lane"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// Remove deletes a member's entries, and their likes, and returns from how many rankings. It is complete when it
// returns nil. If it is cut short, it has either not begun or is finished in the background.
func (b Board) Remove(ctx context.Context, member string, scope Scope) (rankings int, err error) {
	return attemptWrite(ctx, b, func(b *board) (removed int, _ error) {
		if err := cmp.Or(checkMember("member", member), b.checkSegment(scope.Segment)); err != nil {
			return 0, err
		}
		var period layout.Period
		if scope.Period != "" {
			if b.rules.Rollup {
				return 0, invalid("removing from one period would leave a rollup board's sums wrong; submit the right value for the day instead")
			}
			p, err := b.readable(scope.Period, b.db.now())
			if err != nil {
				return 0, err
			}
			period = p.tables
		}
		if err := b.confirm(ctx); err != nil {
			return 0, err
		}
		args := b.callFor(member)
		err := b.db.jobs.Do(ctx, args.job(removeJob), func(ctx context.Context) (err error) {
			removed, err = b.db.remove(ctx, args, period, scope.Segment)
			return err
		})
		return removed, err
	})
}

func (db *DB) remove(ctx context.Context, args jobArgs, period layout.Period, segment string) (int, error) {
	err := db.boardAt(args.Board).do(ctx, func(b *board) error {
		return b.editMark(ctx, args.Member, func(m *mark) error {
			now := db.now().UnixMicro()
			if m.hold.call != "" && m.hold.call != args.Call {
				return m.hold.wait(args.Member, now)
			}
			m.hold = hold{args.Call, period, segment, now + holdLife.microseconds()}
			return nil
		})
	})
	if err != nil {
		return 0, unlessGone(err)
	}
	return db.finishRemoval(ctx, args)
}

// finishRemoval deletes entries only while the call still holds the member. However late or often it runs, it
// therefore never takes a score that was submitted after the removal.
func (db *DB) finishRemoval(ctx context.Context, args jobArgs) (removed int, err error) {
	member := args.Member
	err = db.boardAt(args.Board).do(ctx, func(b *board) error {
		partition := b.laneOf(member).Partition
		row, err := store.GetRow(ctx, db.store, partition, layout.Marks, member)
		if err != nil {
			return err
		}
		held := decodeMark(row.Content).hold
		if held.call != args.Call {
			held = hold{} // all that can be left to do is to clear likers, in any period
		}

		var liked []likedEntry
		for tables, err := range store.TablePages(ctx, db.store, partition, cmp.Or(string(held.period), layout.AllPeriods)) {
			if err == nil && held.call != "" {
				var count int
				count, err = b.removeFrom(ctx, rankingsAmong(tables, held.segment), args)
				removed += count
			}
			if err != nil {
				return err
			}
			for _, table := range tables {
				if period, _ := layout.ParsePeriod(table.Name); held.segment == "" && table == period.Likes().Forward {
					liked = append(liked, likedEntry{period, member})
				}
			}
		}
		err = b.editMark(ctx, member, func(m *mark) error {
			if m.hold.call == args.Call {
				m.hold = hold{}
			}
			return nil
		})
		for _, e := range liked {
			if err == nil {
				err = b.clearOrphans(ctx, e)
			}
		}
		return err
	})
	return removed, unlessGone(err)
}

// removeFrom deletes a held member from some rankings, and renews the hold.
func (b *board) removeFrom(ctx context.Context, rankings []store.Table, args jobArgs) (int, error) {
	rankings, err := b.entered(ctx, rankings, args.Member)
	if err != nil {
		return 0, err
	}
	return transact(ctx, b.laneOf(args.Member).DoOne, args.Member, func(tx *lane.Tx) func() (int, error) {
		row, slots := tx.Row(layout.Marks, args.Member, 0), b.slots(tx, rankings, args.Member)
		return func() (removed int, _ error) {
			mark := decodeMark(row.Content())
			if mark.hold.call != args.Call {
				return 0, nil // someone else has finished it
			}
			for i, s := range slots {
				if s.Exists() && b.isKept(rankings[i]) {
					removed++
				}
				b.fill(s, store.Content{})
			}
			mark.hold.until = b.db.now().UnixMicro() + holdLife.microseconds()
			row.Set(mark.content())
			return removed, nil
		}
	})
}

// isKept reports whether a ranking is one that callers can see, rather than one that awaits deletion.
func (b *board) isKept(ranking store.Table) bool {
	period, _ := layout.ParsePeriod(ranking.Name)
	_, err := b.readable(period.ID(), b.db.now())
	return err == nil
}
