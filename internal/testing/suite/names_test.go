package suite

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// named returns the members whom a search finds, in its order, through pages of seven.
func (s server) named(name string) []string {
	s.t.Helper()
	found := walk(s.t, 7, func(p laurel.Paging) (laurel.List[laurel.MemberProfile], error) {
		return s.SearchMembers(s.t.Context(), name, p)
	})
	return lists.Map(found, func(p laurel.MemberProfile) string { return p.Member })
}

func (s server) name(member, name string) {
	s.t.Helper()
	succeed(s.t, s.Member(member).SetProfile(s.t.Context(), laurel.Profile{Name: name}))
}

func TestASearchFollowsTheProfiles(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db, ctx := s.server(), t.Context()
		long := strings.Repeat("x", 70)
		for member, name := range map[string]string{
			"1": "Zoë Kim", "2": "kimberly", "3": "Joakim", "4": "Kim Kimura-Kim", "5": "Kim Gone", "6": "Kim Renamed", "7": long + "a", "8": long + "b",
		} {
			db.name(member, name)
		}
		succeed(t, db.Member("5").Erase(ctx))
		must(db.Member("6").UpdateProfile(ctx, func(p *laurel.Profile) error { p.Name = "Lee"; return nil }))(t)

		for name, want := range map[string][]string{
			"KIM": {"1", "4", "2"}, "zoe k": {"1"}, "kim z": nil, "lee": {"6"}, "oak": nil, long: {"7", "8"}, long + "B": {"8"},
		} {
			equal(t, db.named(name), want)
		}
		equal(t, append(s.traces("gone"), s.traces("renamed")...), nil)
		for _, name := range []string{"", " - ", "\xff", strings.Repeat("n", 257)} {
			refused(t, errOf(db.SearchMembers(ctx, name, laurel.Paging{})), laurel.ErrInvalid, "name")
		}
	})
}

func TestASearchListsEachOfManyMembersOnceAndSurvivesABackup(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db, members := s.server(), numbered("m", 150)
		for i, member := range members {
			db.name(member, fmt.Sprintf("Kim%d Kim%d", i%3, i))
		}
		found := db.named("kim")
		equal(t, slices.Sorted(slices.Values(found)), members)
		first := must(db.SearchMembers(t.Context(), "kim", laurel.Paging{}))(t)
		equal(t, len(first.Items), 20)
		refused(t, errOf(db.SearchMembers(t.Context(), "lee", laurel.Paging{Cursor: first.NextCursor})), laurel.ErrInvalid, "cursor")

		folder := t.TempDir()
		succeed(t, restoreFrom(t.Context(), folder, backupOf(t, db), nil))
		restored := openRestored(t, folder, laurel.Options{})
		equal(t, restored.named("kim"), found)
		equal(t, damageIn(t, restored), nil)
	})
}

func TestUpdatesOfAProfileFromTwoServersAreBothKept(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, quick, ctx := s.server(), s.server(), t.Context()
		slow.tap.interpose("profiles", func() {
			succeed(t, quick.Member("ana").SetProfile(ctx, laurel.Profile{Name: "Quick", URL: "https://ana.example"}))
		})
		got := must(slow.Member("ana").UpdateProfile(ctx, func(p *laurel.Profile) error { p.Name = "Slow"; return nil }))(t)
		equal(t, got, laurel.Profile{Name: "Slow", URL: "https://ana.example"})
		equal(t, s.traces("quick"), nil)

		errMine := errors.New("mine")
		failure := errOf(slow.Member("ana").UpdateProfile(ctx, func(p *laurel.Profile) error { p.Name = "Lost"; return errMine }))
		equal(t, failure, errMine)
		refused(t, errOf(slow.Member("ana").UpdateProfile(ctx, func(p *laurel.Profile) error { p.URL = "nowhere"; return nil })), laurel.ErrInvalid, "url")
		equal(t, must(quick.Member("ana").Profile(ctx))(t), got)
	})
}
