package plan

import (
	"slices"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

// Points do not depend on the order of play, so an amendment plays no other match again. Each of its members has their
// old step taken off and the new one added.

// Swap is what an amendment does to one member's points in one ranking.
type Swap struct {
	Place
	oldKey, newKey string      // either may be empty
	step           *match.Step // to store under newKey
}

// Swaps compares a match with its amendment, and leaves out the members for whom nothing changes.
func (p *Planner) Swaps(was, next []rules.Fixture) (swaps []*Swap) {
	byPlace, old := map[PlaceID]*Swap{}, map[PlaceID]store.Content{}
	swapAt := func(at Place) *Swap {
		if byPlace[at.ID()] == nil {
			byPlace[at.ID()] = &Swap{Place: at}
			swaps = append(swaps, byPlace[at.ID()])
		}
		return byPlace[at.ID()]
	}
	for _, f := range was {
		for _, step := range p.Scoring.Play(f.Heat, nil) {
			s := swapAt(Place{f.Ranking, step.Member})
			s.oldKey, old[s.ID()] = stepKey(f, step.Member), step.Content()
		}
	}
	for _, f := range next {
		for _, step := range p.Scoring.Play(f.Heat, nil) {
			s := swapAt(Place{f.Ranking, step.Member})
			s.newKey, s.step = stepKey(f, step.Member), &step
		}
	}
	return slices.DeleteFunc(swaps, func(s *Swap) bool { return s.oldKey == s.newKey && old[s.ID()] == s.step.Content() })
}

// Swap changes a member's steps and their entry together. It takes off only the steps that are stored, so it is safe
// to repeat.
func (w *Writer) Swap(s *Swap) error {
	steps := s.Period.Tables.Steps()
	state, err := w.stateAt(s.Place)
	if err != nil {
		return err
	}
	for _, key := range []string{s.oldKey, s.newKey} {
		if key == "" || !w.Rows.Get(steps, key).Exists() {
			continue
		}
		stored, err := match.DecodeStep(store.Row{Key: key, Content: w.Rows.Get(steps, key)})
		if err != nil {
			return err
		}
		state = w.Scoring.Without(state, &stored)
		w.Rows.Set(steps, key, store.Content{})
	}
	if s.step != nil {
		state = w.Scoring.With(state, s.step)
		w.Rows.Set(steps, s.newKey, s.step.Content())
	}
	if s.oldKey == "" || s.oldKey == s.newKey {
		return w.PutState(s.Place, state)
	}

	// The step that has gone may have been the latest, whose time the entry has.
	latest, _ := w.Rows.Range(steps, layout.LatestSteps(s.Member, s.Segment, "", 1))
	if len(latest) == 0 {
		return w.PutState(s.Place, match.State{})
	}
	name, _ := layout.ParseStepKey(latest[0].Key)
	state.At = name.At
	return w.PutState(s.Place, state)
}
