package laurel

import (
	"cmp"
	"context"
	"errors"

	"github.com/laurelrank/laurel/internal/lane"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// Remove deletes a member's entries, and their likes, and returns from how many rankings. It is complete when it
// returns nil; if it is cut short, it is finished in the background.
func (b Board) Remove(ctx context.Context, member string, scope Scope) (rankings int, err error) {
	return attemptWrite(ctx, b, func(b *board) (removed int, _ error) {
		if err := cmp.Or(checkMember("member", member), b.checkSegment(scope.Segment)); err != nil {
			return 0, err
		}
		args := jobArgs{Board: b.ref(), Member: member, Segment: scope.Segment}
		if scope.Period != "" {
			if b.rules.Rollup {
				return 0, invalid("removing from one period would leave a rollup board's sums wrong; submit the right value for the day instead")
			}
			p, err := b.readable(scope.Period, b.db.now())
			if err != nil {
				return 0, err
			}
			args.Period = p.tables
		}
		if err := b.confirm(ctx); err != nil {
			return 0, err
		}
		err := b.db.jobs.Do(ctx, args.job(removeJob), func(ctx context.Context) (err error) {
			removed, err = b.db.remove(ctx, args)
			return err
		})
		return removed, err
	})
}

func (db *DB) remove(ctx context.Context, args jobArgs) (removed int, err error) {
	err = db.boardAt(args.Board).do(ctx, func(b *board) error {
		r := removal{board: b, member: args.Member, holder: args.name()}
		err := r.run(ctx, cmp.Or(string(args.Period), layout.AllPeriods), args.Segment)
		removed += r.removed
		return err
	})
	return removed, unlessGone(err)
}

// removal is one pass over a member's shard. If it loses its hold midway it fails with errHeld, and must start again.
type removal struct {
	*board
	member  string
	holder  string
	holding bool
	removed int
}

func (r *removal) run(ctx context.Context, prefix, segment string) error {
	// The hold comes before the directory is read, or a submission could slip into a ranking that was not listed.
	if err := r.step(ctx, nil, true); err != nil {
		return err
	}
	var liked []likedEntry
	for tables, err := range store.TablePages(ctx, r.db.store, r.laneOf(r.member).Partition, prefix) {
		if err != nil {
			return err
		}
		if err := r.step(ctx, rankingsAmong(tables, segment), true); err != nil {
			return err
		}
		for _, table := range tables {
			if period, _ := layout.ParsePeriod(table.Name); segment == "" && table == period.Likes().Forward {
				liked = append(liked, likedEntry{period, r.member})
			}
		}
	}
	// A hold lost only now did its work. Starting again would also remove what has been submitted since.
	if err := r.step(ctx, nil, false); err != nil && !errors.Is(err, errHeld) {
		return err
	}
	for _, e := range liked {
		if err := r.clearOrphans(ctx, e); err != nil {
			return err
		}
	}
	return nil
}

// step deletes the member from some rankings, and then renews the hold or gives it up.
func (r *removal) step(ctx context.Context, rankings []store.Table, hold bool) error {
	now, holding := r.db.now(), r.holding
	removed, err := transact(ctx, r.laneOf(r.member).DoOne, r.member, func(tx *lane.Tx) func() (int, error) {
		row, slots := tx.Row(layout.Marks, r.member, 0), r.slots(tx, rankings, r.member)
		return func() (removed int, _ error) {
			mark := decodeMark(row.Content())
			if mark.holder != r.holder && (holding || mark.held(now.UnixMicro())) {
				return 0, errHeld
			}
			for i, s := range slots {
				if s.Exists() && r.isKept(rankings[i]) {
					removed++
				}
				r.fill(s, store.Content{})
			}
			if mark.holder = ""; hold {
				mark.holder, mark.until = r.holder, now.UnixMicro()+holdLife.microseconds()
			}
			row.Set(mark.content())
			return removed, nil
		}
	})
	r.removed, r.holding = r.removed+removed, hold
	return err
}

// isKept reports whether a ranking is one that callers can see, rather than one that awaits deletion.
func (b *board) isKept(ranking store.Table) bool {
	period, _ := layout.ParsePeriod(ranking.Name)
	_, err := b.readable(period.ID(), b.db.now())
	return err == nil
}
