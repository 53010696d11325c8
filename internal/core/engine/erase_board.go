package engine

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// trace is a table that has rows of a member.
type trace struct {
	partition store.Partition
	table     store.Table
	kind      *layout.Kind
}

func (t trace) needsRemoval() bool {
	return t.kind.Erasure == layout.WithEntries || t.table == layout.Statuses
}

// eraseFromBoard first looks, by the registry of tables, for what a board holds of a member. Most boards hold
// nothing, and cost two reads.
func (e *Engine) eraseFromBoard(ctx context.Context, board catalog.Listing, member string) error {
	traces, err := e.findTraces(ctx, board, member)
	if err != nil || len(traces) == 0 {
		return err
	}
	if board.Board == nil {
		return e.eraseWithoutRules(ctx, traces, member)
	}
	if slices.ContainsFunc(traces, trace.needsRemoval) {
		if _, err := e.remove(ctx, JobArgs{Board: board.Ref, Member: member, Call: eraseJob}, plan.Removal{}); err != nil {
			return err
		}
		// The removal may itself have left some, and submissions that it waited for may have.
		if traces, err = e.findTraces(ctx, board, member); err != nil {
			return err
		}
	}
	return e.sweepUnlessGone(ctx, board.Ref, func(b *catalog.Board) error {
		for _, t := range traces {
			if err := e.eraseTrace(ctx, b, t, member); err != nil {
				return err
			}
		}
		return nil
	})
}

func (e *Engine) eraseTrace(ctx context.Context, b *catalog.Board, t trace, member string) error {
	switch t.kind.Erasure {
	case layout.DeleteRows, layout.Unlink:
		return e.deleteRows(ctx, t, member)
	case layout.WithLog:
		return e.eraseLog(ctx, b, member)
	case layout.TakeBackLikes:
		return e.takeBackLikes(ctx, b, t, member)
	}
	return nil
}

// eraseWithoutRules deletes a member's rows from a board whose rules cannot be read. No follower can run, so the board
// needs a repair if its rules are ever mended.
func (e *Engine) eraseWithoutRules(ctx context.Context, traces []trace, member string) error {
	for _, t := range traces {
		if t.kind.Erasure == layout.Kept {
			continue
		}
		if err := e.deleteRows(ctx, t, member); err != nil {
			return err
		}
	}
	return nil
}

func (e *Engine) findTraces(ctx context.Context, board catalog.Listing, member string) (traces []trace, _ error) {
	for _, partition := range board.Ref.Partitions() {
		isOwn := board.Board == nil || partition.Shard == board.Board.ShardOf(member)
		for tables, err := range store.TablePages(ctx, e.Store, partition, "") {
			if err != nil {
				return nil, err
			}
			found, err := e.probe(ctx, partition, tables, member, isOwn)
			if err != nil {
				return nil, err
			}
			traces = append(traces, found...)
		}
	}
	return traces, nil
}

// probe asks, in one read, which of a shard's tables have rows of a member that erasure must reach.
func (e *Engine) probe(ctx context.Context, p store.Partition, tables []store.Table, member string, isOwnShard bool) ([]trace, error) {
	var queries []store.Query
	var asked []trace
	for _, table := range tables {
		kind := layout.KindOf(p, table)
		if kind == nil || !kind.NeedsErasing() || kind.Key == layout.NoMember || !isOwnShard && kind.Key != layout.BackwardPair {
			continue
		}
		for _, query := range rowsOf(table, kind, member, 1) {
			queries, asked = append(queries, query), append(asked, trace{p, table, kind})
		}
	}
	if len(queries) == 0 {
		return nil, nil
	}
	results, err := e.Store.Read(ctx, p, queries)
	var traces []trace
	for i, result := range results {
		isOnlyABan := asked[i].table == layout.Statuses && plan.DecodeStatus(result.Row.Content).Removal.Call == ""
		if !isOnlyABan && (result.Row.Exists() || len(result.Rows) > 0) {
			traces = append(traces, asked[i])
		}
	}
	return slices.Compact(traces), err
}

// rowsOf returns the queries that find a member's rows in a table, up to limit for each.
func rowsOf(t store.Table, kind *layout.Kind, member string, limit int) []store.Query {
	get := func(key string) store.Query { return store.Query{Op: store.Get, Table: t, Key: key} }
	pairs := store.Query{Op: store.Range, Table: t, Span: layout.PairsFrom(member, limit)}
	switch {
	case kind.Key == layout.EntryKey: // in either form, so that the board's rules are not needed
		return []store.Query{get(member), get(sortkey.Codec{Ties: sortkey.ByMemberDesc}.Key(member))}
	case kind.Key == layout.DigestKey && t.SortSize == 0:
		return []store.Query{{Op: store.Range, Table: t, Span: store.Prefixed(layout.MemberDigest(member), limit)}}
	case kind.Key == layout.DigestKey:
		return []store.Query{get(layout.MemberDigest(member))}
	case kind.Value == layout.LinkValue:
		return []store.Query{pairs}
	case t.SortSize > 0:
		return []store.Query{get(member)}
	}
	return []store.Query{get(member), pairs}
}

// deleteRows deletes a member's rows from a table, and the other direction of each that is a pair of a relation.
func (e *Engine) deleteRows(ctx context.Context, t trace, member string) error {
	for {
		results, err := e.Store.Read(ctx, t.partition, rowsOf(t.table, t.kind, member, sweepPage))
		if err != nil {
			return err
		}
		var edits []store.Edit
		for _, result := range results {
			for _, row := range append(slices.Clip(result.Rows), result.Row) {
				edits = t.appendDeletion(edits, row)
			}
		}
		if len(edits) == 0 {
			return nil
		}
		if _, err := store.Apply(ctx, e.Store, t.partition, edits...); err != nil {
			return err
		}
	}
}

func (t trace) appendDeletion(edits []store.Edit, row store.Row) []store.Edit {
	if !row.Exists() {
		return edits
	}
	edits = append(edits, store.Replace(t.table, row, store.Content{}))
	if t.kind.Value != layout.LinkValue {
		return edits
	}
	from, to := layout.SplitPair(row.Key)
	return append(edits, store.Delete(layout.RelationFrom(t.table).Backward, layout.Pair(to, from)))
}

func (e *Engine) takeBackLikes(ctx context.Context, b *catalog.Board, t trace, liker string) error {
	prefix, _ := layout.ParsePeriod(t.table.Name)
	p, err := b.Stored(prefix)
	if err != nil {
		return err
	}
	for pairs, err := range store.RangePages(ctx, e.Store, t.partition, t.table, layout.PairsFrom(liker, sweepPage)) {
		if err != nil {
			return err
		}
		var likes errgroup.Group // at once, so that they share a trip to the store
		for _, member := range layout.Targets(pairs) {
			likes.Go(func() error {
				_, err := e.like(ctx, b, plan.LikedEntry{Period: p, Member: member}, liker, false)
				return err
			})
		}
		if err := likes.Wait(); err != nil {
			return err
		}
	}
	return nil
}
