package client

import (
	"context"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/laureltype"
)

// Boards lists the boards in order of id.
func (c *Client) Boards(ctx context.Context, paging laureltype.Paging) (laureltype.List[laureltype.BoardInfo], error) {
	return c.BoardsWithPrefix(ctx, "", paging)
}

// BoardsWithPrefix lists, in order of id, the boards whose ids begin with a prefix.
func (c *Client) BoardsWithPrefix(ctx context.Context, prefix string, paging laureltype.Paging) (laureltype.List[laureltype.BoardInfo], error) {
	query := pagingParams(paging).with(params{"prefix": prefix})
	return fetch[laureltype.List[laureltype.BoardInfo]](ctx, c, get(path{"v1", "boards"}, query))
}

// Entries lists the member's entry on each board that the caller may read, in order of the boards' ids. A page may be
// short, or empty, and still have a NextCursor. The credential takes the place of the query's OpenTo, which is refused.
func (m Member) Entries(ctx context.Context, q laureltype.MemberEntriesQuery) (list laureltype.List[laureltype.BoardStanding], err error) {
	if q.OpenTo != "" && q.OpenTo != laureltype.AudienceServer {
		return list, invalid("OpenTo cannot be sent; call with the player's token, or with no key, to see what they may")
	}
	if slices.ContainsFunc(q.Boards, func(id string) bool { return id == "" || strings.ContainsAny(id, ", ") }) {
		return list, invalid("Boards has an id that is empty, or has a comma or a space in it")
	}
	query := pagingParams(q.Paging).with(params{
		"boards": strings.Join(q.Boards, ","), "prefix": q.Prefix, "period": q.Period, "timezone": q.Timezone,
		"include": include(q.Profiles, q.Likes), "liked_by": q.LikedBy,
	})
	return fetch[laureltype.List[laureltype.BoardStanding]](ctx, m.client, get(m.path("entries"), query))
}
