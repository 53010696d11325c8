package engine

import (
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// membersPerStep keeps a step of work on a whole ranking from holding up the submissions behind it.
const membersPerStep = 250

// EachEntry hands visit, some at a time, the members of each ranking under a prefix that covers accepts. A member who
// is there throughout is visited at least once, banned or not.
func EachEntry(
	ctx context.Context, b *catalog.Board, prefix string, covers func(rules.Ranking) bool,
	visit func(shard int, r rules.Ranking, members []string) error,
) error {
	for shard := range b.Shards() {
		err := eachRow(ctx, b, shard, prefix, covers, func(r rules.Ranking, rows []store.Row) error {
			return visit(shard, r, lists.Map(rows, func(row store.Row) string { return b.Codec.Member(row.Key) }))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// eachRow is [EachEntry] for the rows of one shard.
func eachRow(
	ctx context.Context, b *catalog.Board, shard int, prefix string, covers func(rules.Ranking) bool,
	visit func(r rules.Ranking, rows []store.Row) error,
) error {
	for rankings, err := range b.RankingPages(ctx, shard, prefix) {
		if err != nil {
			return err
		}
		for _, r := range slices.DeleteFunc(rankings, func(r rules.Ranking) bool { return !covers(r) }) {
			if err := eachRowOf(ctx, b, shard, r, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

func eachRowOf(ctx context.Context, b *catalog.Board, shard int, r rules.Ranking, visit func(rules.Ranking, []store.Row) error) error {
	for rows, err := range store.RowPages(ctx, b.Catalog.Store, b.Partition(shard), r.Table) {
		if err != nil {
			return err
		}
		for step := range slices.Chunk(rows, membersPerStep) {
			if err := visit(r, step); err != nil {
				return err
			}
		}
	}
	return nil
}

// ApplyToEach runs a plan for each of some members of a shard, in one trip if it can. Each is a change of its own.
// If any is refused, the others are applied all the same, and the first refusal is returned.
func (e *Engine) ApplyToEach(ctx context.Context, b *catalog.Board, shard int, members []string, decide func(w *plan.Writer, member string) error) error {
	plans := make([]memberOp, len(members))
	ops := make([]lane.Op, len(members))
	for i, member := range members {
		plans[i] = memberOp{board: b, member: member, decide: decide}
		ops[i] = &plans[i]
	}
	if err := b.Lanes[shard].Do(ctx, ops...); err != nil {
		return err
	}
	var refusal error
	for i := range slices.Backward(plans) {
		if plans[i].refusal != nil {
			refusal = plans[i].refusal
		} else {
			e.clearLikers(ctx, b, plans[i].unliked)
		}
	}
	return refusal
}

// memberOp is one member's plan on its way through a lane.
type memberOp struct {
	board   *catalog.Board
	member  string
	decide  func(w *plan.Writer, member string) error
	unliked []plan.LikedEntry
	refusal error
}

// Group implements [lane.Op].
func (op *memberOp) Group() string { return op.member }

// Apply implements [lane.Op].
func (op *memberOp) Apply(tx *lane.Tx) error {
	w := &plan.Writer{Planner: op.board.Planner, Rows: tx, Now: op.board.Catalog.Now()}
	err := op.decide(w, op.member)
	op.unliked = w.Unliked
	return err
}

// Finish implements [lane.Op].
func (op *memberOp) Finish(_ *lane.Tx, refusal error) { op.refusal = refusal }
