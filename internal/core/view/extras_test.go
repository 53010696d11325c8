package view_test

import (
	"fmt"
	"testing"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/laureltype"
)

func TestSegmentsShowTheLikesOfTheirPeriod(t *testing.T) {
	onShards(t, `"segments": ["city"]`, func(t *testing.T, f *fixture) {
		f.submit("ana 2, bo 1", `"segments": {"city": "x"}`)
		for _, like := range [][2]string{{"ana", "cy"}, {"ana", "di"}, {"ana", "ed"}, {"bo", "di"}} {
			must(f.engine.SetLike(t.Context(), "b", like[0], like[1], "", true))(t)
		}
		for _, segment := range []string{"", "city:x"} {
			page := f.page(laureltype.PageQuery{View: laureltype.View{Segment: segment, Likes: true, LikedBy: "cy"}})
			equal(t, each(page.Entries, func(e laureltype.Entry) string { return fmt.Sprint(*e.Likes, e.Liked) }), "3 true, 1 false")
		}
		equal(t, f.page(laureltype.PageQuery{}).Entries[0].Likes, nil)
		equal(t, pagesOf(t, 2, func(p laureltype.Paging) (string, string) {
			likes := must(f.Likes(t.Context(), "b", "ana", "", p))(t)
			return fmt.Sprint(likes.Likes, likes.Members), likes.NextCursor
		}), "3 [cy di] | 3 [ed]")

		f.ban("ana")
		refused(t, errOf(f.Likes(t.Context(), "b", "ana", "", laureltype.Paging{})), laureltype.ErrEntryNotFound, "")
	})
}

func TestProfilesAreShownOnRequestAndNeverForTeams(t *testing.T) {
	f := newFixture(t, `"segments": ["guild"], "teams": {"guild": {}}`)
	f.submit("bo 3, ana 2", `"segments": {"guild": "ana"}`)
	succeed(t, f.People.SetProfile(t.Context(), "ana", laureltype.Profile{Name: "Ana"}))

	members := f.page(laureltype.PageQuery{View: laureltype.View{Profiles: true}}).Entries
	equal(t, members[0].Profile, nil)
	equal(t, members[1].Profile.Name, "Ana")
	equal(t, f.page(laureltype.PageQuery{}).Entries[1].Profile, nil)

	team := f.page(laureltype.PageQuery{View: laureltype.View{By: "guild", Profiles: true}}).Entries[0]
	equal(t, []any{line(team), team.Members, team.Profile == nil, len(team.Data)}, []any{"1 ana 5", 2, true, 0})
}

func TestTheLikersOfAnEarlierEntryAreNotShown(t *testing.T) {
	f := newFixture(t, ``)
	f.submit("ana 1")
	b := must(f.Catalog.Load(t.Context(), "b"))(t)
	likes := must(b.Named("", f.now()))(t).Tables.Likes()
	orphan := store.Set(likes.Forward, layout.Pair("ana", "bo"), store.Listing("")) // as a crash during a removal leaves
	must(store.Apply(t.Context(), f.Catalog.Store, b.Partition(0), orphan))(t)

	equal(t, len(must(f.Likes(t.Context(), "b", "ana", "", laureltype.Paging{}))(t).Members), 0)
	equal(t, must(f.Entry(t.Context(), "b", "ana", laureltype.View{LikedBy: "bo"}))(t).Liked, false)
}

func TestAMembersListsShowTheirProfileOnRequest(t *testing.T) {
	f := newFixture(t, ``)
	f.submit("ana 1")
	ana := laureltype.Profile{Name: "Ana"}
	succeed(t, f.People.SetProfile(t.Context(), "ana", ana))
	for asked, want := range map[bool]*laureltype.Profile{true: &ana, false: nil} {
		equal(t, must(f.History(t.Context(), "b", "ana", laureltype.HistoryQuery{Profiles: asked}))(t).Items[0].Profile, want)
		equal(t, must(f.MemberEntries(t.Context(), "ana", laureltype.MemberEntriesQuery{Profiles: asked}))(t).Items[0].Profile, want)
		equal(t, must(f.Rankings(t.Context(), "b", "ana", laureltype.RankingsQuery{Profiles: asked}))(t).Rankings[0].Profile, want)
	}
}
