package suite

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/store"
)

const clanWar = `{"operator": "sum", "periods": ["day", "all"], "segments": ["clan"], "teams": {"clan": {}}, "log": "48h"}`

func forClan(clan, member string, n int64) laurel.Submission {
	return laurel.Submission{Member: member, Score: laurel.Int(n), Segments: laurel.Segments{"clan": {clan}}}
}

func (b board) fights(clan, member string, n int64) laurel.Receipt {
	b.t.Helper()
	return must(b.Submit(b.t.Context(), forClan(clan, member, n)))(b.t)
}

// showsClans requires the clans of a period to read as "1 owls 80 of 2", with the number of members last.
func (b board) showsClans(period, want string) {
	b.t.Helper()
	var texts []string
	for _, e := range b.page(laurel.View{Period: period, By: "clan"}).Entries {
		texts = append(texts, fmt.Sprintf("%d %s %s of %d", e.Rank, e.Member, e.Score, e.Members))
	}
	equal(b.t, strings.Join(texts, ", "), want)
}

// fillClans leaves "1 owls 80 of 2, 2 foxes 70 of 1".
func fillClans(b board) {
	b.fights("owls", "ana", 50)
	b.fights("owls", "bo", 30)
	b.fights("foxes", "cy", 70)
}

func TestRulesThatCompetitionsRefuse(t *testing.T) {
	t.Parallel()
	db := embeddedSite(t).server()
	const teams, total = `"segments": ["s"], "teams": {"s": {}}`, `"segments": ["s"], "total_of": "s"`
	for rules, naming := range map[string][]string{
		teams + `, "shards": 2`:                                         {"teams", "shards"},
		teams + `, "capacity": 5`:                                       {"teams", "capacity"},
		teams + `, "type": "float"`:                                     {"teams", "float"},
		teams + `, "tiebreaks": [{"name": "x", "type": "float"}]`:       {"teams", "float"},
		teams + `, "operator": "decay", "half_life": "1h"`:              {"teams", "decay"},
		teams + `, "total_of": "s"`:                                     {"teams", "total_of"},
		`"teams": {"s": {}}`:                                            {"teams", "segments"},
		`"segments": ["s"], "teams": {"s": {"best": 101}}`:              {"teams.s.best"},
		`"segments": ["s"], "teams": {"s": {"min_members": -1}}`:        {"teams.s.min_members"},
		total + `, "operator": "sum"`:                                   {"total_of", "sum"},
		total + `, "capacity": 5`:                                       {"total_of", "capacity"},
		total + `, "periods": ["day", "week"], "rollup": true`:          {"total_of", "rollup"},
		`"segments": ["s", "t"], "total_of": "s"`:                       {"total_of", "segments"},
		`"tiers": [{"name": "a", "percent": 5}], "capacity": 5`:         {"percent", "capacity"},
		`"tiers": [{"name": "a", "percent": 5}], "ranks": "dense"`:      {"percent", "dense"},
		`"tiers": [{"name": "a", "percent": 101}]`:                      {"tiers[0].percent"},
		`"tiers": [{"name": "a", "score": 1.5}]`:                        {"tiers[0].score"},
		`"tiers": [{"name": "a", "rank": 1, "score": 1}]`:               {`"a"`, "more than one"},
		`"tiers": [{"name": "a"}, {"name": "b", "rank": 1}]`:            {`"a"`, "last"},
		`"tiers": [{"name": "a", "rank": 1}, {"name": "a", "rank": 2}]`: {"tiers", `"a"`},
	} {
		refused(t, db.board("b").tryPut("{"+rules+"}"), laurel.ErrInvalid, naming...)
	}

	for i, change := range [][2]string{
		{teams, `"segments": ["s"]`}, {teams, `"segments": ["s"], "teams": {"s": {"best": 3}}`}, {`"segments": ["s"]`, teams},
		{total, `"segments": ["s"]`}, {`"segments": ["s"]`, total},
	} {
		refused(t, db.create(fmt.Sprint("b", i), "{"+change[0]+"}").tryPut("{"+change[1]+"}"), laurel.ErrRuleLocked)
	}
}

func TestTeamsFollowVoidsCorrectionsAndClears(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		ctx, db := t.Context(), s.server()
		b := db.create("b", clanWar)
		fillClans(b)
		cheat, stray := b.fights("foxes", "cy", 900), b.fights("bats", "cy", 1)
		must(b.Void(ctx, "cy", laurel.VoidQuery{Refs: []string{cheat.Ref, stray.Ref}}))(t)
		b.showsClans("day", "1 owls 80 of 2, 2 foxes 70 of 1")

		must(b.Correct(ctx, "ana", laurel.Correction{Score: laurel.Int(5)}, laurel.View{Period: "day", Segment: "clan:owls"}))(t)
		b.showsClans("day", "1 foxes 70 of 1, 2 owls 35 of 2")
		b.showsClans("all", "1 owls 80 of 2, 2 foxes 70 of 1")
		refused(t, errOf(b.Correct(ctx, "owls", laurel.Correction{Score: laurel.Int(5)}, laurel.View{By: "clan"})), laurel.ErrInvalid, "team")
		db.isSound()

		succeed(t, b.Clear(ctx, laurel.Scope{Segment: "clan:foxes"}))
		b.showsClans("day", "1 owls 35 of 2")
		succeed(t, b.Clear(ctx, laurel.Scope{Period: "day"}))
		b.showsClans("day", "")
		b.showsClans("all", "1 owls 80 of 2")
		succeed(t, b.Clear(ctx, laurel.Scope{}))
		equal(t, s.traces("owls"), nil)
		b.fights("owls", "bo", 1)
		b.showsClans("all", "1 owls 1 of 1")
	})
}

