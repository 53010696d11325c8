package suite

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/rating"
)

// matchBoards has one board for each system, with the formula that its rules should come to.
var matchBoards = []struct {
	name, rules        string
	system             rating.System
	mostSides, perSide int
}{
	{"league", `"teams": {"club": {}}, "matches": {"system": "points", "loss": -0.5}`, rating.League{Win: 3, Draw: 1, Loss: -0.5}, 2, 2},
	{"series", `"teams": {"club": {"best": 2}}, "matches": {"system": "points", "places": [5, 3, 1], "best": 3}`, rating.Series{Places: []float64{5, 3, 1}}, 5, 1},
	{"elo", `"movement": "hour", "matches": {"system": "elo"}`, rating.Elo{Newcomer: 1500, K: 32}, 2, 2},
	{"glicko2", `"segments_per_member": 9, "matches": {"system": "glicko2"}`, rating.Glicko2{Newcomer: rating.Rating{Mean: 1500, Deviation: 350, Volatility: 0.06}, Tau: 0.5}, 3, 1},
	{"openskill", `"matches": {"system": "openskill"}`, rating.OpenSkill{Newcomer: rating.Rating{Mean: 25, Deviation: 25.0 / 3}, Beta: 25.0 / 6, Tau: 25.0 / 300}, 3, 2},
}

var (
	matchMembers  = []string{"ana", "an", "bo", "cy", "di", "ed", "flo"}
	matchPeriods  = []string{"all", "2026-03-26", "2026-03-27"}
	matchSegments = []string{"", "club:red", "club:blue", "sex:F"}
)

func TestEveryRankingIsAReplayOfItsMatches(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		steps := 80
		if s.redis != nil {
			steps = 30 // the same ones, at five times the cost
		}
		for seed, kind := range matchBoards {
			t.Run(kind.name, func(t *testing.T) {
				s.setClock(friday.Add(-day))
				one, other := s.server(), s.server()
				b := one.create(kind.name, `{"periods": ["day", "all"], "segments": ["club", "sex"], `+kind.rules+`}`).in(t)
				s.setClock(friday)
				r := &matchRun{
					t: t, site: s, servers: [2]server{one, other}, id: b.ID(), dice: rand.New(rand.NewPCG(uint64(seed), 1)),
					mostSides: kind.mostSides, perSide: kind.perSide,
					model: &matchModel{rules: must(b.Info(t.Context()))(t).Rules, system: kind.system, matches: map[string]*modelMatch{}, banned: map[string]bool{}},
				}
				for range steps {
					r.step()
					r.compare()
				}
				equal(t, damageIn(t, one), nil)
				succeed(t, b.Delete(t.Context()))
			})
		}
	})
}

// matchRun makes random changes to a board and to its model.
type matchRun struct {
	t                  *testing.T
	site               *site
	servers            [2]server
	id                 string
	model              *matchModel
	dice               *rand.Rand
	mostSides, perSide int
	sent               int
}

func anyOf[T any](dice *rand.Rand, items ...T) T { return items[dice.IntN(len(items))] }

func (r *matchRun) board() laurel.Board { return anyOf(r.dice, r.servers[:]...).Board(r.id) }

func (r *matchRun) step() {
	r.site.advance(time.Second)
	ctx, member := r.t.Context(), anyOf(r.dice, matchMembers...)
	switch roll := r.dice.IntN(100); {
	case roll < 55:
		change := r.change()
		succeed(r.t, change.send(r.board()))
		change.apply()
	case roll < 67:
		r.race()
	case roll < 82:
		r.crash(member)
	case roll < 88:
		r.model.banned[member] = !r.model.banned[member]
		succeed(r.t, map[bool]func() error{
			true:  func() error { return r.board().Ban(ctx, member) },
			false: func() error { return r.board().Unban(ctx, member) },
		}[r.model.banned[member]]())
	case roll < 92:
		succeed(r.t, r.servers[0].Member(member).Erase(ctx))
		r.model.erase(member)
	case roll < 96:
		r.model.rules.Matches.MinMatches = 1 + r.dice.IntN(3)
		_, _, err := r.board().Put(ctx, r.model.rules)
		succeed(r.t, err)
	default:
		scope := laurel.Scope{Period: anyOf(r.dice, matchPeriods...), Segment: anyOf(r.dice, "", anyOf(r.dice, matchSegments...))}
		if scope.Segment != "" {
			scope.Period = anyOf(r.dice, "", scope.Period)
		}
		succeed(r.t, r.board().Clear(ctx, scope))
		r.model.clear(scope)
	}
}

