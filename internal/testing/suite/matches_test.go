package suite

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/lists"
)

const (
	eloRules    = `{"matches": {"system": "elo"}}`
	leagueRules = `{"matches": {"system": "points"}}`
	anaBeatsBo  = `"sides": [{"member": "ana", "score": 2}, {"member": "bo", "score": 1}]`
)

// finish is a match that some members finished in this order.
func finish(members ...string) (m laurel.Match) {
	for i, member := range members {
		m.Sides = append(m.Sides, laurel.Side{Member: member, Place: i + 1})
	}
	return m
}

func (b board) play(id string, members ...string) laurel.MatchReceipt {
	b.t.Helper()
	return must(b.PutMatch(b.t.Context(), id, finish(members...)))(b.t)
}

func (b board) tryEnter(id, match string) error {
	b.t.Helper()
	return errOf(b.PutMatch(b.t.Context(), id, parsed[laurel.Match](b.t, match)))
}

func (b board) enter(id, match string) {
	b.t.Helper()
	succeed(b.t, b.tryEnter(id, match))
}

func (b board) matchIDs(member string) string {
	b.t.Helper()
	page := must(b.Matches(b.t.Context(), laurel.MatchQuery{Member: member}))(b.t)
	return strings.Join(lists.Map(page.Items, func(m laurel.StoredMatch) string { return m.ID }), " ")
}

func TestAMatchIsAnsweredAndGivenBack(t *testing.T) {
	b := embeddedSite(t).server().create("b", `{"segments": ["map"], "matches": {"system": "elo"}}`)
	n := laurel.Text
	equal(t, b.play("1", "ana", "bo"), laurel.MatchReceipt{ID: "1", At: friday, Period: laurel.Period{ID: "all"}, Results: []laurel.MatchStanding{
		{Member: "ana", Score: n("1516"), Rank: 1}, {Member: "bo", Score: n("1484"), Rank: 2},
	}})
	equal(t, b.play("1", "bo", "ana").Results, []laurel.MatchStanding{
		{Member: "bo", Score: n("1516"), PreviousScore: n("1484"), Rank: 1, PreviousRank: 2},
		{Member: "ana", Score: n("1484"), PreviousScore: n("1516"), Rank: 2, PreviousRank: 1},
	})

	sent := parsed[laurel.Match](t, `{"at": "2026-03-27T10:01:00Z", "weight": 0.5, "segments": {"map": "dust"}, "data": {"a":1}, "sides": [
		{"members": ["ana", "cy"], "score": 2.5, "advantage": 24, "segments": {"map": "ice"}}, {"member": "bo", "finished": false}]}`)
	must(b.PutMatch(t.Context(), "2", sent))(t)
	stored := must(b.Match(t.Context(), "2", laurel.MatchView{}))(t)
	equal(t, stored.Match, sent)
	equal(t, stored.Results[2], laurel.MatchResult{Member: "bo", MatchOutcome: laurel.MatchOutcome{Change: n("-8"), Score: n("1508"), PreviousScore: n("1516")}})

	succeed(t, b.DeleteMatch(t.Context(), "2"))
	refused(t, b.DeleteMatch(t.Context(), "2"), laurel.ErrMatchNotFound)
	refused(t, errOf(b.Match(t.Context(), "2", laurel.MatchView{})), laurel.ErrMatchNotFound)
	refused(t, errOf(b.Entry(t.Context(), "cy", laurel.View{})), laurel.ErrEntryNotFound)
}

func TestEachOfARushOfMatchesIsToldItsOwnChange(t *testing.T) {
	b := embeddedSite(t).server().create("b", leagueRules)
	b.play("first", "ana", "bo")
	concurrently(t, 50, func(caller int) error {
		receipt, err := b.PutMatch(t.Context(), fmt.Sprint(caller), finish("ana", "bo"))
		if err == nil && receipt.Results[0].Score.Float64()-receipt.Results[0].PreviousScore.Float64() != 3 {
			err = fmt.Errorf("a win gave %+v", receipt.Results[0])
		}
		return err
	})
	b.shows("", "1 ana 153, 2 bo 0")
}

