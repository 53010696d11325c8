package laurel

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/engine"
)

// Board is a handle on a board, which need not exist yet. It is cheap to make and to copy.
// Until [Board.Put] has made the board, its other methods fail with [ErrBoardNotFound].
type Board struct {
	engine *engine.Engine
	id     string
}

// Board returns the board with an id of 1 to 64 letters, digits and "_.:-" that starts with a letter or digit.
func (db *DB) Board(id string) Board {
	return Board{db.engine, id}
}

// ID returns the board's id.
func (b Board) ID() string {
	return b.id
}

// Put creates the board or replaces its rules, and reports which. Rules that are left out go back to their
// defaults, so a locked one that is left out can cause [ErrRuleLocked]. So does leaving out Log, which only
// [Board.Update] drops. It is safe to call at every start.
func (b Board) Put(ctx context.Context, rules Rules) (info BoardInfo, created bool, err error) {
	return b.engine.PutBoard(ctx, b.id, rules, nil)
}

// PutIf is [Board.Put] on a condition, so that a change made from an earlier reading cannot undo another's. It fails
// with [ErrPreconditionFailed] unless holds accepts the board as it stands, which is nil if there is none.
func (b Board) PutIf(ctx context.Context, rules Rules, holds func(current *BoardInfo) bool) (info BoardInfo, created bool, err error) {
	return b.engine.PutBoard(ctx, b.id, rules, holds)
}

// Update changes some of the board's rules, without losing a concurrent change to others. It may call change more
// than once. If change fails, its error is returned as it is and nothing happens.
func (b Board) Update(ctx context.Context, change func(*Rules) error) (BoardInfo, error) {
	return b.engine.UpdateBoard(ctx, b.id, change)
}

// Rebuild is [Board.Update] that may also change Order, Ties, Ranks, Operator (not to or from decay), Type, Decimals,
// Shards, Teams, Timezone, DayStart and WeekStart. Entries keep their scores, times and periods, and are ranked anew. It
// fails with [ErrInvalid], and changes nothing, if a score does not fit the new Type or Decimals.
//
// Reads go on meanwhile, and writes wait or fail with [ErrUnavailable]. It is complete when it returns nil. If it is cut
// short, it has either not begun or is finished in the background.
func (b Board) Rebuild(ctx context.Context, change func(*Rules) error) (BoardInfo, error) {
	return b.engine.RebuildBoard(ctx, b.id, change)
}

// Delete removes the board and all that belongs to it. A board made again starts empty.
func (b Board) Delete(ctx context.Context) error {
	return b.engine.DeleteBoard(ctx, b.id)
}

// Submit applies a score to all of its rankings, or to none. When it returns nil, the score is stored.
func (b Board) Submit(ctx context.Context, s Submission) (Receipt, error) {
	return b.engine.Submit(ctx, b.id, &s)
}

// SubmitBatch applies up to 1,000 submissions in order, and judges each alone. If it fails, some may have been applied.
func (b Board) SubmitBatch(ctx context.Context, scores []Submission) (BatchReceipt, error) {
	return b.engine.SubmitBatch(ctx, b.id, scores)
}

// Remove deletes a member's entries, and their likes, and returns from how many rankings. It is complete when it
// returns nil. If it is cut short, it has either not begun or is finished in the background.
func (b Board) Remove(ctx context.Context, member string, scope Scope) (rankings int, err error) {
	return b.engine.Remove(ctx, b.id, member, scope)
}

// Pop removes a run of entries from one ranking and returns them, with their ranks from before and the total from
// after. No two callers get the same entry, and if the call fails the entries may be gone all the same: to get them,
// give the query an ID and call again. It is not for boards with Shards or Rollup.
func (b Board) Pop(ctx context.Context, q PopQuery) (Page, error) {
	return b.engine.Pop(ctx, b.id, q)
}

// Correct sets a member's entry in the one ranking that v picks, closed or not, whatever the board's operator, bounds
// and rate limit. What is worked out from that ranking follows, and cannot be corrected itself. It fails with
// [ErrEntryNotFound] if there is no entry. A banned member's is corrected, and returned without a rank.
func (b Board) Correct(ctx context.Context, member string, c Correction, v View) (Standing, error) {
	return b.engine.Correct(ctx, b.id, member, &c, v)
}

// Void takes back some of a member's submissions, on a board with the rule Log. Each ranking that they counted in is
// left as if only the others had, but nothing that was removed comes back. It is atomic, and safe to repeat: it
// returns how many were not voided before.
func (b Board) Void(ctx context.Context, member string, q VoidQuery) (voided int, err error) {
	return b.engine.Void(ctx, b.id, member, q)
}

// Clear empties the rankings in a scope. With the zero Scope it empties the whole board, logs and retry ids included,
// and keeps its rules, bans and finals. Other writes to the board wait meanwhile. It is complete when it returns nil. If it is
// cut short, it has either not begun or is finished in the background.
func (b Board) Clear(ctx context.Context, scope Scope) error {
	return b.engine.Clear(ctx, b.id, scope)
}

// SetDivision sets the division of a member's next seat on a board with [Leagues], whatever happens before it.
func (b Board) SetDivision(ctx context.Context, member, division string) error {
	return b.engine.SetDivision(ctx, b.id, member, division)
}

// Like has liker like a member's entry in a period, once, and returns its likes. The segments of a period share them.
func (b Board) Like(ctx context.Context, member, liker, period string) (likes int, err error) {
	return b.engine.SetLike(ctx, b.id, member, liker, period, true)
}

// Unlike takes a like back, if there is one, and returns the entry's likes.
func (b Board) Unlike(ctx context.Context, member, liker, period string) (likes int, err error) {
	return b.engine.SetLike(ctx, b.id, member, liker, period, false)
}
