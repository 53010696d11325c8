package rules

import (
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// ErrNoMatch is the error for an id that a board has no match under.
func ErrNoMatch(id string) error {
	return fault.New(laureltype.ErrMatchNotFound, "the board has no match %s", fault.Quote(id))
}

// showState adds what an entry's matches have made of it. A state that is damaged adds nothing, and doctor reports it.
func (s *Shape) showState(entry *laureltype.Entry, stored *sortkey.Entry) {
	state, err := s.Scoring.StateIn(stored)
	if err != nil {
		return
	}
	entry.Record = &laureltype.Record{Played: state.Played, Won: state.Won, Drawn: state.Drawn, Lost: state.Lost}
	if state.Scored > 0 {
		entry.Record.For = laureltype.Float(match.FromBillionths(state.For))
		entry.Record.Against = laureltype.Float(match.FromBillionths(state.Against))
	}
	if state.Rating.Deviation > 0 {
		entry.Rating = &laureltype.Rating{Mean: state.Rating.Mean, Deviation: state.Rating.Deviation}
	}
}

// ShowStep is what a match did to a member, as replies show it.
func (s *Shape) ShowStep(step *match.Step) laureltype.MatchOutcome {
	score, place := s.Scoring.Score(&step.State), max(step.Place, 0)
	if s.Scoring.Style != match.Ladder {
		return laureltype.MatchOutcome{Place: place, Change: s.Number(0, score)}
	}
	before := s.Scoring.Round(step.Before)
	return laureltype.MatchOutcome{Place: place, Change: s.Number(0, score-before), Score: s.Number(0, score), PreviousScore: s.Number(0, before)}
}

// ShowMatch is a match in the form in which it can be sent again. It only counts the members that isUnnamed picks.
func ShowMatch(m *match.Match, isUnnamed func(member string) bool) laureltype.Match {
	shown := laureltype.Match{At: time.UnixMicro(m.At).UTC(), Segments: segmentsByName(m.Segments)}
	if m.Weight != 1 {
		shown.Weight = laureltype.Float(m.Weight)
	}
	if m.Data != "" {
		shown.Data = []byte(m.Data)
	}
	for i := range m.Sides {
		side := showSide(&m.Sides[i], isUnnamed)
		if !m.IsAdjustment() {
			shown.Sides = append(shown.Sides, side)
			continue
		}
		shown.Adjust = append(shown.Adjust, laureltype.Adjustment{
			Member: side.Member, Unnamed: side.Unnamed, Score: side.Score, Deviation: unlessZero(m.Sides[i].Deviation), Segments: side.Segments,
		})
	}
	return shown
}

func showSide(side *match.Side, isUnnamed func(string) bool) laureltype.Side {
	named := slices.DeleteFunc(slices.Clone(side.Members), isUnnamed)
	shown := laureltype.Side{Unnamed: len(side.Members) - len(named), Advantage: unlessZero(side.Advantage), Segments: segmentsByName(side.Segments)}
	switch {
	case len(named) == 0:
	case len(side.Members) == 1:
		shown.Member = named[0]
	default:
		shown.Members = named
	}
	switch side.Kind {
	case match.Placed:
		shown.Place = int(side.Value)
	case match.Unfinished:
		shown.Finished = new(false)
	default:
		shown.Score = laureltype.Float(side.Value)
	}
	return shown
}

func unlessZero(value float64) (n laureltype.Number) {
	if value == 0 {
		return n
	}
	return laureltype.Float(value)
}
