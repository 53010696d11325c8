package match

import (
	"cmp"
	"math"
	"slices"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/compact"
	"github.com/laurelrank/laurel/internal/value/rating"
)

// CountedPlaces is how many places, from the first, break a tie in a series.
const CountedPlaces = 6

// Points and the sides' scores are added up as floats that hold whole billionths. Sums of real sizes are then exact in
// any order, so taking a match off leaves no trace, and absurd ones lose digits rather than overflow.
const billion = 1e9

func toBillionths(value float64) float64 { return math.Round(value * billion) }

// FromBillionths turns a sum of a [Record] into the number that it stands for.
func FromBillionths(sum float64) float64 { return sum / billion }

// Record counts a member's matches.
type Record struct {
	Played, Won, Drawn, Lost int
	Adjustments              int

	Scored       int     // the matches in which their side had a score
	For, Against float64 // in billionths

	Finishes [CountedPlaces]int // in a series: their firsts, seconds and so on
}

// add adds another record, or with a sign of -1 takes it off.
func (r *Record) add(other Record, sign int) {
	r.Played += sign * other.Played
	r.Won += sign * other.Won
	r.Drawn += sign * other.Drawn
	r.Lost += sign * other.Lost
	r.Adjustments += sign * other.Adjustments
	r.Scored += sign * other.Scored
	r.For += float64(sign) * other.For
	r.Against += float64(sign) * other.Against
	for i, count := range other.Finishes {
		r.Finishes[i] += sign * count
	}
}

// State is all that a member's matches in one ranking have made of them.
type State struct {
	Record
	Rating rating.Rating // under points, its mean is all their points, dropped ones too, in billionths
	Hauls  []Haul        // only with the rule best; the most points first
	At     int64         // of the latest match; it is stored in the entry or the key, and not with the rest
}

// Haul is how many of a member's matches gave them the same points. Since a series has few different amounts, the
// hauls tell which results count without growing with every match.
type Haul struct {
	Points  float64 // in billionths
	Matches int
}

// IsEmpty reports whether no match or adjustment is left in it.
func (s *State) IsEmpty() bool { return s.Played == 0 && s.Adjustments == 0 }

// addHaul counts one more match with some points, or with a sign of -1 one fewer.
func (s *State) addHaul(points float64, sign int) {
	hauls := slices.Clone(s.Hauls)
	i, found := slices.BinarySearchFunc(hauls, points, func(h Haul, points float64) int { return cmp.Compare(points, h.Points) })
	if !found {
		hauls = slices.Insert(hauls, i, Haul{Points: points})
	}
	hauls[i].Matches += sign
	s.Hauls = slices.DeleteFunc(hauls, func(h Haul) bool { return h.Matches <= 0 })
}

// IsCloseTo reports whether two states are the same, but for the last digits of their ratings. Processors of
// different kinds may round those differently.
func (s *State) IsCloseTo(other *State) bool {
	a, b := s.Rating, other.Rating
	return s.Record == other.Record && s.At == other.At && slices.Equal(s.Hauls, other.Hauls) &&
		isClose(a.Mean, b.Mean) && isClose(a.Deviation, b.Deviation) && isClose(a.Volatility, b.Volatility)
}

func isClose(a, b float64) bool {
	const rounding = 1e-10
	return math.Abs(a-b) <= rounding*max(1000, math.Abs(a), math.Abs(b))
}

// Encode returns the state as an entry's data holds it.
func (s *State) Encode() string {
	w := make(compact.Writer, 0, 64)
	s.write(&w)
	return string(w)
}

// DecodeState is the inverse of [State.Encode].
func DecodeState(data string, at int64) (State, error) {
	r := compact.Read(data)
	state := readState(&r, at)
	if !r.IsDone() {
		return State{}, ErrDamaged
	}
	return state, nil
}

func (s *State) write(w *compact.Writer) {
	for _, count := range [...]int{s.Played, s.Won, s.Drawn, s.Adjustments, s.Scored} {
		w.Count(count)
	}
	for _, value := range [...]float64{s.For, s.Against, s.Rating.Mean, s.Rating.Deviation, s.Rating.Volatility} {
		w.Float(value)
	}
	finishes := s.Finishes[:]
	for len(finishes) > 0 && finishes[len(finishes)-1] == 0 {
		finishes = finishes[:len(finishes)-1]
	}
	w.Count(len(finishes))
	for _, count := range finishes {
		w.Count(count)
	}
	w.Count(len(s.Hauls))
	for _, haul := range s.Hauls {
		w.Float(haul.Points)
		w.Count(haul.Matches)
	}
}

func readState(r *compact.Reader, at int64) State {
	s := State{At: at}
	s.Record = Record{Played: r.Count(), Won: r.Count(), Drawn: r.Count(), Adjustments: r.Count(), Scored: r.Count(), For: r.Float(), Against: r.Float()}
	s.Lost = s.Played - s.Won - s.Drawn
	s.Rating = rating.Rating{Mean: r.Float(), Deviation: r.Float(), Volatility: r.Float()}
	for i := range min(r.Length(), CountedPlaces) {
		s.Finishes[i] = r.Count()
	}
	for range r.Length() {
		s.Hauls = append(s.Hauls, Haul{r.Float(), r.Count()})
	}
	return s
}

// Step is what one match did to one member in one ranking.
//
// Under a rating system its state is the member's after the match, from which a replay can go on. Under points it is
// that of this match alone, so that no other step changes when the match does.
type Step struct {
	Member string // it is stored in the key
	Match  string
	Place  int     // 0 for a side that did not finish, and [Adjustment] for an adjustment
	Before float64 // under a rating system, the member's score before the match
	State
}

// Adjustment is the place in a step that is no match played.
const Adjustment = -1

// Content is the step as it is stored.
func (s *Step) Content() store.Content {
	w := make(compact.Writer, 0, 96)
	w.Text(s.Match)
	w.Count(s.Place)
	w.Float(s.Before)
	s.write(&w)
	return store.Listing(string(w))
}

// DecodeStep reads a row of [layout.Period.Steps].
func DecodeStep(row store.Row) (Step, error) {
	key, isWhole := layout.ParseStepKey(row.Key)
	r := compact.Read(row.Value)
	step := Step{Member: key.Member, Match: r.Text(), Place: r.Count(), Before: r.Float(), State: readState(&r, key.At)}
	if !isWhole || !r.IsDone() {
		return Step{}, ErrDamaged
	}
	return step, nil
}
