package engine

import (
	"cmp"
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/logitem"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// Submit applies a score to all of its rankings, or to none.
func (e *Engine) Submit(ctx context.Context, board string, sent *laureltype.Submission) (laureltype.Receipt, error) {
	op, err := writingBesideClear(ctx, e, e.Catalog.Handle(board), func(b *catalog.Board) (*submitOp, error) {
		if err := e.awaitWindows(ctx, b); err != nil {
			return nil, err
		}
		op := &submitOp{wantsRanks: !sent.SkipRanks}
		if err := e.validate(b, op, sent); err != nil {
			return nil, err
		}
		if err := checkNotClearing(b, op.Periods...); err != nil {
			return nil, err
		}
		if err := b.LaneOf(sent.Member).Do(ctx, op); err != nil {
			return nil, err
		}
		return op, op.refusal
	})
	if err != nil {
		return laureltype.Receipt{}, err
	}
	// The score is stored by now, so what follows must not make it run again.
	e.clearLikers(ctx, op.board, op.writer.Unliked)
	receipt, err := op.receipt(ctx)
	return receipt, fault.Public(err)
}

// submitOp is a valid submission on its way through a lane.
type submitOp struct {
	plan.Submit
	board      *catalog.Board
	writer     plan.Writer
	wantsRanks bool

	finished bool
	refusal  error
	places   []ranking.Place // for each result, before and then after, as the whole round found and left the entry
}

func (e *Engine) validate(b *catalog.Board, op *submitOp, sent *laureltype.Submission) error {
	now := e.clock.now()
	op.board, op.writer.Now = b, now
	return b.Validate(&op.Submission, sent, now, e.clock.defaultAt(now))
}

// Group implements [lane.Op].
func (op *submitOp) Group() string { return op.Member }

// Apply implements [lane.Op].
func (op *submitOp) Apply(tx *lane.Tx) error {
	b := op.board
	op.writer = plan.Writer{Planner: b.Planner, Rows: tx, Now: op.writer.Now}
	if err := op.writer.Submit(&op.Submit); err != nil || !op.wantsRanks {
		return err
	}
	key := b.Codec.Key(op.Member)
	for i := range op.Results {
		tx.Place(op.Results[i].Table, key, b.Style.Want()|store.WantTotal)
	}
	return nil
}

// Finish implements [lane.Op].
func (op *submitOp) Finish(tx *lane.Tx, refusal error) {
	op.finished, op.refusal = true, refusal
	if refusal != nil || !op.wantsRanks {
		return
	}
	b := op.board
	key := b.Codec.Key(op.Member)
	op.places = make([]ranking.Place, 0, 2*len(op.Results))
	for i := range op.Results {
		table := op.Results[i].Table
		before, after := tx.Places(table, key)
		op.places = append(op.places, b.Style.PlaceIn(table, before), b.Style.PlaceIn(table, after))
	}
}

func (op *submitOp) receipt(ctx context.Context) (laureltype.Receipt, error) {
	b, now := op.board, op.writer.Now
	if err := b.Style.AddOtherShards(ctx, b.Unfenced(), b.ShardOf(op.Member), op.places); err != nil {
		return laureltype.Receipt{}, err
	}
	receipt := laureltype.Receipt{Member: op.Member, Duplicate: op.Duplicate, AttemptsLeft: op.AttemptsLeft}
	receipt.Results = make([]laureltype.Result, len(op.Results))
	if op.Serial != 0 {
		receipt.Ref = logitem.Ref(op.Member, op.Serial)
	}
	for i := range op.Results {
		done, shown := &op.Results[i], &receipt.Results[i]
		shown.Period, shown.Segment, shown.Changed = b.ShowPeriod(done.Period, now), done.Segment, done.Changed(b.Codec)
		score, number, scoreErr := op.scoreIn(done.Is)
		_, previous, previousErr := op.scoreIn(done.Was)
		if err := cmp.Or(scoreErr, previousErr); err != nil {
			return laureltype.Receipt{}, err
		}
		shown.Score, shown.PreviousScore = number, previous
		if op.wantsRanks && done.Period.IsReady() {
			showRanks(shown, done, &op.places[2*i], &op.places[2*i+1])
		}
		if shown.Rank != 0 {
			var err error
			if shown.Tier, err = op.tierIn(ctx, done, shown, score); err != nil {
				return laureltype.Receipt{}, err
			}
		}
	}
	return receipt, op.addPassed(ctx, receipt.Results)
}

// tierIn names the tier of a result that has a rank.
func (op *submitOp) tierIn(ctx context.Context, done *plan.Result, shown *laureltype.Result, score int64) (string, error) {
	b := op.board
	if done.Segment == "" && b.TiersNeedParts() {
		totals := ranking.Ranking{Source: b.Unfenced(), Table: done.Table, Style: b.Style}
		most, err := totals.MostParts(ctx, b.Codec)
		if err != nil || !most.Includes(done.Is) {
			return b.TierByPlace(shown.Rank, *shown.Total), err
		}
	}
	return b.TierOf(shown.Rank, *shown.Total, score), nil
}

// scoreIn returns a row's score, as stored and as shown. An absent row shows none.
func (op *submitOp) scoreIn(row store.Content) (score int64, shown laureltype.Number, _ error) {
	if !row.Exists() {
		return 0, shown, nil
	}
	entry, err := op.board.Codec.Decode(row.Value)
	if err != nil {
		return 0, shown, err
	}
	score = op.board.ScoreNow(&entry, op.writer.Now)
	return score, op.board.Number(0, score), nil
}

func showRanks(shown *laureltype.Result, done *plan.Result, before, after *ranking.Place) {
	shown.Total = &after.Total
	if done.Is.State == store.Listed {
		shown.Rank = after.Rank
	}
	if done.Was.State != store.Listed {
		return
	}
	shown.PreviousRank = before.Rank
	if before.Rank == 0 { // an earlier submission of the same round listed the member
		shown.PreviousRank = after.Rank
	}
}
