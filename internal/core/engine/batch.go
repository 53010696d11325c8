package engine

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// maxChunkRankings bounds how much of a batch is sent in one write, and so how long it can hold up the store.
const maxChunkRankings = 4096

// batch is many submissions to one board. When some must be tried again, those that have ended are not.
type batch struct {
	scores     []laureltype.Submission
	wantsRanks bool                    // for those that do not skip them
	imported   *laureltype.ImportBatch // if they are the rows of an import
	ended      []bool

	// onEnd is called once for each submission. With a refusal, op must not be used.
	onEnd func(index int, op *submitOp, refusal error)
}

// SubmitBatch applies submissions in order, and accepts or refuses each by itself.
func (e *Engine) SubmitBatch(ctx context.Context, board string, scores []laureltype.Submission) (laureltype.BatchReceipt, error) {
	receipt := laureltype.BatchReceipt{Rejected: []laureltype.Rejection{}}
	count := func(index int, op *submitOp, refusal error) { countInBatch(&receipt, index, op, refusal) }
	if err := e.runBatch(ctx, board, &batch{scores: scores, onEnd: count}); err != nil {
		return laureltype.BatchReceipt{}, err
	}
	sortRejections(receipt.Rejected)
	return receipt, nil
}

func countInBatch(receipt *laureltype.BatchReceipt, index int, op *submitOp, refusal error) {
	switch {
	case refusal != nil:
		refused := fault.Of(refusal)
		receipt.Rejected = append(receipt.Rejected, laureltype.Rejection{Index: index, Code: refused.Code, Detail: refused.Error()})
	case op.Duplicate:
		receipt.Duplicates++
	default:
		receipt.Accepted++
		if !op.changedAny() {
			receipt.Unchanged++
		}
	}
}

func sortRejections(rejected []laureltype.Rejection) {
	slices.SortFunc(rejected, func(a, b laureltype.Rejection) int { return a.Index - b.Index })
}

func (op *submitOp) changedAny() bool {
	return slices.ContainsFunc(op.Results, func(r plan.Result) bool { return r.Changed(op.board.Codec) })
}

func (e *Engine) runBatch(ctx context.Context, board string, all *batch) error {
	all.ended = make([]bool, len(all.scores))
	return e.writeBesideClear(ctx, e.Catalog.Handle(board), func(b *catalog.Board) error {
		if len(all.scores) > input.MaxPerCall {
			return fault.Invalid("scores", "scores has %d items, and the limit is %d; send several batches", len(all.scores), input.MaxPerCall)
		}
		if err := e.awaitWindows(ctx, b); err != nil {
			return err
		}
		ops := make([]submitOp, len(all.scores))
		var chunk []int
		rankings := 0
		for i := range all.scores {
			if all.ended[i] {
				continue
			}
			ops[i].wantsRanks = all.wantsRanks && !all.scores[i].SkipRanks
			if err := e.validate(b, &ops[i], &all.scores[i]); err != nil {
				all.end(i, &ops[i], err)
				continue
			}
			if err := checkNotClearing(b, ops[i].Periods...); err != nil {
				return err
			}
			chunk = append(chunk, i)
			rankings += len(ops[i].Periods) * len(ops[i].Segments)
			if rankings >= maxChunkRankings {
				if err := e.runChunk(ctx, b, all, ops, chunk); err != nil {
					return err
				}
				chunk, rankings = chunk[:0], 0
			}
		}
		return e.runChunk(ctx, b, all, ops, chunk)
	})
}

func (b *batch) end(index int, op *submitOp, refusal error) {
	b.ended[index] = true
	b.onEnd(index, op, refusal)
}

// runChunk applies the operations at some indexes, on all their shards at once. If any has not ended, it returns why.
func (e *Engine) runChunk(ctx context.Context, b *catalog.Board, all *batch, ops []submitOp, chunk []int) error {
	byShard := make([][]lane.Op, b.Shards())
	for _, i := range chunk {
		shard := b.ShardOf(ops[i].Member)
		if byShard[shard] == nil {
			byShard[shard] = make([]lane.Op, 0, len(chunk)/len(byShard)+1)
		}
		byShard[shard] = append(byShard[shard], importedIf(&ops[i], all.imported))
	}
	if err := runOnShards(ctx, b, byShard); err != nil {
		return err
	}

	var stale error
	var awaited []rules.Work
	for _, i := range chunk {
		op := &ops[i]
		wait, mustWait := errors.AsType[*rules.WaitError](op.refusal)
		switch {
		case mustWait:
			awaited = append(awaited, wait.For...)
		case !op.finished:
			stale = lane.ErrStale
		default:
			all.end(i, op, op.refusal)
			e.clearLikers(ctx, b, op.writer.Unliked)
		}
	}
	if len(awaited) > 0 {
		return rules.WaitFor(awaited...)
	}
	return stale
}

// runOnShards leaves the operations of a shard unfinished if the board's rules have changed.
func runOnShards(ctx context.Context, b *catalog.Board, byShard [][]lane.Op) error {
	var shards errgroup.Group
	for shard, ops := range byShard {
		if len(ops) == 0 {
			continue
		}
		shards.Go(func() error {
			if err := b.Lanes[shard].Do(ctx, ops...); !errors.Is(err, lane.ErrStale) {
				return err
			}
			return nil
		})
	}
	return shards.Wait()
}
