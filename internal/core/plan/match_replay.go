package plan

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

// Replay plays matches in memory, in order. It holds a state for each member that it has met, and no more.
//
// It either plays every match from the start, or follows an amendment on a ladder. It then plays only the matches
// that the amendment reaches: those of its members, then those of their opponents, and so on. Each member starts from
// their last step before that, which no run of the task changes.
type Replay struct {
	set     *rules.Set
	players map[PlaceID]*Player
	unknown []*Player // reached, but their earlier state has not been read
}

// PlaceID is a [Place] that can be compared.
type PlaceID struct {
	Period          layout.Period
	Segment, Member string
}

// ID returns what names the place in a map.
func (p Place) ID() PlaceID { return PlaceID{p.Period.Tables, p.Segment, p.Member} }

// Player is a member's state in one ranking.
type Player struct {
	Place
	State match.State

	from string // the position at which the replay reached them
}

// NewReplay returns a replay that has met nobody.
func NewReplay(set *rules.Set) *Replay { return &Replay{set: set, players: map[PlaceID]*Player{}} }

// Players returns all that it has met, by ranking and member.
func (r *Replay) Players() []*Player {
	return slices.SortedFunc(maps.Values(r.players), func(a, b *Player) int {
		return cmp.Or(cmp.Compare(a.Table.Name, b.Table.Name), cmp.Compare(a.Member, b.Member))
	})
}

// Player returns one that it has met, or nil.
func (r *Replay) Player(id PlaceID) *Player { return r.players[id] }

func (r *Replay) meet(at Place) (p *Player, isNew bool) {
	if p = r.players[at.ID()]; p != nil {
		return p, false
	}
	p = &Player{Place: at, State: r.set.Scoring.Start()}
	r.players[at.ID()] = p
	return p, true
}

// Reach has the replay follow the members of a fixture from a position on.
func (r *Replay) Reach(f rules.Fixture, from string) {
	for member := range f.Members() {
		if p, isNew := r.meet(Place{f.Ranking, member}); isNew {
			p.from = from
			r.unknown = append(r.unknown, p)
		}
	}
}

// Spread returns the fixtures of the next matches that have a member whom the replay has reached. It reaches their
// other members in turn.
func (r *Replay) Spread(matches []*match.Match) (reached []rules.Fixture) {
	for _, m := range matches {
		for _, f := range r.set.FixturesOf(m) {
			if r.hasReached(f) {
				r.Reach(f, m.Position())
				reached = append(reached, f)
			}
		}
	}
	return reached
}

func (r *Replay) hasReached(f rules.Fixture) bool {
	for member := range f.Members() {
		if r.players[Place{f.Ranking, member}.ID()] != nil {
			return true
		}
	}
	return false
}

// Load reads, some at a time, the earlier states of the members that have been reached since it was last called.
func (r *Replay) Load(perRead int, read func([]store.Query) ([]store.Result, error)) error {
	for players := range slices.Chunk(r.unknown, perRead) {
		queries := make([]store.Query, len(players))
		for i, p := range players {
			queries[i] = store.Query{Op: store.Range, Table: p.Period.Tables.Steps(), Span: layout.LatestSteps(p.Member, p.Segment, p.from, 1)}
		}
		results, err := read(queries)
		if err != nil {
			return err
		}
		for i, p := range players {
			for _, row := range results[i].Rows {
				step, err := match.DecodeStep(row)
				if err != nil {
					return err
				}
				p.State = step.State
			}
		}
	}
	r.unknown = nil
	return nil
}

// Play plays the next fixture, and returns its members' steps.
func (r *Replay) Play(f rules.Fixture) []match.Step {
	playerOf := func(member string) *Player {
		p, _ := r.meet(Place{f.Ranking, member})
		return p
	}
	steps := r.set.Scoring.Play(f.Heat, func(member string) match.State { return playerOf(member).State })
	for i := range steps {
		p := playerOf(steps[i].Member)
		p.State = r.set.Scoring.With(p.State, &steps[i])
	}
	return steps
}

// PlayAll plays the next fixtures, and returns the edits that store their steps.
func (r *Replay) PlayAll(fixtures []rules.Fixture) (edits []store.Edit) {
	for _, f := range fixtures {
		for _, step := range r.Play(f) {
			edits = append(edits, stepEdit(f, &step))
		}
	}
	return edits
}

// placesOf yields each member of some fixtures, with the key of their step.
func placesOf(fixtures []rules.Fixture) iter.Seq2[Place, string] {
	return func(yield func(Place, string) bool) {
		for _, f := range fixtures {
			for member := range f.Members() {
				if !yield(Place{f.Ranking, member}, stepKey(f, member)) {
					return
				}
			}
		}
	}
}

// StaleSteps returns the edits that delete the steps which a match had, and which its amendment does not overwrite.
func StaleSteps(was, next []rules.Fixture) (edits []store.Edit) {
	kept := map[PlaceID]string{}
	for at, key := range placesOf(next) {
		kept[at.ID()] = key
	}
	for at, key := range placesOf(was) {
		if kept[at.ID()] != key {
			edits = append(edits, store.Delete(at.Period.Tables.Steps(), key))
		}
	}
	return edits
}

// AgreesWith reports whether a member's entry is the one that a replay of all matches gives them.
func (w *Writer) AgreesWith(replay *Replay, at Place) bool {
	stored, err := w.Entry(at.Ranking, at.Member)
	right := replay.Player(at.ID())
	if right == nil { // an erasure takes the member out of the matches first, and their entries afterwards
		return err == nil && (stored == nil || w.Status(at.Member).Removal.Call != "")
	}
	if err != nil || stored == nil {
		return false
	}
	state, err := w.Scoring.StateIn(stored)
	if err != nil || !state.IsCloseTo(&right.State) {
		return false
	}
	made := w.Scoring.Entry(&state)
	return made.Columns == stored.Columns && made.Extra == stored.Extra
}
