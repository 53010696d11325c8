package match

import (
	"math"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/value/rating"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// Style is what a board's matches add up to.
type Style uint8

// The styles.
const (
	Ladder Style = iota // ratings, which depend on the order of play
	League              // points for wins and draws
	Series              // points by place
)

// GoalDecimals is the number of places in the columns that break a tie in a league.
const GoalDecimals = 6

// maxRating is far beyond any real one. It keeps absurd rules or adjustments from driving a rating to infinity.
const maxRating = 1e12

// Scoring is how one board turns matches into entries.
type Scoring struct {
	System   rating.System
	Style    Style
	Best     int      // only so many of a member's matches count, unless it is 0
	Teams    []string // the names of the segments that are teams
	Decimals int      // of a score

	IsLowerBetter bool // so a member's best matches are those with the fewest points
}

func (s *Scoring) isTeam(segment string) bool {
	name, _, _ := strings.Cut(segment, ":")
	return slices.Contains(s.Teams, name)
}

// Start is the state of a member who has no matches.
func (s *Scoring) Start() State { return State{Rating: s.System.Start()} }

// Play returns a step for each member of a heat, in order. Only a ladder asks for their states before it.
func (s *Scoring) Play(heat *Heat, stateOf func(member string) State) []Step {
	var steps []Step
	sides := make([]rating.Side, len(heat.Entrants))
	for i, entrant := range heat.Entrants {
		sides[i] = rating.Side{Place: entrant.Place, IsTied: entrant.IsTied, Unfinished: entrant.Kind == Unfinished, Advantage: entrant.Advantage}
		for _, member := range entrant.Members {
			step := Step{Member: member, Match: heat.Match.ID, Place: entrant.finish()}
			if s.Style == Ladder {
				step.State = stateOf(member)
				step.Before = s.System.Score(step.Rating)
			}
			step.At = heat.Match.At
			step.add(s.recordOf(entrant), +1)
			steps = append(steps, step)
			sides[i].Ratings = append(sides[i].Ratings, step.Rating)
		}
	}
	for i, after := range slices.Concat(s.rate(heat, sides)...) {
		steps[i].Rating = s.stored(after, steps[i].Rating)
	}
	return steps
}

func (s *Scoring) rate(heat *Heat, sides []rating.Side) [][]rating.Rating {
	if !heat.Match.IsAdjustment() {
		return s.System.Play(sides, heat.Match.Weight)
	}
	after := make([][]rating.Rating, len(sides))
	for i, entrant := range heat.Entrants {
		adjusted := sides[i].Ratings[0]
		adjusted.Mean = entrant.Value // under points a step starts from 0, so this adds
		if entrant.Deviation != 0 {
			adjusted.Deviation = entrant.Deviation
		}
		after[i] = []rating.Rating{adjusted}
	}
	return after
}

// stored returns a system's answer as a step holds it.
func (s *Scoring) stored(after, before rating.Rating) rating.Rating {
	if s.Style != Ladder {
		return rating.Rating{Mean: toBillionths(after.Mean)}
	}
	if size := math.Abs(after.Mean) + after.Deviation + after.Volatility; size <= maxRating { // and so not NaN
		return after
	}
	return before
}

// finish is the place that a side's steps have.
func (e Entrant) finish() int {
	switch e.Kind {
	case Unfinished:
		return 0
	case Adjusted:
		return Adjustment
	}
	return e.Place
}

func (s *Scoring) recordOf(e Entrant) Record {
	if e.Kind == Adjusted {
		return Record{Adjustments: 1}
	}
	r := Record{Played: 1}
	place := e.finish()
	switch {
	case place != 1:
		r.Lost = 1
	case e.IsTied:
		r.Drawn = 1
	default:
		r.Won = 1
	}
	if e.Kind == Scored {
		r.Scored, r.For, r.Against = 1, e.score(), e.Against
	}
	if s.Style == Series && 1 <= place && place <= CountedPlaces {
		r.Finishes[place-1] = 1
	}
	return r
}

// With returns a member's state once it has one more step. On a ladder that must be their latest.
func (s *Scoring) With(state State, step *Step) State {
	if s.Style == Ladder {
		return step.State
	}
	if state.IsEmpty() || step.At > state.At {
		state.At = step.At
	}
	s.addPoints(&state, step, +1)
	return state
}

// Without takes any step off a member's points. It leaves their time for the caller to find.
func (s *Scoring) Without(state State, step *Step) State {
	s.addPoints(&state, step, -1)
	return state
}

func (s *Scoring) addPoints(state *State, step *Step, sign int) {
	state.add(step.Record, sign)
	state.Rating.Mean += float64(sign) * step.Rating.Mean
	if s.Best > 0 && step.Played > 0 {
		state.addHaul(step.Rating.Mean, sign)
	}
}

// Dropped returns the hauls that are not among a member's best.
func (s *Scoring) Dropped(state *State) (dropped []Haul) {
	bestFirst := slices.All(state.Hauls)
	if s.IsLowerBetter {
		bestFirst = slices.Backward(state.Hauls)
	}
	room := s.Best
	for _, haul := range bestFirst {
		counted := min(room, haul.Matches)
		room -= counted
		if counted < haul.Matches {
			dropped = append(dropped, Haul{haul.Points, haul.Matches - counted})
		}
	}
	return dropped
}

// Score is a state's score, as the board's column holds it.
func (s *Scoring) Score(state *State) int64 {
	if s.Style == Ladder {
		return s.Round(s.System.Score(state.Rating))
	}
	points := state.Rating.Mean
	for _, haul := range s.Dropped(state) {
		points -= haul.Points * float64(haul.Matches)
	}
	return roundBillionths(points, s.Decimals)
}

// Round returns a rating as the board's column holds it.
func (s *Scoring) Round(score float64) int64 { return nearest(score * math.Pow10(s.Decimals)) }

func roundBillionths(sum float64, decimals int) int64 {
	return nearest(sum / (billion / math.Pow10(decimals)))
}

func nearest(value float64) int64 {
	const limit = 1 << 62 // so that the difference of two still fits
	return int64(max(-limit+1024, min(math.Round(value), limit-1024)))
}

// Entry returns the entry of a member with a state, or nil if they have none. Its columns are the score and what breaks
// a tie, its extra number is the matches played, and its data is the state.
func (s *Scoring) Entry(state *State) *sortkey.Entry {
	if state.IsEmpty() {
		return nil
	}
	entry := &sortkey.Entry{At: state.At, Seen: state.At, Extra: int64(state.Played), Data: state.Encode()}
	entry.Columns[0] = s.Score(state)
	switch s.Style {
	case League:
		entry.Columns[1] = roundBillionths(state.For-state.Against, GoalDecimals)
		entry.Columns[2] = roundBillionths(state.For, GoalDecimals)
	case Series:
		for i, count := range state.Finishes {
			entry.Columns[1+i] = int64(count)
		}
	}
	return entry
}

// StateIn is the inverse of [Scoring.Entry].
func (s *Scoring) StateIn(entry *sortkey.Entry) (State, error) {
	if entry == nil {
		return s.Start(), nil
	}
	return DecodeState(entry.Data, entry.At)
}
