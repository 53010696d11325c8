package view_test

import (
	"fmt"
	"testing"

	"github.com/laurelrank/laurel/laureltype"
)

func withOverallRank(e laureltype.Entry) string {
	return fmt.Sprintf("%s (%d)", line(e), e.OverallRank)
}

func TestALookupRanksMembersAmongThemselves(t *testing.T) {
	onShards(t, ``, func(t *testing.T, f *fixture) {
		f.submit(fiveScores)
		f.ban("ana")
		page := must(f.Lookup(t.Context(), "b", []string{"ed", "nobody", "cy", "ed", "ana"}, laureltype.View{}))(t)
		equal(t, each(page.Entries, withOverallRank), "1 cy 40 (2), 2 ed 10 (4)")
		equal(t, page.Missing, []string{"nobody", "ana"})
	})
}

func TestAFriendsBoardHasTheMemberEvenBeyondItsLimit(t *testing.T) {
	onShards(t, ``, func(t *testing.T, f *fixture) {
		f.submit(fiveScores)
		must(f.People.SetFriends(t.Context(), "ed", []string{"bo", "cy", "di", "x", "y", "z"}))(t)
		page := must(f.Friends(t.Context(), "b", "ed", laureltype.FriendsQuery{Limit: 2}))(t)
		equal(t, each(page.Entries, withOverallRank), "1 bo 40 (2), 2 cy 40 (3)")
		equal(t, withOverallRank(*page.Me), "4 ed 10 (5)")
		equal(t, page.Missing, []string{"x", "y"})
		equal(t, page.Total, 4)
	})
}
