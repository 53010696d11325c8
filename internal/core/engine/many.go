package engine

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// receiptsAtOnce is how many of a board's receipts may be reading the store.
const receiptsAtOnce = 32

// boardPart is the submissions of one call that are for one board.
type boardPart struct {
	board    string
	indexes  []int // in the call, ascending
	rankings int   // that they count in, together
}

// SubmitMany applies submissions to several boards, or none of them if any is invalid. The boards are written at
// once, and each takes its own in order.
func (e *Engine) SubmitMany(ctx context.Context, scores []laureltype.BoardSubmission) ([]laureltype.BoardReceipt, error) {
	if err := cmp.Or(e.Catalog.CheckWritable(), input.Length("scores", len(scores), input.MaxPerCall)); err != nil {
		return nil, err
	}
	parts, err := e.groupByBoard(ctx, scores)
	if err != nil {
		return nil, fault.Public(err)
	}

	receipts := make([]laureltype.BoardReceipt, len(scores))
	room := semaphore.NewWeighted(maxChunkRankings) // no more travels at a time than of a batch for one board
	var boards errgroup.Group
	for _, part := range parts {
		boards.Go(func() error {
			size := int64(min(part.rankings, maxChunkRankings))
			if err := room.Acquire(ctx, size); err != nil {
				return err
			}
			defer room.Release(size)
			return e.submitPart(ctx, part, scores, receipts)
		})
	}
	if err := boards.Wait(); err != nil {
		return nil, fault.Public(err)
	}
	return receipts, nil
}

// groupByBoard checks each submission against the rules of its board, and groups them by board.
func (e *Engine) groupByBoard(ctx context.Context, scores []laureltype.BoardSubmission) (parts []*boardPart, _ error) {
	byBoard := map[string]*boardPart{}
	now := e.clock.now()
	var valid rules.Submission
	for i := range scores {
		sent := &scores[i]
		b, err := e.Catalog.Recent(ctx, sent.Board)
		if err == nil {
			err = b.Validate(&valid, &sent.Submission, now, now.UnixMicro())
		} else if catalog.UnlessGone(err) == nil {
			err = fault.In("board", laureltype.ErrBoardNotFound, "%v", err)
		}
		if err != nil {
			return nil, fault.Within(input.Item("scores", i), err)
		}
		part := byBoard[sent.Board]
		if part == nil {
			part = &boardPart{board: sent.Board}
			byBoard[sent.Board], parts = part, append(parts, part)
		}
		part.indexes = append(part.indexes, i)
		part.rankings += len(valid.Periods) * len(valid.Segments)
	}
	return parts, nil
}

// submitPart applies one board's submissions, and fills in their receipts. They share rounds, so their ranks reflect
// one another, as those of concurrent submissions do.
func (e *Engine) submitPart(ctx context.Context, part *boardPart, scores []laureltype.BoardSubmission, receipts []laureltype.BoardReceipt) error {
	all := &batch{wantsRanks: true}
	all.scores = lists.Map(part.indexes, func(i int) laureltype.Submission { return scores[i].Submission })
	receipting, reading := errgroup.WithContext(ctx)
	receipting.SetLimit(receiptsAtOnce)
	var failure error
	all.onEnd = func(index int, op *submitOp, refusal error) {
		receipt := &receipts[part.indexes[index]]
		receipt.Board, receipt.Member = part.board, all.scores[index].Member
		fill := func() (err error) {
			receipt.Receipt, err = op.receipt(reading)
			return err
		}
		switch {
		case refusal != nil:
			refused := fault.Of(refusal)
			receipt.Error = &laureltype.Refusal{Code: refused.Code, Detail: refused.Detail}
		case op.receiptReadsStore():
			receipting.Go(fill) // concurrent reads share their trips
		case failure == nil:
			failure = fill()
		}
	}
	err := e.runBatch(ctx, part.board, all)
	failure = cmp.Or(failure, receipting.Wait())
	if err == nil || catalog.UnlessGone(err) != nil {
		return cmp.Or(err, failure)
	}
	for index, ended := range all.ended { // the board has been deleted since the check, and others may have been written
		if !ended {
			all.end(index, nil, err)
		}
	}
	return failure
}

// receiptReadsStore reports whether the receipt may need more than the submission's round has found.
func (op *submitOp) receiptReadsStore() bool {
	return op.Passed > 0 || op.wantsRanks && (op.board.Shards() > 1 || op.board.TiersNeedParts())
}