func TestABadMatchNamesItsFieldAndChangesNothing(t *testing.T) {
	s := embeddedSite(t)
	db := s.server()
	boards := map[string]board{}
	for _, system := range []string{"points", "elo", "glicko2", "openskill"} {
		boards[system] = db.create(system, `{"max_score": 99, "matches": {"system": "`+system+`"}}`)
	}
	before := s.rows()
	const ana = `{"member": "ana", "place": 1}`
	against := func(side string) string { return `{"sides": [` + ana + `, ` + side + `]}` }
	crowd := `"` + strings.Join(numbered("m", 100), `", "`) + `"`
	for _, c := range []struct{ system, match, field string }{
		{"elo", `{}`, "sides"},
		{"elo", `{"sides": [` + ana + `]}`, "sides"},
		{"elo", against(`{"members": ["bo", "ana"], "place": 2}`), "sides[1].members[1]"},
		{"elo", against(`{"place": 2}`), "sides[1].member"},
		{"elo", against(`{"member": "bo", "members": ["cy"], "place": 2}`), "sides[1].members"},
		{"elo", against(`{"member": "bo"}`), "sides[1]"},
		{"elo", against(`{"member": "bo", "finished": true}`), "sides[1]"},
		{"elo", against(`{"member": "bo", "place": 2, "finished": false}`), "sides[1]"},
		{"elo", against(`{"member": "bo", "score": 2}`), "sides[1]"},
		{"elo", against(`{"member": "bo", "score": 1e13}`), "sides[1].score"},
		{"elo", against(`{"member": "bo", "place": -1}`), "sides[1].place"},
		{"elo", against(`{"member": "bo", "place": 2, "segments": {"x": "y"}}`), "sides[1].segments.x"},
		{"elo", against(`{"unnamed": 1, "place": 2}`), "sides[1].unnamed"},
		{"elo", against(`{"member": "bo", "place": 2}, {"member": "cy", "place": 3}`), "sides"},
		{"elo", against(`{"members": [` + crowd + `], "place": 2}`), "sides"},
		{"elo", `{"weight": 0, ` + anaBeatsBo + `}`, "weight"},
		{"elo", `{"weight": -1, ` + anaBeatsBo + `}`, "weight"},
		{"elo", `{"at": "2027-01-01T00:00:00Z", ` + anaBeatsBo + `}`, "at"},
		{"elo", `{"adjust": [{"member": "ana", "score": 1}], ` + anaBeatsBo + `}`, "adjust"},
		{"elo", `{"adjust": [{"member": "ana"}]}`, "adjust[0].score"},
		{"elo", `{"adjust": [{"member": "ana", "score": 1, "deviation": 2}]}`, "adjust[0].deviation"},
		{"points", `{"adjust": [{"member": "ana", "score": 1}], "weight": 2}`, "weight"},
		{"points", against(`{"member": "bo", "place": 2, "advantage": 5}`), "sides[1].advantage"},
		{"glicko2", against(`{"members": ["bo", "cy"], "place": 2}`), "sides[1].members"},
		{"openskill", `{"weight": 2, ` + anaBeatsBo + `}`, "weight"},
		{"openskill", `{"adjust": [{"member": "ana", "score": 1, "deviation": 0}]}`, "adjust[0].deviation"},
	} {
		refusedIn(t, boards[c.system].tryEnter("m", c.match), c.field)
	}
	refusedIn(t, boards["elo"].tryEnter("..", `{`+anaBeatsBo+`}`), "id")
	refused(t, boards["elo"].tryEnter("m", against(`{"member": "bo", "score": 100}`)), laurel.ErrOutOfRange, "max_score")
	equal(t, s.rows(), before)
}

func refusedIn(t *testing.T, err error, field string) {
	t.Helper()
	refused(t, err, laurel.ErrInvalid)
	if got := fault.Of(err).Field; got != field {
		t.Errorf("%q is about %s, want %s", err, got, field)
	}
}

func TestTheRuleMatches(t *testing.T) {
	db := embeddedSite(t).server()
	for rules, field := range map[string]string{
		`{}`: "matches.system", `{"system": "elo", "k": 0}`: "matches.k", `{"system": "elo", "tau": 1}`: "matches.tau",
		`{"system": "elo", "best": 3}`: "matches.best", `{"system": "points", "places": []}`: "matches.places",
		`{"system": "points", "places": [1], "win": 2}`: "matches.win", `{"system": "points", "places": ["x"]}`: "matches.places[0]",
		`{"system": "elo", "min_matches": -1}`: "matches.min_matches",
	} {
		refusedIn(t, db.board("b").tryPut(`{"matches": `+rules+`}`), field)
	}
	for field, rules := range map[string]string{
		"operator": `"best"`, "tiebreaks": `[{"name": "x"}]`, "shards": "2", "capacity": "5", "log": `"1h"`, "rollup": "true",
		"total_of": `"x", "segments": ["x"]`, "periods": `["day", "last:7d"]`, "type": `"integer"`, "teams": `{"x": {}}, "segments": ["x"]`,
		"leagues": `{"divisions": [{"name": "a"}]}, "periods": ["week"]`,
	} {
		refusedIn(t, db.board("b").tryPut(`{"matches": {"system": "elo"}, "`+field+`": `+rules+`}`), field)
	}

	b := db.create("b", eloRules)
	b.put(`{"matches": {"system": "elo", "k": 32.0, "min_matches": 4}}`)
	_, _, err := b.Put(t.Context(), must(b.Info(t.Context()))(t).Rules)
	succeed(t, err)
	refused(t, b.tryPut(`{"matches": {"system": "elo", "k": 16}}`), laurel.ErrRuleLocked, "matches")
	refused(t, b.tryPut(`{}`), laurel.ErrRuleLocked)
	refused(t, db.create("plain", `{}`).tryPut(eloRules), laurel.ErrRuleLocked)
}

