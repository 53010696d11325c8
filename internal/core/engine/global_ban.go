package engine

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// A global ban is a row of the catalog, which is copied into the member's status on every board. A submission reads
// that status anyway, so it pays nothing more. A board that is made later takes its copies before its first write.

const (
	maxGlobalBans = 100_000 // bounds what a new board has to copy
	tablesAtFirst = 16      // of a shard, that are looked at before its sweep
)

// BanEverywhere bans a member from every board.
func (e *Engine) BanEverywhere(ctx context.Context, member string, terms laureltype.BanTerms) error {
	stored, termsErr := e.checkTerms(terms)
	if err := cmp.Or(e.Catalog.CheckWritable(), input.Member("member", member), termsErr); err != nil {
		return err
	}
	if err := e.checkRoomForBan(ctx, member); err != nil {
		return fault.Public(err)
	}
	edits := []store.Edit{store.Put(layout.GlobalBans, member, string(stored))}
	if !terms.Until.IsZero() {
		edits = append(edits, e.awaitEnd(catalog.Ref{}, member))
	}
	ctx, deed := banDeed(ctx, "", member, terms)
	return fault.Public(e.changeGlobalBan(ctx, deed, edits...))
}

// UnbanEverywhere lifts a member's ban from every board.
func (e *Engine) UnbanEverywhere(ctx context.Context, member string) error {
	if err := cmp.Or(e.Catalog.CheckWritable(), input.Member("member", member)); err != nil {
		return err
	}
	ban, err := store.GetRow(ctx, e.Store, layout.Catalog, layout.GlobalBans, member)
	if err != nil {
		return fault.Public(err)
	}
	deed, err := e.unbanDeed(ctx, "", member, plan.Terms(ban.Value))
	if err != nil {
		return fault.Public(err)
	}
	return fault.Public(e.changeGlobalBan(ctx, deed, store.Delete(layout.GlobalBans, member)))
}

// changeGlobalBan edits the catalog, together with a job that has every board follow it.
func (e *Engine) changeGlobalBan(ctx context.Context, deed audit.Deed, edits ...store.Edit) error {
	job := JobArgs{Member: deed.Member, Call: rand.Text()}.Job(globalBanJob)
	spread := func(ctx context.Context) error { return e.spreadGlobalBan(ctx, deed.Member) }
	return e.Jobs.Do(ctx, job, spread, e.Audit.Edits(ctx, deed, edits...)...)
}

func (e *Engine) checkRoomForBan(ctx context.Context, member string) error {
	query := store.Query{Op: store.Get, Table: layout.GlobalBans, Key: member, Want: store.WantTotal}
	bans, err := store.ReadOne(ctx, e.Store, layout.Catalog, query)
	if err != nil || bans.Row.Exists() || bans.Total < maxGlobalBans {
		return err
	}
	return fault.Invalid("member", "%d members are banned from every board, which is the limit; lift a ban first, or ban from one board", bans.Total)
}

// spreadGlobalBan has every board follow what the catalog says of a member.
func (e *Engine) spreadGlobalBan(ctx context.Context, member string) error {
	return e.copyGlobalBan(ctx, member, func(banned bool) error {
		return e.Catalog.Each(ctx, func(board catalog.Listing) error {
			if board.Board == nil {
				return nil // it takes no write and shows no entry
			}
			return e.setGlobalBanOn(ctx, board.Ref, member, banned)
		})
	})
}

// copyGlobalBan calls write with what the catalog says of a member's ban, and repeats that until the catalog has not
// changed meanwhile. So when a ban and an unban race, the board ends up as the catalog says.
func (e *Engine) copyGlobalBan(ctx context.Context, member string, write func(banned bool) error) error {
	var written *store.Row
	for {
		ban, err := store.GetRow(ctx, e.Store, layout.Catalog, layout.GlobalBans, member)
		if err != nil || written != nil && *written == ban {
			return err
		}
		if err := write(ban.Exists()); err != nil {
			return err
		}
		written = &ban
	}
}

// setGlobalBanOn changes the running rankings in the same write as the status. On most boards that leaves nothing to
// sweep, and halves what a ban from thousands of them costs the store.
func (e *Engine) setGlobalBanOn(ctx context.Context, board catalog.Ref, member string, banned bool) error {
	return e.sweepUnlessGone(ctx, board, func(b *catalog.Board) error {
		running, err := someRunningRankings(ctx, b, b.ShardOf(member))
		if err != nil {
			return err
		}
		err = e.apply(ctx, b, member, func(w *plan.Writer) error {
			w.SetGlobalBan(member, banned)
			return w.FollowBan(member, running)
		})
		if err != nil {
			return err
		}
		return e.sweepBan(ctx, b, member, func(r rules.Ranking) bool {
			return !slices.ContainsFunc(running, func(done rules.Ranking) bool { return done.Table == r.Table })
		})
	})
}

// someRunningRankings leaves out past ones, which may have to be loaded from disk while the lane waits.
func someRunningRankings(ctx context.Context, b *catalog.Board, shard int) ([]rules.Ranking, error) {
	tables, err := b.Catalog.Store.Tables(ctx, b.Partition(shard), store.Prefixed(layout.AllPeriods, tablesAtFirst))
	if err != nil {
		return nil, err
	}
	rankings, err := b.RankingsAmong(tables)
	now := b.Catalog.Now()
	return slices.DeleteFunc(rankings, func(r rules.Ranking) bool { return !r.Period.End.IsZero() && !r.Period.End.After(now) }), err
}
