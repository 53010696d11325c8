package laurel

import (
	"context"

	"github.com/laurelrank/laurel/internal/value/lists"
)

// Ban takes a member out of every ranking of the board, while their scores go on being kept. It is complete when it
// returns nil. If it is cut short, it has either not begun or is finished in the background.
func (b Board) Ban(ctx context.Context, member string) error {
	return b.BanWith(ctx, member, BanTerms{})
}

// BanWith is [Board.Ban] with a reason or an end. Banning a member again replaces the terms.
func (b Board) BanWith(ctx context.Context, member string, terms BanTerms) error {
	return b.engine.Ban(ctx, b.id, member, terms)
}

// Unban has a banned member compete again, with the scores that were kept.
func (b Board) Unban(ctx context.Context, member string) error {
	return b.engine.Unban(ctx, b.id, member)
}

// Bans lists, in byte order, the members whom this board has banned. [DB.Bans] has those banned from every board.
func (b Board) Bans(ctx context.Context, paging Paging) (List[string], error) {
	return bannedMembers(b.BanDetails(ctx, paging))
}

// BanDetails is [Board.Bans] with the terms of each ban.
func (b Board) BanDetails(ctx context.Context, paging Paging) (List[Ban], error) {
	return b.engine.Views.Bans(ctx, b.id, paging)
}

// Ban is [Board.Ban] for every board, those made later too. It and a board's own ban are lifted separately. It is
// complete when it returns nil. If it is cut short, it has either not begun or is finished in the background.
func (m Member) Ban(ctx context.Context) error {
	return m.BanWith(ctx, BanTerms{})
}

// BanWith is [Member.Ban] with a reason or an end. Banning a member again replaces the terms.
func (m Member) BanWith(ctx context.Context, terms BanTerms) error {
	return m.engine.BanEverywhere(ctx, m.id, terms)
}

// Unban lifts the ban from every board. The member stays out of the boards that have banned them too.
func (m Member) Unban(ctx context.Context) error {
	return m.engine.UnbanEverywhere(ctx, m.id)
}

// Bans lists, in byte order, the members whom [Member.Ban] has banned from every board.
func (db *DB) Bans(ctx context.Context, paging Paging) (List[string], error) {
	return bannedMembers(db.BanDetails(ctx, paging))
}

// BanDetails is [DB.Bans] with the terms of each ban.
func (db *DB) BanDetails(ctx context.Context, paging Paging) (List[Ban], error) {
	return db.engine.Views.GlobalBans(ctx, paging)
}

func bannedMembers(bans List[Ban], err error) (List[string], error) {
	return List[string]{Items: lists.Map(bans.Items, func(ban Ban) string { return ban.Member }), NextCursor: bans.NextCursor}, err
}
