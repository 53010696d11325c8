package view

import (
	"cmp"
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

const defaultFriendsLimit = 200

// Lookup ranks some members among themselves.
func (v *Views) Lookup(ctx context.Context, board string, members []string, asked laureltype.View) (laureltype.Page, error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.Page, _ error) {
		distinct, err := input.Members("members", members, input.MaxPerCall)
		if err != nil {
			return none, err
		}
		r, err := v.Reader(b, asked)
		if err != nil {
			return none, err
		}
		page, err := r.among(ctx, distinct, func(int, string) bool { return true })
		found := make(map[string]bool, len(page.Entries))
		for _, entry := range page.Entries {
			found[entry.Member] = true
		}
		page.Missing = slices.DeleteFunc(distinct, func(member string) bool { return found[member] })
		return page, err
	})
}

// Friends ranks a member and their friends among themselves.
func (v *Views) Friends(ctx context.Context, board, member string, q laureltype.FriendsQuery) (laureltype.Page, error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.Page, _ error) {
		limit, limitErr := input.Count("limit", q.Limit, defaultFriendsLimit)
		r, viewErr := v.readerFor(b, member, q.View)
		if err := cmp.Or(limitErr, rules.RefuseTeams("a friends board", q.By), viewErr); err != nil {
			return none, err
		}
		friends, err := v.People.Friends(ctx, member)
		if err != nil {
			return none, err
		}
		own := r.Codec.Key(member)
		listed := map[string]bool{}
		page, err := r.among(ctx, append(friends, member), func(index int, key string) bool {
			listed[r.Codec.Member(key)] = true
			return index < limit || key == own
		})
		missing := slices.DeleteFunc(friends, func(friend string) bool { return listed[friend] })
		page.Missing = missing[:min(limit, len(missing))]
		if i := slices.IndexFunc(page.Entries, func(e laureltype.Entry) bool { return e.Member == member }); i >= 0 {
			page.Me = new(page.Entries[i])
		}
		page.Entries = page.Entries[:min(limit, len(page.Entries))]
		return page, err
	})
}

// among ranks the listed members of a list, and shows those that keep accepts, which it is asked in order.
func (r *Reader) among(ctx context.Context, members []string, keep func(index int, key string) bool) (laureltype.Page, error) {
	keys := ranking.ByShard(members, r.Board.Shards(), func(i int) string { return r.Codec.Key(members[i]) })
	peers, total, err := r.Rows.Among(ctx, keys, keep)
	if err != nil {
		return laureltype.Page{}, err
	}
	rows := lists.Map(peers, func(p ranking.Peer) ranking.Ranked { return ranking.Ranked{Row: p.Row, Rank: p.Overall} }) // extras go by the whole ranking
	page, err := r.Page(ctx, ranking.Page{Rows: rows, Total: total})
	for i, peer := range peers {
		page.Entries[i].Rank, page.Entries[i].OverallRank = peer.Rank, peer.Overall
	}
	if err != nil {
		return page, err
	}
	return page, r.addOverallTiers(ctx, rows, page.Entries)
}
