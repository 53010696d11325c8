package view_test

import (
	"fmt"
	"testing"

	"github.com/laurelrank/laurel/internal/testing/testenv"
	"github.com/laurelrank/laurel/laureltype"
)

// manyBoards has "b" and five more. Ana is on all but "b" and "game-3", and players may read the even ones.
func manyBoards(t *testing.T) *fixture {
	f := newFixture(t, ``)
	for i, audience := range []string{"public", "friends", "players", "server", "public"} {
		board := fmt.Sprint("game-", i)
		f.put(board, `"access": {"read": "`+audience+`"}`)
		if i != 3 {
			f.submitTo(board, "ana 1")
		}
	}
	return f
}

func TestBoardsAreListedByPrefix(t *testing.T) {
	f := manyBoards(t)
	equal(t, pagesOf(t, 3, func(p laureltype.Paging) (string, string) {
		list := must(f.Boards(t.Context(), "game-", p))(t)
		return each(list.Items, func(b laureltype.BoardInfo) string { return b.ID }), list.NextCursor
	}), "game-0, game-1, game-2 | game-3, game-4")
}

func TestAMembersEntriesComeFromTheBoardsThatTheCallerMayRead(t *testing.T) {
	f := manyBoards(t)
	boards := func(q laureltype.MemberEntriesQuery) string {
		return pagesOf(t, 2, func(p laureltype.Paging) (string, string) {
			q.Paging = p
			list := must(f.MemberEntries(t.Context(), "ana", q))(t)
			return each(list.Items, func(s laureltype.BoardStanding) string { return s.Board }), list.NextCursor
		})
	}
	named := []string{"game-4", "missing", "game-1", "game-0", "game-4"}
	equal(t, boards(laureltype.MemberEntriesQuery{}), "game-0, game-1 | game-2, game-4")
	equal(t, boards(laureltype.MemberEntriesQuery{OpenTo: "players"}), "game-0, game-2 | game-4")
	equal(t, boards(laureltype.MemberEntriesQuery{Boards: named}), "game-0, game-1 | game-4")
	equal(t, boards(laureltype.MemberEntriesQuery{Boards: named, OpenTo: "players"}), "game-0, game-4")
	equal(t, boards(laureltype.MemberEntriesQuery{Boards: named[:1]}), "game-4")
	equal(t, boards(laureltype.MemberEntriesQuery{Period: "week"}), "")
	refused(t, errOf(f.MemberEntries(t.Context(), "ana", laureltype.MemberEntriesQuery{Period: "soon"})), laureltype.ErrInvalid, "period")
}

func TestAPageOfAMembersEntriesEndsAfterAThousandBoards(t *testing.T) {
	testenv.Slow(t)
	f := newFixture(t, ``)
	for i := range 1001 {
		f.put(fmt.Sprintf("n%04d", i), ``)
	}
	f.submitTo("n0999", "ana 1")
	f.submitTo("n1000", "ana 1")
	equal(t, pagesOf(t, 10, func(p laureltype.Paging) (string, string) {
		list := must(f.MemberEntries(t.Context(), "ana", laureltype.MemberEntriesQuery{Paging: p, Prefix: "n"}))(t)
		return each(list.Items, func(s laureltype.BoardStanding) string { return s.Board }), list.NextCursor
	}), "n0999 | n1000")
}
