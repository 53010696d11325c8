package suite

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/value/rating"
)

// matchModel is a board of matches as a plain list. It works every ranking out from scratch, and shares only the
// formulas with the real one.
type matchModel struct {
	rules    laurel.Rules
	system   rating.System
	matches  map[string]*modelMatch
	arrivals int
	banned   map[string]bool
	erasures int
}

// modelMatch keeps each member in Members or Member, and an erased one as "?" and a number.
type modelMatch struct {
	laurel.Match
	id      string
	arrival int
	cleared []laurel.Scope
}

func isErased(member string) bool { return strings.HasPrefix(member, "?") }

func (m *matchModel) put(id string, sent laurel.Match, at time.Time) {
	m.arrivals++
	next := &modelMatch{Match: sent, id: id, arrival: m.arrivals}
	next.At = at
	if was := m.matches[id]; was != nil {
		next.arrival = was.arrival
	}
	m.matches[id] = next
}

func (m *matchModel) erase(member string) {
	m.erasures++
	alias := fmt.Sprint("?", m.erasures)
	for _, match := range m.matches {
		for _, side := range match.Sides {
			if i := slices.Index(side.Members, member); i >= 0 {
				side.Members[i] = alias
			}
		}
		for i := range match.Adjust {
			if match.Adjust[i].Member == member {
				match.Adjust[i].Member = alias
			}
		}
	}
}

func (m *matchModel) clear(scope laurel.Scope) {
	for id, match := range m.matches {
		match.cleared = append(match.cleared, scope)
		if !match.countsIn("all", "") && !match.countsIn(match.At.Format(time.DateOnly), "") {
			delete(m.matches, id)
		}
	}
}

func (m *modelMatch) countsIn(period, segment string) bool {
	isCleared := slices.ContainsFunc(m.cleared, func(s laurel.Scope) bool {
		return cmp.Or(s.Period, period) == period && cmp.Or(s.Segment, segment) == segment
	})
	return !isCleared && (period == "all" || period == m.At.Format(time.DateOnly))
}

func (m *modelMatch) has(member string) bool {
	return slices.ContainsFunc(m.Sides, func(s laurel.Side) bool { return slices.Contains(s.Members, member) }) ||
		slices.ContainsFunc(m.Adjust, func(a laurel.Adjustment) bool { return a.Member == member })
}

func (m *matchModel) inOrder() []*modelMatch {
	return slices.SortedFunc(maps.Values(m.matches), func(a, b *modelMatch) int { return cmp.Or(a.At.Compare(b.At), a.arrival-b.arrival) })
}

// modelPlayer is what a member's matches in one ranking come to.
type modelPlayer struct {
	member           string
	rating           rating.Rating
	points           []float64 // of each match
	adjusted         float64
	record           laurel.Record
	scored, conceded float64
	finishes         [6]float64
	at               time.Time
	columns          []float64
}

func isInSegment(segment string, lists ...laurel.Segments) bool {
	name, value, _ := strings.Cut(segment, ":")
	return segment == "" || slices.ContainsFunc(lists, func(s laurel.Segments) bool { return slices.Contains(s[name], value) })
}

// ranking returns all who have an entry, ranked or not, in order.
func (m *matchModel) ranking(period, segment string) []*modelPlayer {
	players := map[string]*modelPlayer{}
	for _, match := range m.inOrder() {
		playerOf := func(member string) *modelPlayer {
			players[member] = cmp.Or(players[member], &modelPlayer{member: member, rating: m.system.Start()})
			players[member].at = match.At
			return players[member]
		}
		if !match.countsIn(period, segment) {
			continue
		}
		for _, a := range match.Adjust {
			if isInSegment(segment, match.Segments, a.Segments) {
				p := playerOf(a.Member)
				p.adjusted += a.Score.Float64()
				p.rating.Mean, p.rating.Deviation = a.Score.Float64(), cmp.Or(a.Deviation.Float64(), p.rating.Deviation)
			}
		}
		m.play(match, segment, playerOf)
	}
	maps.DeleteFunc(players, func(member string, _ *modelPlayer) bool { return isErased(member) })
	for _, p := range players {
		p.columns = m.columnsOf(p)
	}
	return slices.SortedFunc(maps.Values(players), func(a, b *modelPlayer) int {
		return cmp.Or(slices.Compare(b.columns, a.columns), a.at.Compare(b.at), cmp.Compare(a.member, b.member))
	})
}

