package engine

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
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
		change := op.MatchChange
		err = e.doTask(ctx, op.board.Ref(), nil, func(ctx context.Context, b *catalog.Board, call string) error {
			return e.auditMatch(ctx, b, change, func() error { return try(ctx, b, call) })
		})
	}
	return op, err
}

// auditMatch has the audit list a change to a stored match. A new match that is merely late is a submission.
func (e *Engine) auditMatch(ctx context.Context, b *catalog.Board, c plan.MatchChange, act func() error) error {
	deed := audit.Deed{Action: audit.DeleteMatch, Board: b.ID, Detail: audit.Facts("match", c.ID)}
	if c.Sent != nil {
		stored, err := store.GetRow(ctx, e.Store, b.Partition(0), layout.Matches, c.ID)
		if err != nil {
			return err
		}
		if !stored.Exists() {
			return act()
		}
		deed.Action = audit.AmendMatch
	}
	return e.Audit.Around(ctx, deed, isRefusal, act)
}

// matchOp is a change to a match on its way through the lane.
type matchOp struct {
	plan.MatchChange
	board *catalog.Board
	now   time.Time

	refusal       error
	before, after []ranking.Place // by member, as the whole round found and left their entries
}

// Group implements [lane.Op]. All matches use the head, and so are one group.
func (op *matchOp) Group() string { return "" }

// Apply implements [lane.Op].
func (op *matchOp) Apply(tx *lane.Tx) error {
	b := op.board
	w := plan.Writer{Planner: b.Planner, Rows: tx, Now: op.now}
	if err := w.ChangeMatch(&op.MatchChange); err != nil {
		return err
	}
	for i, member := range op.Members {
		tx.Place(op.Results[i].Table, b.Codec.Key(member), b.Style.Want())
	}
	return nil
}

// Finish implements [lane.Op].
func (op *matchOp) Finish(tx *lane.Tx, refusal error) {
	if op.refusal = refusal; refusal != nil {
		return
	}
	b := op.board
	for i, member := range op.Members {
		table := op.Results[i].Table
		before, after := tx.Places(table, b.Codec.Key(member))
		op.before, op.after = append(op.before, b.Style.PlaceIn(table, before)), append(op.after, b.Style.PlaceIn(table, after))
	}
}

func (op *matchOp) receipt(ctx context.Context) (receipt laureltype.MatchReceipt, err error) {
	b := op.board
	if op.Task.Call != "" {
		if err := op.readAgain(ctx); err != nil {
			return receipt, err
		}
	}
	receipt = laureltype.MatchReceipt{ID: op.ID, At: time.UnixMicro(op.Match.At).UTC(), Period: b.ShowPeriod(b.PeriodsOf(op.Match)[0], op.now)}
	receipt.Results = make([]laureltype.MatchStanding, len(op.Members))
	for i, member := range op.Members {
		var ranks laureltype.Result
		showRanks(&ranks, &op.Results[i], &op.before[i], &op.after[i])
		score, scoreErr := op.scoreIn(op.Results[i].Is)
		previous, previousErr := op.scoreIn(op.Results[i].Was)
		if err := cmp.Or(scoreErr, previousErr); err != nil {
			return receipt, err
		}
		receipt.Results[i] = laureltype.MatchStanding{Member: member, Score: score, PreviousScore: previous, Rank: ranks.Rank, PreviousRank: ranks.PreviousRank}
	}
	return receipt, nil
}

// readAgain reads the entries that a task has changed since the round.
func (op *matchOp) readAgain(ctx context.Context) error {
	b := op.board
	queries := make([]store.Query, len(op.Members))
	for i, member := range op.Members {
		queries[i] = store.Query{Op: store.Get, Table: op.Results[i].Table, Key: b.Codec.Key(member), Want: b.Style.Want()}
	}
	found, err := b.Unfenced().Read(ctx, 0, queries)
	for i := range found {
		op.Results[i].Is, op.after[i] = found[i].Row.Content, b.Style.PlaceIn(queries[i].Table, &found[i])
	}
	return err
}

// scoreIn returns no number for an absent row.
func (op *matchOp) scoreIn(row store.Content) (score laureltype.Number, _ error) {
	if !row.Exists() {
		return score, nil
	}
	entry, err := op.board.Codec.Decode(row.Value)
	return op.board.Number(0, entry.Columns[0]), err
}
