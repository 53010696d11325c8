// Package plan decides what a change writes. It is pure: it gets rows and sets rows, and knows no store, clock or
// context. A lane runs it and stores the result. A plan may run several times, so it must have no effect outside its
// Rows.
//
// A submission, a removal, a ban and a pop all come down to [Writer.Put] on a member's source entries. Put then lets
// each follower act on the old and the new row. That is the one write path, and the way in which derived rankings,
// such as a rollup's totals, stay equal to their parts.
package plan

import (
	"time"

	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// Rows is one shard of a board, as a plan sees it. Package lane implements it, and documents each method.
//
// A row that has not been read yet shows as absent, and the plan is run again once it has been. So a plan simply asks
// for what it needs. While Missing is true its answers may be wrong, and whatever it decides is thrown away.
type Rows interface {
	Get(t store.Table, key string) store.Content
	Set(t store.Table, key string, c store.Content)
	Known(t store.Table, row store.Row)
	Range(t store.Table, span store.Span) (rows []store.Row, total int)
	Count(t store.Table, span store.Span) int
	Tables(names store.Span) []store.Table
	Missing() bool
	Changed() bool
}

// follower is something that must be kept in step with a board's entries.
type follower interface {
	// follow is called for every entry that changes, those that followers put included.
	follow(w *Writer, u update) error
}

// followers has the constructor of each follower, which returns nil for a board that does not need it. They run in this
// order.
var followers = []func(*rules.Set) follower{
	newFreeze,
	newStillness,
	newCapacity,
	newRollup,
	newWindows,
	newSegmentLimit,
	newMovement,
	newTotalOf, // after the index of segments, which it reads
	newTeams,
	newMinMatches,
}

// update is a change to one entry. Was equals Is when a follower is only asked to catch up.
type update struct {
	rules.Ranking
	Member  string
	Was, Is store.Content
}

// Planner plans the changes of one version of a board.
type Planner struct {
	*rules.Set
	steps     []step
	followers []follower
	derived   []derived
}

// For returns the planner for a board's rules.
func For(set *rules.Set) *Planner {
	p := &Planner{Set: set, steps: stepsFor(set)}
	for _, newFollower := range followers {
		f := newFollower(set)
		if f == nil {
			continue
		}
		p.followers = append(p.followers, f)
		if d, isDerived := f.(derived); isDerived {
			p.derived = append(p.derived, d)
		}
	}
	return p
}

// Writer plans one change.
type Writer struct {
	*Planner
	Rows Rows
	Now  time.Time

	// Unliked are the entries that have gone and left likers behind, which the caller clears afterwards.
	Unliked []LikedEntry

	cause cause
}

// Put is the one write path. It sets a member's row in a ranking, and brings all that follows from it up to date.
func (w *Writer) Put(r rules.Ranking, member string, next store.Content) error {
	return w.replace(r, member, w.Row(r, member), next)
}

func (w *Writer) replace(r rules.Ranking, member string, was, next store.Content) error {
	if was == next {
		return nil
	}
	w.Rows.Set(r.Table, w.Codec.Key(member), next)
	if !next.Exists() {
		w.noteGone(r, member, was)
	}
	return w.notify(update{r, member, was, next})
}

// CatchUp shows the followers an entry that has not changed. A backfill uses it after a change of rules.
func (w *Writer) CatchUp(r rules.Ranking, member string) error {
	row := w.Row(r, member)
	if !row.Exists() {
		return nil
	}
	return w.notify(update{r, member, row, row})
}

func (w *Writer) notify(u update) error {
	for _, f := range w.followers {
		if err := f.follow(w, u); err != nil {
			return err
		}
	}
	return nil
}

// Row returns a member's row in a ranking.
func (w *Writer) Row(r rules.Ranking, member string) store.Content {
	return w.Rows.Get(r.Table, w.Codec.Key(member))
}

// Entry returns a member's entry in a ranking, listed or not, or nil if there is none.
func (w *Writer) Entry(r rules.Ranking, member string) (*sortkey.Entry, error) {
	return w.entryIn(w.Row(r, member))
}

func (w *Writer) entryIn(row store.Content) (*sortkey.Entry, error) {
	if !row.Exists() {
		return nil, nil
	}
	return w.Decode(new(sortkey.Entry), row)
}

// PutEntry is [Writer.Put] for an entry that was not made from the stored one. The entry keeps its likes, and is
// listed unless the member is banned or provisional. A nil entry deletes the row.
func (w *Writer) PutEntry(r rules.Ranking, member string, entry *sortkey.Entry) error {
	was := w.Row(r, member)
	if entry == nil {
		return w.replace(r, member, was, store.Content{})
	}
	next := *entry
	next.Likes = int64(w.Likes(was))
	return w.replace(r, member, was, w.RowFor(w.Status(member), w.Codec.Encode(&next)))
}

// noteGone notes a deleted row's likers, which must be deleted too, and counts it for a removal's receipt.
func (w *Writer) noteGone(r rules.Ranking, member string, was store.Content) {
	if w.Likes(was) > 0 {
		w.Unliked = append(w.Unliked, LikedEntry{r.Period, member})
	}
	if w.isRemoving(r) && w.IsShown(r.Period, w.Now) {
		w.cause.removal.rankings++
	}
}