func TestScoresAndMatchesDoNotMix(t *testing.T) {
	db := embeddedSite(t).server()
	ctx, b, plain := t.Context(), db.create("b", eloRules), db.create("plain", `{}`)
	b.play("1", "ana", "bo")
	for _, err := range []error{
		errOf(b.Submit(ctx, score("ana", 1))), errOf(b.Correct(ctx, "ana", laurel.Correction{Score: laurel.Int(1)}, laurel.View{})),
		errOf(b.Remove(ctx, "ana", laurel.Scope{})), errOf(b.Pop(ctx, laurel.PopQuery{})),
		errOf(plain.PutMatch(ctx, "1", finish("ana", "bo"))), plain.DeleteMatch(ctx, "1"), errOf(plain.Matches(ctx, laurel.MatchQuery{})),
	} {
		refused(t, err, laurel.ErrInvalid, "matches")
	}
	b.shows("", "1 ana 1516, 2 bo 1484")
}

func TestAnEntryShowsWhichOfItsMatchesCount(t *testing.T) {
	b := embeddedSite(t).server().create("b", `{"matches": {"system": "points", "places": [10, 6], "best": 2}}`)
	b.play("a", "bo", "ana")
	b.play("b", "bo", "cy", "ana")
	b.play("c", "bo", "ana")
	b.enter("fine", `{"adjust": [{"member": "ana", "score": -1}]}`)
	b.play("d", "ana", "bo")
	entry := b.page(laurel.View{Matches: true}).Entries[1]
	equal(t, entry.Score, laurel.Int(15))
	equal(t, lists.Map(entry.Matches, func(m laurel.EntryMatch) string {
		return fmt.Sprint(m.ID, " ", m.Place, m.Change, m.Adjustment, m.Dropped)
	}),
		[]string{"d 1 10 false false", "fine 0 -1 true false", "c 2 6 false true", "b 3 0 false true", "a 2 6 false false"})
}

func TestTheLargestRace(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", `{"matches": {"system": "points", "places": [10, 6]}}`)
		runners := numbered("r", 5001)
		refusedIn(t, errOf(b.PutMatch(t.Context(), "0", finish(runners...))), "sides")
		equal(t, len(b.play("1", runners[:5000]...).Results), 5000)
		b.play("2", runners[:5000]...)
		b.play("3", runners[:2]...)
		b.play("4", runners[:2]...)
		b.play("1", runners[1:]...)
		equal(t, lineup(b.page(laurel.View{}).Entries[:3]), "1 r00000 30, 2 r00001 28, 3 r00002 6")

		b.enter("0", `{"at": "2026-01-01T00:00:00Z", `+anaBeatsBo+`}`)
		page := must(b.Matches(t.Context(), laurel.MatchQuery{}))(t)
		equal(t, len(page.Items), 4) // and so 10,004 members
		equal(t, must(b.Matches(t.Context(), laurel.MatchQuery{Paging: laurel.Paging{Cursor: page.NextCursor}}))(t).Items[0].ID, "0")
	})
}

func TestAClosedPeriodTakesOnlyAmendments(t *testing.T) {
	s := embeddedSite(t)
	db := s.server()
	daily := db.create("daily", `{"periods": ["day"], "close_after": "0s", "matches": {"system": "elo"}}`)
	both := db.create("both", `{"periods": ["day", "all"], "close_after": "0s", "matches": {"system": "points"}}`)
	daily.play("1", "ana", "bo")
	s.advance(day)
	const late = `{"at": "2026-03-27T12:00:00Z", ` + anaBeatsBo + `}`
	refused(t, daily.tryEnter("2", late), laurel.ErrNoOpenPeriod)
	daily.play("2", "ana", "bo")
	refused(t, daily.tryEnter("2", late), laurel.ErrNoOpenPeriod)
	daily.play("1", "bo", "ana")
	daily.shows("day-1", "1 bo 1516, 2 ana 1484")
	succeed(t, daily.DeleteMatch(t.Context(), "1"))
	daily.shows("day-1", "")

	both.enter("1", late)
	both.play("1", "bo", "ana")
	both.shows("day-1", "")
	both.shows("all", "1 bo 3, 2 ana 0")
	equal(t, damageIn(t, db), nil)
}