// matchChange enters, amends or deletes one match.
type matchChange struct {
	run   *matchRun
	id    string
	match *laurel.Match // nil deletes it
}

func (r *matchRun) change() *matchChange {
	r.sent++
	c := &matchChange{run: r, id: fmt.Sprint("m", r.sent), match: r.match()}
	ids := slices.Sorted(maps.Keys(r.model.matches))
	if len(ids) > 0 && r.dice.IntN(5) < 2 {
		c.id = anyOf(r.dice, ids...)
		switch was := r.model.matches[c.id]; r.dice.IntN(3) {
		case 0:
			c.match = nil
			return c
		case 1: // the same members, erased ones too, with other results
			c.match.Sides, c.match.Adjust, c.match.Weight = slices.Clone(was.Sides), was.Adjust, was.Weight
			r.giveResults(c.match.Sides)
		}
	}
	c.match.Data = fmt.Appendf(nil, `{"sent":%d}`, r.sent)
	return c
}

func (r *matchRun) match() *laurel.Match {
	dice, m := r.dice, &laurel.Match{}
	if dice.IntN(3) > 0 { // few different times, so that many are equal
		m.At = friday.Add(-time.Duration(dice.IntN(5)) * 4 * time.Hour)
	}
	segments := func() laurel.Segments {
		return anyOf(dice, nil, laurel.Segments{"sex": {"F"}}, laurel.Segments{"club": {anyOf(dice, "red", "blue")}, "sex": {"F"}})
	}
	m.Segments = anyOf(dice, nil, nil, segments())
	members := lists.Map(dice.Perm(len(matchMembers)), func(i int) string { return matchMembers[i] })
	system := r.model.rules.Matches.System
	if dice.IntN(8) == 0 {
		m.Adjust = []laurel.Adjustment{{Member: members[0], Score: laurel.Int(int64(dice.IntN(60) - 10)), Segments: segments()}}
		if r.model.system.Start().Deviation > 0 {
			m.Adjust[0].Deviation = anyOf(dice, laurel.Number{}, laurel.Int(5))
		}
		return m
	}
	for range 2 + dice.IntN(r.mostSides-1) {
		size := 1 + dice.IntN(r.perSide)
		m.Sides, members = append(m.Sides, laurel.Side{Members: members[:size:size], Segments: segments()}), members[size:]
	}
	r.giveResults(m.Sides)
	if system == laurel.SystemElo {
		m.Sides[0].Advantage = laurel.Int(int64(dice.IntN(2) * 50))
	}
	if system == laurel.SystemElo || system == laurel.SystemPoints {
		m.Weight = laurel.Float(anyOf(dice, 1, 1, 0.5, 2))
	}
	return m
}

func (r *matchRun) giveResults(sides []laurel.Side) {
	byScore := r.dice.IntN(2) == 0
	for i := range sides {
		side := &sides[i]
		side.Score, side.Place, side.Finished = laurel.Number{}, 0, nil
		switch {
		case r.dice.IntN(8) == 0:
			side.Finished = new(false)
		case byScore:
			side.Score = laurel.Int(int64(r.dice.IntN(4)))
		default:
			side.Place = 1 + r.dice.IntN(6)
		}
	}
}

func (c *matchChange) send(b laurel.Board) error {
	ctx := c.run.t.Context()
	if c.match == nil {
		return b.DeleteMatch(ctx, c.id)
	}
	sent := *c.match
	sent.Sides = lists.Map(sent.Sides, func(side laurel.Side) laurel.Side {
		named := slices.DeleteFunc(slices.Clone(side.Members), isErased)
		side.Members, side.Unnamed = named, len(side.Members)-len(named)
		return side
	})
	sent.Adjust = lists.Map(sent.Adjust, func(a laurel.Adjustment) laurel.Adjustment {
		if isErased(a.Member) {
			a.Member, a.Unnamed = "", 1
		}
		return a
	})
	return errOf(b.PutMatch(ctx, c.id, sent))
}

