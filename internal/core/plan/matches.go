package plan

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// MaxLaterMatches is how many matches of a ladder may come after one that is changed, since all are played again.
const MaxLaterMatches = 100_000

// maxSerialLead is how far ahead of the clock a serial may be, and still serve as the time of a match that has none.
const maxSerialLead = time.Second

// ErrNeedsTask means that a change takes more than one write. The caller must store a job, and send it again with a
// Call.
var ErrNeedsTask = errors.New("the change needs a task")

// MatchChange enters, amends or deletes a match and, once it has been applied, says what it did.
type MatchChange struct {
	ID   string
	Sent *rules.SentMatch // nil deletes it
	Call string           // names the task, if the change needs one

	Match *match.Match // as it is stored now
	Task  Task         // that the change has begun, if any

	// Members leaves out the aliases. Each has a result for the whole board, in the first of the match's periods.
	Members []string
	Results []Result
}

// ChangeMatch plays a new match at once, if no later one depends on it. For any other change it stores the match, and
// begins the task that brings the rankings up to date.
func (w *Writer) ChangeMatch(c *MatchChange) error {
	c.Match, c.Task, c.Members, c.Results = nil, Task{}, c.Members[:0], c.Results[:0]
	head, err := w.idleHead()
	if err != nil {
		return err
	}
	was, err := w.storedMatch(c.ID)
	switch {
	case err != nil:
		return err
	case c.Sent == nil && was == nil:
		return rules.ErrNoMatch(c.ID)
	case c.Sent == nil:
		return w.amend(c, head, was)
	}

	if c.Match, err = w.placeMatch(c.Sent, head, was); err != nil {
		return err
	}
	if err := cmp.Or(w.readMembers(c), w.countMatchAttempts(was, c.Match)); err != nil {
		return err
	}
	switch {
	case was == nil:
		return w.enter(c, head)
	case c.Match.Content() == was.Content():
		return nil // a retry
	}
	return w.amend(c, head, was)
}

// storedMatch returns nil if the board has no match with an id.
func (w *Writer) storedMatch(id string) (*match.Match, error) {
	return match.Decode(store.Row{Key: id, Content: w.Rows.Get(layout.Matches, id)})
}

// placeMatch gives a match its place in the order of play, its periods and its aliases. One that replaces another keeps
// what it can of those.
func (w *Writer) placeMatch(sent *rules.SentMatch, head Head, was *match.Match) (*match.Match, error) {
	m, now := sent.Match, w.Now.UnixMicro()
	m.Serial = max(now, head.Serial+1)
	at := m.Serial // so that matches without a time are played as they arrive, whichever server's clock is ahead
	if at-now > maxSerialLead.Microseconds() {
		at = now
	}
	if was != nil {
		m.Serial, at = was.Serial, was.At
	}
	if !sent.IsTimed {
		m.At = at
	}
	if err := keepAliases(&m, was); err != nil {
		return nil, err
	}
	return &m, w.Admit(&m, was, w.Now)
}

// keepAliases fills in each side's unnamed members from the same side of the match as it was.
func keepAliases(m, was *match.Match) error {
	m.Sides = slices.Clone(m.Sides)
	for i := range m.Sides {
		side := &m.Sides[i]
		named := slices.IndexFunc(side.Members, match.IsAlias)
		if named < 0 {
			continue
		}
		var aliases []string
		if was != nil && i < len(was.Sides) {
			aliases = slices.DeleteFunc(slices.Clone(was.Sides[i].Members), func(member string) bool { return !match.IsAlias(member) })
		}
		if unnamed := len(side.Members) - named; unnamed != len(aliases) {
			field := input.Item("sides", i) + ".unnamed"
			if m.IsAdjustment() {
				field = input.Item("adjust", i) + ".unnamed"
			}
			return fault.Invalid(field, "%s is %d, but the stored match has %d erased members there; send the sides in the order that it has", field, unnamed, len(aliases))
		}
		side.Members = slices.Concat(side.Members[:named], aliases)
	}
	return nil
}

// readMembers fills in the members' rows as they stand, and waits for any member who is being erased.
func (w *Writer) readMembers(c *MatchChange) error {
	shown := w.Ranking(w.PeriodsOf(c.Match)[0], "")
	for member := range c.Match.Members() {
		if match.IsAlias(member) {
			continue
		}
		if err := w.Status(member).checkNotRemoving(member, w.Now); err != nil {
			return err
		}
		row := w.Row(shown, member)
		c.Members, c.Results = append(c.Members, member), append(c.Results, Result{Ranking: shown, Was: row, Is: row})
	}
	return nil
}

// enter stores a new match. Its cost does not depend on how many came before.
func (w *Writer) enter(c *MatchChange, head Head) error {
	m := c.Match
	fixtures := w.FixturesOf(m)
	isLate, err := w.isLate(m, fixtures)
	switch {
	case err != nil || w.Rows.Missing():
		return err
	case isLate:
		return w.amend(c, head, nil)
	}
	if err := w.checkLaterMatches(head, nil, m); err != nil {
		return err
	}
	w.cause = bySubmission
	for _, f := range fixtures {
		if err := w.play(f); err != nil {
			return err
		}
	}
	w.storeMatch(nil, m)
	w.setHead(head.after(m))
	for i, member := range c.Members {
		c.Results[i].Is = w.Row(c.Results[i].Ranking, member)
	}
	return nil
}