func TestMatchesGoWithTheLastOfTheirPeriods(t *testing.T) {
	s := embeddedSite(t)
	db := s.server()
	b := db.create("b", `{"periods": ["day", "week"], "keep": {"day": 0, "week": 0}, "matches": {"system": "elo"}}`)
	b.play("1", "ana", "bo")
	s.advance(day)
	db.runJobs()
	b.play("1", "bo", "ana")
	b.shows("week", "1 bo 1516, 2 ana 1484")
	equal(t, s.traces("period/day"), nil)

	s.advance(2 * day)
	b.play("2", "cy", "di")
	db.runJobs()
	equal(t, b.matchIDs(""), "2")
	equal(t, s.traces("ana"), nil)
}

func TestNewKindsAndSeasonsHaveTheirMatches(t *testing.T) {
	db := embeddedSite(t).server()
	b := db.create("b", eloRules)
	b.enter("1", `{"at": "2026-03-01T00:00:00Z", `+anaBeatsBo+`}`)
	b.play("2", "cy", "di")
	season := func(from, to string) string {
		return `{"matches": {"system": "elo"}, "periods": ["all", "day", "season"], "seasons": [
			{"name": "s", "starts_at": "2026-` + from + `T00:00:00Z", "ends_at": "2026-` + to + `T00:00:00Z"}]}`
	}
	b.put(season("03-01", "03-02"))
	b.shows("day", "1 cy 1516, 2 di 1484")
	b.shows("season:s", "1 ana 1516, 2 bo 1484")
	b.put(season("03-02", "04-01"))
	b.shows("season:s", "1 cy 1516, 2 di 1484")
	equal(t, damageIn(t, db), nil)
}

func TestAMemberWhoComesToBeRankedIsNew(t *testing.T) {
	s := embeddedSite(t)
	b := s.server().create("b", `{"movement": "day", "matches": {"system": "elo", "min_matches": 2}}`)
	b.play("1", "ana", "bo")
	b.play("2", "ana", "cy")
	s.advance(24 * time.Hour)
	b.play("3", "bo", "ana")
	entries := b.page(laurel.View{Compare: laurel.CompareStart}).Entries
	equal(t, lists.Map(entries, func(e laurel.Entry) bool { return e.Previous != nil }), []bool{true, false})
}

func TestABanHidesAMemberInMatchesFromThePublic(t *testing.T) {
	b := embeddedSite(t).server().create("b", leagueRules)
	b.play("1", "ana", "bo")
	succeed(t, b.Ban(t.Context(), "ana"))
	public := laurel.MatchView{HideBanned: true}
	shown := must(b.Match(t.Context(), "1", public))(t)
	equal(t, shown.Sides, []laurel.Side{{Unnamed: 1, Place: 1}, {Member: "bo", Place: 2}})
	equal(t, len(shown.Results), 1)
	equal(t, must(b.Matches(t.Context(), laurel.MatchQuery{Member: "ana", MatchView: public}))(t).Items, nil)
	equal(t, b.matchIDs("ana"), "1")
}

func TestSegmentsPerMemberHoldsForAmendmentsAndLateMatches(t *testing.T) {
	db := embeddedSite(t).server()
	for id, system := range []string{"points", "elo"} {
		b := db.create(fmt.Sprint(id), `{"segments": ["map"], "segments_per_member": 1, "matches": {"system": "`+system+`"}}`)
		on := func(maps string) string { return `{` + anaBeatsBo + `, "segments": {"map": ` + maps + `}}` }
		b.enter("1", on(`"dust"`))
		refused(t, b.tryEnter("1", on(`["dust", "ice"]`)), laurel.ErrInvalid, "segments_per_member")
		refused(t, b.tryEnter("1", on(`["fog", "ice"]`)), laurel.ErrInvalid, "segments_per_member")
		refused(t, b.tryEnter("late", `{"at": "2026-03-27T09:00:00Z", `+on(`"ice"`)[1:]), laurel.ErrInvalid, "segments_per_member")

		b.enter("1", on(`"ice"`)) // which leaves dust
		b.enter("2", on(`"ice"`))
		refused(t, b.tryEnter("1", on(`"dust"`)), laurel.ErrInvalid, "segments_per_member")
		equal(t, damageIn(t, db), nil)
	}
}

func TestWhereLowerIsBetterTheBestRacesHaveTheFewestPoints(t *testing.T) {
	b := embeddedSite(t).server().create("b", `{"order": "asc", "matches": {"system": "points", "places": [1, 2, 3], "best": 2}}`)
	b.play("1", "ana", "bo", "cy")
	b.play("2", "ana", "bo", "cy")
	b.play("3", "cy", "bo", "ana")
	b.shows("", "1 ana 2, 2 cy 4, 3 bo 4")

	b.rebuild(`{"order": "desc"}`)
	b.shows("", "1 cy 6, 2 ana 4, 3 bo 4")
}