func TestATeamIsNotAMember(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		ctx, db := t.Context(), s.server()
		b := db.create("b", clanWar)
		fillClans(b)
		b.fights("foxes", "owls", 1)
		must(b.Like(ctx, "owls", "ana", ""))(t)
		succeed(t, db.Member("owls").SetProfile(ctx, laurel.Profile{Name: "Owl"}))

		team := must(b.Entry(ctx, "owls", laurel.View{By: "clan", Profiles: true, Likes: true, LikedBy: "ana"}))(t)
		equal(t, team.Entry, laurel.Entry{Rank: 1, Member: "owls", Score: laurel.Int(80), At: team.At, Members: 2})
		refused(t, errOf(b.Friends(ctx, "owls", laurel.FriendsQuery{View: laurel.View{By: "clan"}})), laurel.ErrInvalid, "teams")
		refused(t, errOf(b.Pop(ctx, laurel.PopQuery{View: laurel.View{By: "clan"}})), laurel.ErrInvalid, "teams")

		succeed(t, db.Member("owls").Ban(ctx))
		b.showsClans("day", "1 owls 80 of 2, 2 foxes 70 of 1")
		succeed(t, db.Member("owls").Erase(ctx))
		b.showsClans("day", "1 owls 80 of 2, 2 foxes 70 of 1")
	})
}

func TestATeamHasAPast(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	b := db.create("b", `{"periods": ["day"], "keep": {"day": 1}, "segments": ["clan"], "teams": {"clan": {"score": "average"}}}`)
	fillClans(b)
	s.advance(day)
	b.fights("owls", "ana", 3)

	today := must(b.Entry(t.Context(), "owls", laurel.View{By: "clan", Compare: "day-1"}))(t)
	equal(t, today.Previous, &laurel.Previous{Rank: 2, Score: laurel.Int(40)})
	var history []laurel.Entry
	for _, past := range must(b.History(t.Context(), "owls", laurel.HistoryQuery{By: "clan"}))(t).Items {
		history = append(history, past.Entry)
	}
	equal(t, lineup(history), "1 owls 3, 2 owls 40")

	s.advance(day)
	db.runJobs()
	equal(t, s.traces("foxes"), nil)
}

func TestOfEqualTeamsTheFirstToGetThereLeads(t *testing.T) {
	t.Parallel()
	db := embeddedSite(t).server()
	for ranks, want := range map[string]string{"ordinal": "1 owls 5 of 1, 2 bats 5 of 1", "competition": "1 owls 5 of 1, 1 bats 5 of 1"} {
		b := db.create(ranks, `{"ranks": "`+ranks+`", "segments": ["clan"], "teams": {"clan": {}}}`)
		b.fights("owls", "ana", 5)
		b.fights("bats", "bo", 5)
		b.showsClans("", want)
	}
}

func TestOnlyWhatAddsToATeamIsRefusedForOverflow(t *testing.T) {
	t.Parallel()
	ctx, db := t.Context(), embeddedSite(t).server()
	b := db.create("b", clanWar)
	b.fights("owls", "bo", -10)
	b.fights("owls", "ana", math.MaxInt64)
	b.fights("owls", "cy", 9)
	refused(t, errOf(b.Submit(ctx, forClan("owls", "di", 2))), laurel.ErrOutOfRange, "clan:owls")
	refused(t, errOf(b.Correct(ctx, "cy", laurel.Correction{Score: laurel.Int(11)}, laurel.View{Segment: "clan:owls"})), laurel.ErrOutOfRange, "clan:owls")
	b.shows("day", "1 ana 9223372036854775807, 2 cy 9, 3 bo -10")

	succeed(t, b.Ban(ctx, "bo"))
	b.showsClans("day", "1 owls 9223372036854775807 of 2")
	b.fights("owls", "cy", -1)
	db.isSound()
	succeed(t, b.Unban(ctx, "bo"))
	b.showsClans("day", "1 owls 9223372036854775805 of 3")

	mean := db.create("mean", `{"segments": ["clan"], "teams": {"clan": {"score": "average"}}}`)
	mean.fights("owls", "ana", math.MaxInt64)
	mean.fights("owls", "bo", math.MaxInt64)
	equal(t, mean.page(laurel.View{By: "clan"}).Entries[0].Score.Float64(), math.MaxInt64)
}

