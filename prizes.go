package laurel

import (
	"context"
	"iter"

	"github.com/laurelrank/laurel/internal/value/lists"
)

// Join enters a member in the running period of a board with a [Tournament], or in a later one. It is safe to repeat.
// It fails with [ErrFull] if the period has reached its limit.
func (b Board) Join(ctx context.Context, member string, j Joining) (Entrant, error) {
	return b.engine.Join(ctx, b.id, member, j)
}

// Leave frees a member's place in a period. It takes no score away, and gives no attempt back.
func (b Board) Leave(ctx context.Context, member, period string) error {
	return b.engine.Leave(ctx, b.id, member, period)
}

// Entrant returns a member's attempts in a period. It fails with [ErrEntryNotFound] if they have to join, and have not.
func (b Board) Entrant(ctx context.Context, member, period string) (Entrant, error) {
	return b.engine.Views.Entrant(ctx, b.id, member, period)
}

// Entrants lists a period's entrants in byte order.
func (b Board) Entrants(ctx context.Context, period string, paging Paging) (Entrants, error) {
	return b.engine.Views.Entrants(ctx, b.id, period, paging)
}

// AllEntrants yields every page of [Board.Entrants].
func (b Board) AllEntrants(ctx context.Context, period string) iter.Seq2[Entrant, error] {
	return lists.Walk(func(paging Paging) (List[Entrant], error) {
		page, err := b.Entrants(ctx, period, paging)
		return List[Entrant]{Items: page.Entrants, NextCursor: page.NextCursor}, err
	})
}

// MakeFinals copies a closed period's whole ranking as it stands at one instant, or fails with [ErrPeriodOpen]. Whatever
// would change that period waits meanwhile. It is safe to repeat, and if it is cut short it is finished in the background.
func (b Board) MakeFinals(ctx context.Context, period string) (Finals, error) {
	return b.engine.MakeFinals(ctx, b.id, period)
}

// Finals returns a page of a period's finals, or [ErrFinalsNotFound].
func (b Board) Finals(ctx context.Context, period string, q FinalsQuery) (FinalsPage, error) {
	return b.engine.Views.Finals(ctx, b.id, period, q)
}

// AllFinals yields every page of [Board.Finals].
func (b Board) AllFinals(ctx context.Context, period string, q FinalsQuery) iter.Seq2[Final, error] {
	return lists.WalkFrom(q.Paging, func(paging Paging) (List[Final], error) {
		next := q
		next.Paging = paging
		page, err := b.Finals(ctx, period, next)
		return List[Final]{Items: page.Entries, NextCursor: page.NextCursor}, err
	})
}

// Claim marks a member's entry in a period's finals as paid. The first id, of up to 128 bytes, wins, and gets the entry
// each time that it asks. Any other gets [ErrAlreadyClaimed].
func (b Board) Claim(ctx context.Context, period, member, id string) (BoardFinal, error) {
	return b.engine.Claim(ctx, b.id, period, member, id)
}

// Finals lists the member's entries in all finals, in order of the boards' ids and then newest first. A page asks up to
// 1,000 boards, so it may be short, or empty, and still have a NextCursor.
func (m Member) Finals(ctx context.Context, q MemberFinalsQuery) (List[BoardFinal], error) {
	return m.engine.Views.MemberFinals(ctx, m.id, q)
}

// AllFinals yields every page of [Member.Finals].
func (m Member) AllFinals(ctx context.Context, q MemberFinalsQuery) iter.Seq2[BoardFinal, error] {
	return lists.WalkFrom(q.Paging, func(paging Paging) (List[BoardFinal], error) {
		next := q
		next.Paging = paging
		return m.Finals(ctx, next)
	})
}