func (m *matchModel) isPoints() bool { return m.rules.Matches.System == laurel.SystemPoints }

func (m *matchModel) play(match *modelMatch, segment string, playerOf func(string) *modelPlayer) {
	own := slices.DeleteFunc(slices.Clone(match.Sides), func(s laurel.Side) bool { return !isInSegment(segment, match.Segments, s.Segments) })
	field := own
	if name, _, _ := strings.Cut(segment, ":"); m.rules.Teams[name] != (laurel.Team{}) {
		field = match.Sides
	}
	if len(own) == 0 || len(field) == 1 && m.rules.Matches.Places == nil {
		return
	}
	var sides []rating.Side
	for _, side := range own {
		rated := rating.Side{Place: 1, Unfinished: side.Finished != nil, Advantage: side.Advantage.Float64()}
		level, conceded := 0, -side.Score.Float64()
		for _, other := range field {
			conceded += other.Score.Float64()
			switch cmp.Compare(meritOf(other), meritOf(side)) {
			case 1:
				rated.Place++
			case 0:
				level++
			}
		}
		rated.IsTied = level > 1
		for _, member := range side.Members {
			p := playerOf(member)
			p.count(rated, side.Score, conceded)
			if m.isPoints() {
				p.rating = rating.Rating{}
			}
			rated.Ratings = append(rated.Ratings, p.rating)
		}
		sides = append(sides, rated)
	}
	for i, after := range m.system.Play(sides, cmp.Or(match.Weight.Float64(), 1)) {
		for j, member := range own[i].Members {
			p := playerOf(member)
			p.rating, p.points = after[j], append(p.points, after[j].Mean)
		}
	}
}

func meritOf(side laurel.Side) float64 {
	if side.Finished != nil {
		return math.Inf(-1)
	}
	return side.Score.Float64() - float64(side.Place)
}

func (p *modelPlayer) count(side rating.Side, score laurel.Number, conceded float64) {
	p.record.Played++
	switch {
	case side.Place > 1 || side.Unfinished:
		p.record.Lost++
	case side.IsTied:
		p.record.Drawn++
	default:
		p.record.Won++
	}
	if !side.Unfinished && side.Place <= len(p.finishes) {
		p.finishes[side.Place-1]++
	}
	if !score.IsZero() {
		p.scored, p.conceded = p.scored+score.Float64(), p.conceded+conceded
		p.record.For, p.record.Against = laurel.Float(p.scored), laurel.Float(p.conceded)
	}
}

func (m *matchModel) columnsOf(p *modelPlayer) []float64 {
	round := func(score float64) float64 { return math.Round(100*score)/100 + 0 } // the sum turns -0 into 0
	if !m.isPoints() {
		return []float64{round(m.system.Score(p.rating))}
	}
	slices.Sort(p.points)
	total := p.adjusted
	for _, points := range p.points[max(0, len(p.points)-cmp.Or(m.rules.Matches.Best, len(p.points))):] {
		total += points
	}
	if m.rules.Matches.Places != nil {
		return append([]float64{round(total)}, p.finishes[:]...)
	}
	return []float64{round(total), p.scored - p.conceded, p.scored}
}

func (m *matchModel) isRanked(p *modelPlayer) bool {
	return !m.banned[p.member] && p.record.Played >= m.rules.Matches.MinMatches
}

// entry is as a page shows it, but for its rank.
func (p *modelPlayer) entry() laurel.Entry {
	entry := laurel.Entry{Member: p.member, Score: laurel.Float(p.columns[0]), At: p.at, Record: &p.record}
	if p.rating.Deviation > 0 {
		entry.Rating = &laurel.Rating{Mean: p.rating.Mean, Deviation: p.rating.Deviation}
	}
	return entry
}