// apply has the model follow a change that the board has made. Only the time of a new match that was sent without one
// is taken from the board.
func (c *matchChange) apply() {
	r := c.run
	if c.match == nil {
		delete(r.model.matches, c.id)
		return
	}
	at := c.match.At
	if was := r.model.matches[c.id]; was != nil {
		at = cmp.Or(at, was.At)
	} else if at.IsZero() {
		at = must(r.board().Match(r.t.Context(), c.id, laurel.MatchView{}))(r.t).At
	}
	r.model.put(c.id, *c.match, at)
}

// isMade reports whether the board has made a change whose caller crashed.
func (c *matchChange) isMade() bool {
	stored, err := c.run.board().Match(c.run.t.Context(), c.id, laurel.MatchView{})
	if errors.Is(err, laurel.ErrMatchNotFound) {
		return c.match == nil
	}
	succeed(c.run.t, err)
	return c.match != nil && string(stored.Data) == string(c.match.Data)
}

// race has both servers change different matches at once. None shares its time, so their order does not matter.
func (r *matchRun) race() {
	var changes []*matchChange
	for len(changes) < 4 {
		c := r.change()
		if c.match != nil && !c.match.At.IsZero() {
			c.match.At = c.match.At.Add(time.Duration(r.sent) * time.Millisecond)
		}
		if !slices.ContainsFunc(changes, func(other *matchChange) bool { return other.id == c.id }) {
			changes = append(changes, c)
		}
	}
	concurrently(r.t, len(changes), func(i int) error { return changes[i].send(r.servers[i%2].Board(r.id)) })
	for _, c := range changes {
		c.apply()
	}
}

// crash has a third server die part of the way through a change or an erasure. Its job finishes that, or else the next
// change does.
func (r *matchRun) crash(member string) {
	victim := r.site.server()
	victim.tap.crashAfter(1 + r.dice.IntN(7))
	if r.dice.IntN(4) == 0 {
		_ = victim.Member(member).Erase(r.t.Context()) // it may get through
		r.model.erase(member)
	} else {
		c := r.change()
		if c.send(victim.Board(r.id)) == nil || c.isMade() {
			c.apply()
		}
		if r.dice.IntN(2) == 0 {
			r.site.advance(time.Minute)
			next := r.change()
			succeed(r.t, next.send(r.board()))
			next.apply()
			r.compare()
		}
	}
	for range 2 { // one job may leave another behind it
		r.site.advance(time.Minute)
		r.servers[1].runJobs()
	}
}

func (r *matchRun) compare() {
	b := board{r.board(), r.t}
	for _, period := range matchPeriods {
		for _, segment := range matchSegments {
			r.compareRanking(b, laurel.View{Period: period, Segment: segment})
		}
	}
	member := anyOf(r.dice, append(matchMembers, "")...)
	var want, got []string
	for _, m := range slices.Backward(r.model.inOrder()) {
		if member == "" || m.has(member) {
			want = append(want, m.id)
		}
	}
	for m, err := range b.AllMatches(r.t.Context(), laurel.MatchQuery{Member: member, Paging: laurel.Paging{Limit: 7}}) {
		succeed(r.t, err)
		got = append(got, m.ID)
	}
	equal(r.t, got, want)
}

func (r *matchRun) compareRanking(b board, view laurel.View) {
	var want []laurel.Entry
	for _, p := range r.model.ranking(view.Period, view.Segment) {
		entry := p.entry()
		if r.model.isRanked(p) {
			entry.Rank = len(want) + 1
			want = append(want, entry)
			continue
		}
		standing, err := b.Entry(r.t.Context(), p.member, view)
		if r.model.banned[p.member] {
			refused(r.t, err, laurel.ErrEntryNotFound)
			continue
		}
		succeed(r.t, err)
		equal(r.t, standing, laurel.Standing{Entry: entry, Total: standing.Total, Provisional: true})
	}
	equal(r.t, b.page(view).Entries, want)
}
