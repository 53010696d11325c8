package laurel

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/lane"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/view"
)

// maxChunkRankings bounds how much of a batch travels in one trip, and so how long it can hold up the store.
const maxChunkRankings = 4096

// Submit applies a score to all of its rankings, or to none. When it returns nil, the score is stored.
func (b Board) Submit(ctx context.Context, s Submission) (Receipt, error) {
	op, err := attemptWrite(ctx, b, func(b *board) (*submitOp, error) {
		op := new(submitOp)
		if err := b.accept(op, &s); err != nil {
			return nil, err
		}
		if !s.SkipRanks {
			op.want = b.style.Want() | store.WantTotal
		}
		if err := op.run(ctx); err != nil || !op.duplicate || op.original == op.periodIDs() {
			return op, err
		}
		// A retry that crossed into another period is answered from the periods of the first try.
		var periods []*period
		for id := range strings.FieldsSeq(op.original) {
			if p, err := b.readable(id, op.now); err == nil {
				periods = append(periods, p)
			}
		}
		b.aim(op, periods)
		op.lookOnly = true
		return op, op.run(ctx)
	})
	if err != nil {
		return Receipt{}, err
	}
	// Outside the attempt, for the score is stored by now and must not be applied again.
	op.board.forgetLikes(ctx, op.evicted)
	receipt, err := op.receipt(ctx)
	return receipt, classified(err)
}

// SubmitBatch applies up to 1,000 submissions in order, and judges each alone. If it fails, some may have been applied.
func (b Board) SubmitBatch(ctx context.Context, scores []Submission) (BatchReceipt, error) {
	receipt := BatchReceipt{Rejected: []Rejection{}}
	var judged [maxPerCall]bool
	judge := func(index int, duplicate bool, err error) {
		switch judged[index] = true; {
		case err != nil:
			refused := asError(err)
			receipt.Rejected = append(receipt.Rejected, Rejection{index, refused.Code, refused.Error()})
		case duplicate:
			receipt.Duplicates++
		default:
			receipt.Accepted++
		}
	}
	err := b.do(ctx, func(b *board) error {
		if len(scores) > maxPerCall {
			return invalid("scores has %d items, and the limit is %d; send several batches", len(scores), maxPerCall)
		}
		ops := make([]submitOp, len(scores))
		var chunk []int
		for i, rankings := 0, 0; i < len(scores); i++ {
			if !judged[i] {
				if err := b.accept(&ops[i], &scores[i]); err != nil {
					judge(i, false, err)
				} else {
					chunk, rankings = append(chunk, i), rankings+len(ops[i].targets)
				}
			}
			if rankings >= maxChunkRankings || i == len(scores)-1 {
				if err := b.runChunk(ctx, ops, chunk, judge); err != nil {
					return err
				}
				chunk, rankings = chunk[:0], 0
			}
		}
		return nil
	})
	if err != nil {
		return BatchReceipt{}, err
	}
	slices.SortFunc(receipt.Rejected, func(a, b Rejection) int { return a.Index - b.Index })
	return receipt, nil
}

func (b *board) accept(op *submitOp, s *Submission) error {
	now := b.db.now()
	err := b.prepare(op, s, now, b.db.stamp(now))
	op.board = b
	return err
}

func (op *submitOp) run(ctx context.Context) error {
	op.reports = make([]report, len(op.targets))
	if err := op.board.laneOf(op.member).DoOne(ctx, op); err != nil {
		return err
	}
	return op.err
}

// runChunk applies the operations at some indexes, on all their shards at once, and has those that ended judged.
func (b *board) runChunk(ctx context.Context, ops []submitOp, chunk []int, judge func(index int, duplicate bool, err error)) error {
	byShard := make([][]lane.Op, b.Shards())
	for _, i := range chunk {
		shard := b.shardOf(ops[i].member)
		if byShard[shard] == nil {
			byShard[shard] = make([]lane.Op, 0, len(chunk)/len(byShard)+1)
		}
		byShard[shard] = append(byShard[shard], &ops[i])
	}
	var shards errgroup.Group
	for shard, its := range byShard {
		if len(its) > 0 {
			shards.Go(func() error {
				if err := b.lanes[shard].Do(ctx, its...); !errors.Is(err, lane.ErrStale) {
					return err
				}
				return nil // its operations are left unfinished
			})
		}
	}
	if err := shards.Wait(); err != nil {
		return err
	}

	var again error
	for _, i := range chunk {
		op := &ops[i]
		switch _, held := errors.AsType[*heldError](op.err); {
		case !op.finished:
			again = lane.ErrStale
		case held:
			again = cmp.Or(again, op.err)
		default:
			judge(i, op.duplicate, op.err)
			b.forgetLikes(ctx, op.evicted)
		}
	}
	return again
}

func (op *submitOp) receipt(ctx context.Context) (Receipt, error) {
	b := op.board
	if op.want != 0 && b.Shards() > 1 {
		var places []placeIn
		for i := range op.reports {
			table := op.targets[i].table
			places = append(places, placeIn{&op.reports[i].before, table}, placeIn{&op.reports[i].after, table})
		}
		if err := b.addOtherShards(ctx, unfenced{b}, op.member, places); err != nil {
			return Receipt{}, err
		}
	}

	receipt := Receipt{Member: op.member, Duplicate: op.duplicate, Results: make([]Result, len(op.targets))}
	for i := range op.reports {
		report, result := &op.reports[i], &receipt.Results[i]
		result.Period, result.Segment = b.shownPeriod(op.targets[i].period, op.now), op.segments[i%len(op.segments)]
		if report.is.State != store.Absent {
			entry, err := b.Codec.Decode(report.is.Value)
			if err != nil {
				return Receipt{}, err
			}
			result.Score = b.format(0, b.shownScore(entry.Columns[0], op.now))
			result.Changed = report.was.State == store.Absent || !b.Codec.SamePlace(report.was.Value, report.is.Value)
		}
		if op.want == 0 {
			continue
		}
		result.Total = &report.after.total
		if report.is.State == store.Listed {
			result.Rank = report.after.rank
		}
		if report.was.State == store.Listed {
			// An earlier submission of the same round may be what listed the member.
			if result.PreviousRank = report.before.rank; result.PreviousRank == 0 {
				result.PreviousRank = report.after.rank
			}
		}
	}
	return receipt, nil
}

// placeIn is a place and the ranking that it is in.
type placeIn struct {
	*place
	table store.Table
}

// addOtherShards turns places within a member's shard into places in the whole rankings.
func (b *board) addOtherShards(ctx context.Context, source view.Source, member string, places []placeIn) error {
	counts := mapped(places, func(p placeIn) store.Query {
		if p.rank == 0 {
			return view.Size(p.table)
		}
		return view.Ranking{Table: p.table, Style: b.style}.Outranking(p.row)
	})
	sums, err := view.Sum(ctx, source, b.shardOf(member), counts)
	for i, sum := range sums {
		places[i].rank += sum.Index
		places[i].total += sum.Total
	}
	return err
}
