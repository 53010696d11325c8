package engine

import (
	"context"
	"errors"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// PutMatch enters a match, or replaces the one with its id.
func (e *Engine) PutMatch(ctx context.Context, board, id string, sent *laureltype.Match) (none laureltype.MatchReceipt, _ error) {
	op, err := e.changeMatch(ctx, board, func(b *catalog.Board, now time.Time) (c plan.MatchChange, err error) {
		c.ID = id
		c.Sent, err = b.ValidateMatch(id, sent, now)
		return c, err
	})
	if err != nil {
		return none, err
	}
	receipt, err := op.receipt(ctx)
	return receipt, fault.Public(err)
}

// DeleteMatch takes a match back.
func (e *Engine) DeleteMatch(ctx context.Context, board, id string) error {
	_, err := e.changeMatch(store.Freeing(ctx), board, func(b *catalog.Board, _ time.Time) (plan.MatchChange, error) {
		return plan.MatchChange{ID: id}, b.CheckMatchID(id)
	})
	return err
}

// changeMatch first tries a change as one write, which is all that a new match takes, and then as a task.
func (e *Engine) changeMatch(ctx context.Context, board string, validate func(*catalog.Board, time.Time) (plan.MatchChange, error)) (*matchOp, error) {
	var op *matchOp
	try := func(ctx context.Context, b *catalog.Board, call string) (err error) {
		op = &matchOp{board: b, now: e.clock.now()}
		if op.MatchChange, err = validate(b, op.now); err != nil {
			return err
		}
		op.Call = call
		if err := b.Lanes[0].Do(ctx, op); err != nil {
			return err
		}
		return op.refusal
	}
	err := e.write(ctx, e.Catalog.Handle(board), func(b *catalog.Board) error { return try(ctx, b, "") })
	if errors.Is(err, plan.ErrNeedsTask) {
		err = e.doTask(ctx, op.board.Ref(), nil, try)
	}
	return op, err
}

// matchOp is a change to a match on its way through the lane.
type matchOp struct {
	plan.MatchChange
	board *catalog.Board
	now   time.Time

	refusal       error
	shown         rules.Ranking // that the receipt is about
	members       []string
	before, after []store.Result // by member, as the whole round found and left their entries
}

// Group implements [lane.Op]. All matches use the head, and so are one group.
func (op *matchOp) Group() string { return "" }

// Apply implements [lane.Op].
func (op *matchOp) Apply(tx *lane.Tx) error {
	b := op.board
	w := plan.Writer{Planner: b.Planner, Rows: tx, Now: op.now}
	if err := w.ChangeMatch(&op.MatchChange); err != nil || op.Match == nil {
		return err
	}
	op.shown, op.members = b.Ranking(b.PeriodsOf(op.Match)[0], ""), op.members[:0]
	for member := range op.Match.Members() {
		if !match.IsAlias(member) {
			op.members = append(op.members, member)
			tx.Place(op.shown.Table, b.Codec.Key(member), b.Style.Want())
		}
	}
	return nil
}

// Finish implements [lane.Op].
func (op *matchOp) Finish(tx *lane.Tx, refusal error) {
	if op.refusal = refusal; refusal != nil {
		return
	}
	for _, member := range op.members {
		before, after := tx.Places(op.shown.Table, op.board.Codec.Key(member))
		op.before, op.after = append(op.before, *before), append(op.after, *after)
	}
}

func (op *matchOp) receipt(ctx context.Context) (receipt laureltype.MatchReceipt, err error) {
	b := op.board
	if op.Task.Call != "" { // the entries were changed after the round
		if op.after, err = op.readEntries(ctx); err != nil {
			return receipt, err
		}
	}
	receipt = laureltype.MatchReceipt{ID: op.ID, At: time.UnixMicro(op.Match.At).UTC(), Period: b.ShowPeriod(op.shown.Period, op.now)}
	receipt.Results = make([]laureltype.MatchStanding, len(op.members))
	for i, member := range op.members {
		shown := &receipt.Results[i]
		shown.Member = member
		if shown.Score, shown.Rank, err = op.standingIn(&op.after[i]); err != nil {
			return receipt, err
		}
		if shown.PreviousScore, shown.PreviousRank, err = op.standingIn(&op.before[i]); err != nil {
			return receipt, err
		}
	}
	return receipt, nil
}

func (op *matchOp) readEntries(ctx context.Context) ([]store.Result, error) {
	b := op.board
	return b.Unfenced().Read(ctx, 0, lists.Map(op.members, func(member string) store.Query {
		return store.Query{Op: store.Get, Table: op.shown.Table, Key: b.Codec.Key(member), Want: b.Style.Want()}
	}))
}

func (op *matchOp) standingIn(found *store.Result) (score laureltype.Number, rank int, _ error) {
	if !found.Row.Exists() {
		return score, 0, nil
	}
	b := op.board
	entry, err := b.Codec.Decode(found.Row.Value)
	return b.Number(0, entry.Columns[0]), b.Style.PlaceIn(op.shown.Table, found).Rank, err
}
