package plan

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// stepsPerWrite keeps one write from holding up the store.
const stepsPerWrite = 500

// MatchesPerRead is how many matches to read at once. A race may be thousands of times the size of a duel.
func (p *Planner) MatchesPerRead() int {
	if p.Scoring.Style == match.Series {
		return 20
	}
	return 500
}

// minMatches lists and hides the stored entries again after a change to the rule min_matches.
type minMatches struct{ count int }

func newMinMatches(set *rules.Set) follower {
	if !set.HasMatches() {
		return nil
	}
	return minMatches{set.Rules.Matches.MinMatches}
}

func (m minMatches) outdated(old *rules.Set) []Stretch {
	if old.Rules.Matches.MinMatches == m.count {
		return nil
	}
	return []Stretch{{}}
}

func (minMatches) follow(w *Writer, u update) error {
	if u.Was != u.Is {
		return nil
	}
	return w.FollowBan(u.Member, []rules.Ranking{u.Ranking})
}

// Recut returns the ranges of time in which a board's matches fall in other periods than they did under old rules, or
// give other entries.
func Recut(old, next *rules.Set) (stretches []Stretch) {
	if !next.HasMatches() {
		return nil
	}
	isNew := func(kind calendar.Kind) bool { return kind != calendar.Season && !slices.Contains(old.Kinds, kind) }
	was, is := &old.Rules, &next.Rules
	isRebuilt := !rules.SameCalendar(was, is) || !maps.Equal(was.Teams, is.Teams) || was.Decimals != is.Decimals || was.Order != is.Order
	if isRebuilt || slices.ContainsFunc(next.Kinds, isNew) {
		return []Stretch{{}}
	}
	addMissing := func(seasons, from []laureltype.Season) {
		for _, s := range seasons {
			isSame := func(other laureltype.Season) bool {
				return other.Name == s.Name && other.StartsAt.Equal(s.StartsAt) && other.EndsAt.Equal(s.EndsAt)
			}
			if !slices.ContainsFunc(from, isSame) {
				stretches = append(stretches, Stretch{s.StartsAt, s.EndsAt})
			}
		}
	}
	addMissing(old.Rules.Seasons, next.Rules.Seasons)
	addMissing(next.Rules.Seasons, old.Rules.Seasons)
	return stretches
}

// BeginUnnaming begins the task that takes a member out of their matches, as a part of the removal that erases them.
// It does nothing once that removal has ended, since any matches that they have by then are new.
func (w *Writer) BeginUnnaming(task Task, removal string) error {
	if w.Status(task.Of).Removal.Call != removal && !w.Rows.Missing() {
		return nil
	}
	return w.BeginTask(task)
}

// alias is who takes the member's place in a task of unnaming. Once the task has ended, nothing links the two.
func (t Task) alias() string { return match.Alias(t.Call[:12]) }

// UnnameInMatches puts the alias in some of the member's matches, and reports whether more may remain.
func (w *Writer) UnnameInMatches(task Task) (more bool, _ error) {
	const most = 100 // each is a range of its own
	limit := min(w.MatchesPerRead(), most)
	indexed, _ := w.Rows.Range(layout.MatchIndex, layout.PairsFrom(task.Of, limit))
	for _, row := range indexed {
		w.Rows.Known(layout.MatchIndex, row)
		w.Rows.Set(layout.MatchIndex, row.Key, store.Content{})
		name, _ := layout.ParseStepKey(row.Key)
		found, _ := w.Rows.Range(layout.Matches, store.Prefixed(name.Position, 1))
		if len(found) == 0 {
			continue
		}
		m, err := match.Decode(found[0])
		if err != nil {
			return false, err
		}
		m.Rename(task.Of, task.alias())
		w.Rows.Known(layout.Matches, found[0])
		w.Rows.Set(layout.Matches, m.ID, m.Content())
	}
	return len(indexed) == limit, nil
}

// UnnameInSteps hands some of the member's steps in a table over to the alias, and reports whether more may remain.
func (w *Writer) UnnameInSteps(task Task, steps store.Table) (more bool) {
	rows, _ := w.Rows.Range(steps, layout.PairsFrom(task.Of, stepsPerWrite))
	for _, row := range rows {
		w.Rows.Known(steps, row)
		w.Rows.Set(steps, row.Key, store.Content{})
		w.Rows.Set(steps, task.alias()+strings.TrimPrefix(row.Key, task.Of), row.Content)
	}
	return len(rows) == stepsPerWrite
}

// MembersNamedIn returns the members of a match's row, and none for any other row.
func MembersNamedIn(t store.Table, row store.Row) []string {
	if t != layout.Matches {
		return nil
	}
	m, _ := match.Decode(row) // a damaged one names nobody
	if m == nil {
		return nil
	}
	return slices.Collect(m.Members())
}

// LeaveOut has a match count no longer in some rankings that are being cleared, and deletes it if no period is left.
func (w *Writer) LeaveOut(id string, cleared match.Scope) error {
	m, err := w.storedMatch(id)
	if err != nil || m == nil {
		return err
	}
	before := len(w.FixturesOf(m))
	m.LeftOut = append(m.LeftOut, cleared)
	switch len(w.FixturesOf(m)) {
	case before:
	case 0:
		w.storeMatch(m, nil)
	default:
		w.Rows.Set(layout.Matches, m.ID, m.Content())
	}
	return nil
}

// PruneMatches deletes the oldest matches, some at a time, while they count in no period that the board keeps. It
// reports whether more may remain.
func (w *Writer) PruneMatches() (more bool, _ error) {
	head, err := w.idleHead()
	if err != nil {
		return false, err
	}
	rows, _ := w.Rows.Range(layout.Matches, store.Span{Limit: w.MatchesPerRead()})
	pruned := 0
	for _, row := range rows {
		w.Rows.Known(layout.Matches, row)
		m, err := w.storedMatch(row.Key)
		if err != nil {
			return false, err
		}
		if m == nil || len(w.PeriodsOf(m)) > 0 {
			break
		}
		w.storeMatch(m, nil)
		pruned++
	}
	if pruned > 0 {
		w.revise(head)
	}
	return pruned == w.MatchesPerRead(), nil
}

var matchVerifier = verifier{checkRow: checkMatchRow}

// checkMatchRow leaves the steps to the replay that is compared with them, which can also repair them.
func checkMatchRow(p *Planner, _ layout.Value, t store.Table, row store.Row) (err error) {
	switch {
	case t.Name != layout.Matches.Name && t != layout.MatchHead:
	case !p.HasMatches():
		err = errors.New("the board's rules have no matches")
	case row.Key == layout.HeadKey && t == layout.MatchHead:
		_, err = DecodeHead(row.Content)
	default:
		if _, err = match.Decode(row); err != nil {
			err = errors.New("match " + fault.Quote(row.Key) + " cannot be read")
		}
	}
	return err
}
