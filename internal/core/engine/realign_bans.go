package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// A ban is copied twice: from the catalog into the member's status, if it is from every board, and from the status into
// each of their entries. Both are first compared in bulk, which yields suspects, and each suspect is then looked at anew.

func (a *Alignment) checkGlobalBans(ctx context.Context, b *catalog.Board, report func(string)) error {
	return a.eachSuspectStatus(ctx, b, func(member string) error {
		isWrong, err := a.staysWrong(ctx, b, member, func() (bool, error) {
			ban, err := store.GetRow(ctx, a.engine.Store, layout.Catalog, layout.GlobalBans, member)
			if err != nil {
				return false, err
			}
			status, err := store.GetRow(ctx, a.engine.Store, b.LaneOf(member).Partition, layout.Statuses, member)
			return plan.DecodeStatus(status.Content).BannedEverywhere != ban.Exists(), err
		})
		if isWrong {
			report(fmt.Sprintf("it disagrees with the bans from every board about %s", fault.Quote(member)))
		}
		return err
	})
}

func (a *Alignment) realignGlobalBans(ctx context.Context, b *catalog.Board) error {
	e := a.engine
	return a.eachSuspectStatus(ctx, b, func(member string) error {
		return e.copyGlobalBan(ctx, member, func(banned bool) error { return e.setGlobalBanOn(ctx, b.Ref(), member, banned) })
	})
}

// eachSuspectStatus visits the members whose status seems to disagree with the catalog.
func (a *Alignment) eachSuspectStatus(ctx context.Context, b *catalog.Board, visit func(member string) error) error {
	if err := a.loadGlobalBans(ctx); err != nil {
		return err
	}
	suspects := maps.Clone(a.banned) // until their copy is found
	for shard := range b.Shards() {
		fence, err := store.ReadOne(ctx, a.engine.Store, b.Partition(shard), catalog.FenceQuery)
		if err != nil || !fence.Row.Exists() {
			return err // the board takes its copies with its first fences
		}
		statuses, err := readStatuses(ctx, b, shard)
		if err != nil {
			return err
		}
		for member, status := range statuses {
			suspects[member] = status.BannedEverywhere != a.banned[member]
		}
	}
	maps.DeleteFunc(suspects, func(_ string, isSuspect bool) bool { return !isSuspect })
	return lists.Each(slices.Sorted(maps.Keys(suspects)), visit)
}

func (a *Alignment) loadGlobalBans(ctx context.Context) error {
	if a.banned != nil {
		return nil
	}
	banned := map[string]bool{}
	for members, err := range a.engine.Catalog.GlobalBans(ctx) {
		if err != nil {
			return err
		}
		for _, member := range members {
			banned[member] = true
		}
	}
	a.banned = banned
	return nil
}

func readStatuses(ctx context.Context, b *catalog.Board, shard int) (map[string]plan.Status, error) {
	statuses := map[string]plan.Status{}
	for rows, err := range store.RowPages(ctx, b.Catalog.Store, b.Partition(shard), layout.Statuses) {
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			statuses[row.Key] = plan.DecodeStatus(row.Content)
		}
	}
	return statuses, nil
}

func (a *Alignment) checkHiding(ctx context.Context, b *catalog.Board, report func(string)) error {
	return eachSuspectEntry(ctx, b, func(r rules.Ranking, member string) error {
		isWrong, err := a.staysWrong(ctx, b, member, func() (bool, error) {
			return lane.Inspect(ctx, a.engine.Store, b.LaneOf(member).Partition, func(tx *lane.Tx) (bool, error) {
				w := &plan.Writer{Planner: b.Planner, Rows: tx, Now: b.Catalog.Now()}
				was := w.Row(r, member).State
				_ = w.FollowBan(member, []rules.Ranking{r}) // the entry is set first, and only a follower can fail
				return w.Row(r, member).State != was, nil
			})
		})
		if isWrong {
			report(fmt.Sprintf("an entry of %s in period %s does not follow whether they are banned", fault.Quote(member), fault.Quote(r.Period.ID)))
		}
		return err
	})
}

func (a *Alignment) realignHiding(ctx context.Context, b *catalog.Board) error {
	return eachSuspectEntry(ctx, b, func(r rules.Ranking, member string) error {
		return a.engine.apply(ctx, b, member, func(w *plan.Writer) error { return w.FollowBan(member, []rules.Ranking{r}) })
	})
}

// eachSuspectEntry visits the entries that seem to be listed although their member is banned, or the other way round.
func eachSuspectEntry(ctx context.Context, b *catalog.Board, visit func(r rules.Ranking, member string) error) error {
	for shard := range b.Shards() {
		statuses, err := readStatuses(ctx, b, shard)
		if err != nil {
			return err
		}
		err = eachRow(ctx, b, shard, layout.AllPeriods, everyRanking, func(r rules.Ranking, rows []store.Row) error {
			return lists.Each(rows, func(row store.Row) error {
				member := b.Codec.Member(row.Key)
				if row.Content == b.RowFor(statuses[member], row.Value) {
					return nil
				}
				return visit(r, member)
			})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// looks is how often a ban must be found wrong, with no job at work on it in between. Fewer could each fall within
// another of a quick run of bans and pardons.
const looks = 4

// staysWrong tells a ban that is out of line from one that is being set or lifted, or whose board is being deleted.
func (a *Alignment) staysWrong(ctx context.Context, b *catalog.Board, member string, isWrong func() (bool, error)) (bool, error) {
	for range looks {
		if wrong, err := isWrong(); err != nil || !wrong {
			return false, err
		}
		isChanging, err := a.isAtWork(ctx, func(args JobArgs) bool { return args.Member == member }, banJob, globalBanJob)
		if err != nil || isChanging {
			return false, err
		}
	}
	err := b.Confirm(ctx)
	return err == nil, err
}
