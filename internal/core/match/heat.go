package match

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/laurelrank/laurel/internal/value/lists"
)

// Heat is a match as one segment sees it, or as the whole board does.
type Heat struct {
	Match    *Match
	Segment  string // empty for the whole board
	Entrants []Entrant
}

// Entrant is a side, and how it did in a heat.
type Entrant struct {
	*Side
	Place   int     // 1 more than the number of sides that did better
	IsTied  bool    // another side has the same place
	Against float64 // the other sides' scores, in billionths
}

// Members yields the members of every entrant, aliases included.
func (h *Heat) Members() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, entrant := range h.Entrants {
			for _, member := range entrant.Members {
				if !yield(member) {
					return
				}
			}
		}
	}
}

// Heats splits a match: first the whole board's heat, and then those of its segments in byte order.
//
// A segment's sides are placed as if only they had played, so one that is alone has no heat unless the match is a race.
// A team's sides keep what they did in the whole match.
func (s *Scoring) Heats(m *Match) []Heat {
	whole := make([]Entrant, len(m.Sides))
	for i := range m.Sides {
		whole[i].Side = &m.Sides[i]
	}
	place(whole)
	heats := []Heat{{Match: m, Entrants: whole}}

	bySegment := map[string][]Entrant{}
	for _, entrant := range whole {
		for _, segment := range m.SegmentsOf(entrant.Side) {
			bySegment[segment] = append(bySegment[segment], entrant)
		}
	}
	for _, segment := range slices.Sorted(maps.Keys(bySegment)) {
		entrants := bySegment[segment]
		switch {
		case m.IsAdjustment() || s.isTeam(segment):
		case len(entrants) > 1 || s.Style == Series:
			place(entrants)
		default:
			continue
		}
		heats = append(heats, Heat{Match: m, Segment: segment, Entrants: entrants})
	}
	return heats
}

// SegmentsOf returns the segments that a side is in: its own and the match's.
func (m *Match) SegmentsOf(side *Side) []string {
	if len(m.Segments) == 0 {
		return side.Segments
	}
	segments := slices.Concat(m.Segments, side.Segments)
	slices.Sort(segments)
	return slices.Compact(segments)
}

// place works out how some entrants did among themselves.
func place(entrants []Entrant) {
	results := lists.Map(entrants, Entrant.result)
	slices.Sort(results)
	total := 0.0
	for _, entrant := range entrants {
		total += entrant.score()
	}
	for i := range entrants {
		entrant := &entrants[i]
		ahead, _ := slices.BinarySearchFunc(results, entrant.result(), cmp.Compare)
		entrant.Place = ahead + 1
		entrant.IsTied = ahead+1 < len(results) && results[ahead+1] == results[ahead]
		entrant.Against = total - entrant.score()
	}
}

// result is lower for a side that did better.
func (e Entrant) result() float64 {
	switch e.Kind {
	case Scored:
		return -e.Value
	case Placed:
		return e.Value
	}
	return math.Inf(1)
}

// score is the side's score in billionths, or 0 if it has none.
func (e Entrant) score() float64 {
	if e.Kind != Scored {
		return 0
	}
	return toBillionths(e.Value)
}