// isLate reports whether a member of a new match has a later one that depends on it. It asks for all of their entries.
func (w *Writer) isLate(m *match.Match, fixtures []rules.Fixture) (isLate bool, _ error) {
	var room sortkey.Entry
	for _, f := range fixtures {
		for member := range f.Members() {
			entry, err := w.Decode(&room, w.Row(f.Ranking, member))
			if err != nil {
				return false, err
			}
			isLate = isLate || entry != nil && entry.At > m.At
		}
	}
	return isLate && w.Scoring.Style == match.Ladder, nil
}

// play adds a match to one ranking.
func (w *Writer) play(f rules.Fixture) (err error) {
	states := map[string]match.State{}
	for member := range f.Members() {
		if states[member], err = w.stateAt(Place{f.Ranking, member}); err != nil {
			return err
		}
	}
	for _, step := range w.Scoring.Play(f.Heat, func(member string) match.State { return states[member] }) {
		w.Write(stepEdit(f, &step))
		if err := w.PutState(Place{f.Ranking, step.Member}, w.Scoring.With(states[step.Member], &step)); err != nil {
			return err
		}
	}
	return nil
}

// amend stores a change to the matches, and begins the task that has the rankings follow it.
func (w *Writer) amend(c *MatchChange, head Head, was *match.Match) error {
	if err := cmp.Or(w.checkLaterMatches(head, was, c.Match), w.AwaitFinals()); err != nil {
		return err
	}
	if err := w.checkRoomForMatch(was, c.Match); err != nil {
		return err
	}
	if c.Call == "" {
		return ErrNeedsTask
	}
	w.storeMatch(was, c.Match)
	if was != nil {
		w.Rows.Set(layout.MatchHead, layout.ReplacedKey, store.Content{Value: was.Content().Value, State: store.Hidden})
	}
	if c.Match != nil {
		head = head.after(c.Match)
	}
	c.Task = Task{Call: c.Call, Kind: Amending, Of: c.ID}
	head.Task = c.Task
	w.revise(head)
	return nil
}

func (h Head) after(m *match.Match) Head {
	h.Serial, h.Latest = max(h.Serial, m.Serial), max(h.Latest, m.At)
	return h
}

// checkLaterMatches refuses a change too far back on a ladder. One of the two matches may be nil.
func (w *Writer) checkLaterMatches(head Head, was, next *match.Match) error {
	if w.Scoring.Style != match.Ladder || was == nil && next.At >= head.Latest {
		return nil
	}
	from, own := EarlierPosition(was, next), 1
	if was == nil {
		from, own = layout.MatchPosition(next.At, math.MaxInt64), 0 // its serial may change while the plan is run again
	}
	later := w.Rows.Count(layout.Matches, store.Span{From: from, To: layout.MatchPosition(math.MaxInt64, 0)}) - own
	if later > MaxLaterMatches {
		return fault.Invalid("", "%d matches come after this one, and a change may have at most %d played again; send an adjustment instead", later, MaxLaterMatches)
	}
	return nil
}

// EarlierPosition is the first place in the order of play that a change touches. One of the two matches may be nil.
func EarlierPosition(was, next *match.Match) string {
	return min(cmp.Or(was, next).Position(), cmp.Or(next, was).Position())
}

// storeMatch replaces a match and its rows of the index. One of the two may be nil.
func (w *Writer) storeMatch(was, next *match.Match) {
	wasIndexed, isIndexed := IndexKeys(was), IndexKeys(next)
	if !slices.Equal(wasIndexed, isIndexed) {
		for _, key := range wasIndexed {
			w.Rows.Set(layout.MatchIndex, key, store.Content{})
		}
		for _, key := range isIndexed {
			w.Rows.Set(layout.MatchIndex, key, store.Listing(""))
		}
	}
	if next == nil {
		w.Rows.Set(layout.Matches, was.ID, store.Content{})
	} else {
		w.Rows.Set(layout.Matches, next.ID, next.Content())
	}
}

// IndexKeys are those under which the index has a match, which may be nil. Nobody looks for an alias.
func IndexKeys(m *match.Match) (keys []string) {
	if m == nil {
		return nil
	}
	position := m.Position()
	for member := range m.Members() {
		if !match.IsAlias(member) {
			keys = append(keys, layout.StepKey(member, "", position))
		}
	}
	return keys
}

func stepKey(f rules.Fixture, member string) string {
	return layout.StepKey(member, f.Heat.Segment, f.Match.Position())
}

func stepEdit(f rules.Fixture, step *match.Step) store.Edit {
	return store.Set(f.Period.Tables.Steps(), stepKey(f, step.Member), step.Content())
}

// Write sets rows that are no entries, without reading them first.
func (w *Writer) Write(edits ...store.Edit) {
	for _, edit := range edits {
		w.Rows.Set(edit.Table, edit.Key, edit.New)
	}
}

func (w *Writer) stateAt(at Place) (match.State, error) {
	entry, err := w.Entry(at.Ranking, at.Member)
	if err != nil {
		return match.State{}, err
	}
	return w.Scoring.StateIn(entry)
}

// PutState gives a member the entry that a state makes, which is none if the state is empty. An alias has no entry.
func (w *Writer) PutState(at Place, state match.State) error {
	if match.IsAlias(at.Member) {
		return nil
	}
	return w.PutEntry(at.Ranking, at.Member, w.Scoring.Entry(&state))
}