func TestTeamsAddUpExactlyAcrossServers(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		for i, test := range []struct{ team, want string }{{`{}`, "1 owls 660 of 11"}, {`{"best": 3}`, "1 owls 300 of 11"}} {
			boards := s.shared(fmt.Sprint("b", i), `{"operator": "sum", "segments": ["clan"], "teams": {"clan": `+test.team+`}}`)
			hammer(t, boards, func(b board, caller, n int) error {
				member := fmt.Sprint("m", caller)
				if caller == 0 && n == callsEach-1 {
					return b.Ban(t.Context(), member)
				}
				if caller == 0 {
					return errOf(b.Submit(t.Context(), forClan("owls", member, 1000)))
				}
				return errOf(b.Submit(t.Context(), forClan("owls", member, int64(caller))))
			})
			boards[0].showsClans("all", test.want)
		}
	})
}

func TestATeamsBestAreReadAgainAfterAnotherServersWrite(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, other := s.server(), s.server()
		b := other.create("b", `{"segments": ["clan"], "teams": {"clan": {"best": 2}}}`)
		fillClans(b)
		b.fights("owls", "di", 10)
		// This leaves the team's sum and size as they were, but changes who takes ana's place.
		slow.tap.interpose("teams/", func() { b.fights("owls", "di", 20) })
		must(slow.Board("b").Remove(t.Context(), "ana", laurel.Scope{}))(t)
		b.showsClans("all", "1 foxes 70 of 1, 2 owls 50 of 2")
	})
}

func TestASubmissionUsesAsManyRowsHoweverLargeItsTeam(t *testing.T) {
	t.Parallel()
	db := embeddedSite(t).server()
	b := db.create("b", `{"segments": ["clan"], "teams": {"clan": {"best": 5}}}`)
	rowsUsed := func(clan string, size int) (rows int) {
		var scores []laurel.Submission
		for i, member := range numbered(clan, size) {
			scores = append(scores, forClan(clan, member, int64(i)))
		}
		must(b.SubmitBatch(t.Context(), scores))(t)
		db.tap.before.Store(new(func(batch store.Batch) bool {
			rows += len(batch.Changes[0])
			return true
		}))
		defer db.tap.before.Store(nil)
		b.fights(clan, clan+"00000", 5000)
		return rows
	}
	equal(t, rowsUsed("owls", 1000), rowsUsed("bats", 10))
	b.showsClans("all", "1 owls 8990 of 1000, 2 bats 5030 of 10")
}

func TestATeamAgreesWithItsMembersAfterACrash(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		atEveryCrash(t, s, jobRecorded, clanWar, fillClans,
			func(_ server, b board) error { return b.Clear(t.Context(), laurel.Scope{Segment: "clan:owls"}) },
			func(b board) {
				b.showsClans("day", "1 foxes 70 of 1")
				b.showsClans("all", "1 foxes 70 of 1")
			})
	})
}

func TestTeamsInAWindowTurnWithIt(t *testing.T) {
	onBothStores(t, func(_ *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{"operator": "sum", "periods": ["day"], "segments": ["clan"], "teams": {"clan": {"best": 1}}}`)
		fillClans(b)
		s.advance(day)
		b.fights("owls", "bo", 45)
		b.put(`{"operator": "sum", "periods": ["day", "last:2d"], "segments": ["clan"], "teams": {"clan": {"best": 1}}}`)
		b.showsClans("last:2d", "1 owls 75 of 2, 2 foxes 70 of 1")
		s.advance(day)
		b.showsClans("last:2d", "1 owls 45 of 1")
		s.advance(time.Hour)
		db.runJobs()
		db.isSound()
	})
}

func TestWrongMissingAndStrayTeamsAreFoundAndRepaired(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		ctx, db := t.Context(), s.server()
		b := db.create("b", clanWar)
		fillClans(b)
		b.fights("bats", "di", 1)
		loaded := must(db.engine.Catalog.Load(ctx, "b"))(t)
		teams := loaded.Teams(must(loaded.Kept("day", s.now()))(t), "clan").Table
		one := must(store.GetRow(ctx, s.store, loaded.Partition(0), teams, "bats"))(t).Value
		must(store.Apply(ctx, s.store, loaded.Partition(0), store.Put(teams, "owls", one), store.Put(teams, "stray", one), store.Delete(teams, "foxes")))(t)

		found := damageIn(t, db)
		equal(t, len(found), 3)
		for _, team := range []string{"owls", "foxes", "stray"} {
			equal(t, strings.Contains(strings.Join(found, " "), `"clan:`+team+`"`), true)
		}
		must(db.Repair(ctx))(t)
		b.showsClans("day", "1 owls 80 of 2, 2 foxes 70 of 1, 3 bats 1 of 1")
		db.isSound()
	})
}
