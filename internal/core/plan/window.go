package plan

import (
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// windows keeps each live frame of the board's rolling windows in step with its parts, which are days or hours.
//
// A frame that is being built may lack entries, but those that it has are up to date. So a change to one part is
// applied to the frame's entry as a difference, whatever the window's length. The other parts are read only when that
// is not enough, as when the best part is removed.
type windows struct{}

// combiner makes one entry of a window's parts. Any entry may be nil.
type combiner interface {
	// all combines the parts, oldest first.
	all(parts []*sortkey.Entry) (entry *sortkey.Entry, fits bool)

	// replace returns an entry after one of its parts has gone from was to is, unless that depends on the other parts.
	replace(entry, was, is *sortkey.Entry) (next *sortkey.Entry, isKnown bool)
}

func newWindows(set *rules.Set) follower {
	if len(set.Windows) == 0 {
		return nil
	}
	return windows{}
}

func (w *Writer) combiner() combiner {
	if w.Rules.Operator == laureltype.OperatorBest && !w.Rules.Rollup {
		return bestOfParts{w.Shape}
	}
	return sumOfParts{w.Shape}
}

func (windows) keeps(at rules.Ranking) bool { return at.Period.Frame != nil }

// feedsWindows reports whether a window's ranking of a segment is made of the same ranking in its parts. A
// total is not: it adds up the window's own segments, whose bests may be from different days.
func (w *Writer) feedsWindows(segment string) bool { return segment != "" || w.Rules.TotalOf == "" }

func (windows) follow(w *Writer, u update) error {
	if u.Period.Frame != nil || !w.feedsWindows(u.Segment) {
		return nil
	}
	for _, frame := range w.Frames { // oldest first, since one may be built from the one before
		if !frame.Frame.Holds(u.Period) || w.Progress.Deleted.Has(u.Period.Period) {
			continue
		}
		if err := w.followPart(Place{w.Ranking(frame, u.Segment), u.Member}, u); err != nil {
			return err
		}
	}
	return nil
}

// followPart brings one entry of a frame up to date with a change to one of its parts.
func (w *Writer) followPart(at Place, u update) error {
	if w.isRemoving(at.Ranking) {
		return w.PutEntry(at.Ranking, at.Member, nil)
	}
	var room [3]sortkey.Entry
	was, err := w.Decode(&room[0], u.Was)
	if err != nil {
		return err
	}
	is, err := w.Decode(&room[1], u.Is)
	if err != nil || samePart(was, is) {
		return err
	}
	stored, err := w.Decode(&room[2], w.Row(at.Ranking, at.Member))
	if err != nil {
		return err
	}

	var next *sortkey.Entry
	var isKnown bool
	if stored == nil && !at.Period.IsReady() {
		next, isKnown, err = w.fromPreviousFrame(at)
	} else {
		next, isKnown = w.combiner().replace(stored, was, is)
	}
	if err != nil || !isKnown && stored == nil && w.Rows.Missing() { // the entry may only be unread
		return err
	}
	if !isKnown {
		var fits bool
		if next, fits, err = w.fromParts(at); err != nil {
			return err
		}
		// Nothing can be refused for the sake of a frame that is not running yet, and no removal at all.
		if !fits && is != nil && w.IsShown(at.Period, w.Now) {
			return errOverflow(at.Ranking)
		}
	}
	return w.PutEntry(at.Ranking, at.Member, next)
}

// EnterInFrame gives a member their entry in a ranking of a frame that is being built, unless they have it.
//
// Parts may omit any that was seen without the member after the frame went live. A later score there would have entered
// the member, so that part need not be read or guarded.
func (w *Writer) EnterInFrame(r rules.Ranking, member string, parts []*rules.Period) error {
	at := Place{r, member}
	if !w.feedsWindows(r.Segment) || w.exists(at) {
		return nil
	}
	entry, isKnown, err := w.fromPreviousFrame(at)
	if err != nil || w.Rows.Missing() {
		return err
	}
	if !isKnown {
		if entry, _, err = w.combine(at, parts); err != nil {
			return err
		}
	}
	return w.PutEntry(r, member, entry)
}

// fromPreviousFrame works an entry out from the frame before, less the part that leaves and with the one that comes.
func (w *Writer) fromPreviousFrame(at Place) (_ *sortkey.Entry, isKnown bool, _ error) {
	frame := at.Period.Frame
	if frame.Previous == nil {
		return nil, false, nil
	}
	entries, err := w.entriesIn(at, frame.Previous, frame.Previous.Frame.Parts[0], frame.Parts[len(frame.Parts)-1])
	if err != nil {
		return nil, false, err
	}
	entry, leaving, coming := entries[0], entries[1], entries[2]
	if entry, isKnown = w.combiner().replace(entry, leaving, nil); !isKnown {
		return nil, false, nil
	}
	entry, isKnown = w.combiner().replace(entry, nil, coming)
	return entry, isKnown, nil
}

// fromParts works an entry out afresh. A sum that does not fit is clamped to its column's range.
func (w *Writer) fromParts(at Place) (_ *sortkey.Entry, fits bool, _ error) {
	return w.combine(at, at.Period.Frame.Parts)
}

func (w *Writer) combine(at Place, parts []*rules.Period) (_ *sortkey.Entry, fits bool, _ error) {
	entries, err := w.entriesIn(at, parts...)
	if err != nil {
		return nil, false, err
	}
	entry, fits := w.combiner().all(entries)
	return entry, fits, nil
}

// entriesIn returns a member's entry, or nil, in the same segment of each of some periods.
func (w *Writer) entriesIn(at Place, periods ...*rules.Period) (entries []*sortkey.Entry, err error) {
	entries = make([]*sortkey.Entry, len(periods))
	for i, p := range periods {
		if w.Progress.Deleted.Has(p.Period) {
			continue // its rows are going, and no follower is told
		}
		if entries[i], err = w.Entry(w.Ranking(p, at.Segment), at.Member); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// shownRow is the row that a receipt shows. In a window that is still being built, it may not be stored yet, and a
// total may lack some of its parts.
func (w *Writer) shownRow(r rules.Ranking, member string) store.Content {
	row := w.Row(r, member)
	if r.Period.IsReady() || w.Rows.Missing() {
		return row
	}
	var entry *sortkey.Entry // a damaged part is reported wherever it is read itself
	switch at := (Place{r, member}); {
	case !w.feedsWindows(r.Segment):
		entry, _ = w.totalOnceBuilt(at)
	case !row.Exists():
		entry, _, _ = w.fromParts(at)
	}
	if entry == nil {
		return row
	}
	return store.Content{Value: w.Codec.Encode(entry), State: w.Status(member).State()}
}

func (windows) partOf(w *Writer, part Place) (entries []Place) {
	for _, frame := range w.Frames {
		if frame.IsReady() && frame.Frame.Holds(part.Period) {
			entries = append(entries, Place{w.Ranking(frame, part.Segment), part.Member})
		}
	}
	return entries
}

// verify mends the later frames along with a wrong entry, as they may have been built from it.
func (windows) verify(w *Writer, at Place) (wrong bool, _ error) {
	if !at.Period.Frame.IsLive() || !w.feedsWindows(at.Segment) || !at.Period.IsReady() && !w.exists(at) {
		return false, nil
	}
	stored, err := w.Entry(at.Ranking, at.Member)
	if err != nil {
		return false, err
	}
	right, _, err := w.fromParts(at)
	if err != nil || w.Rows.Missing() || samePart(stored, right) && (right == nil || stored.Extra == right.Extra) {
		return false, err
	}
	for _, frame := range w.Frames {
		if frame.ID != at.Period.ID || frame.End.Before(at.Period.End) {
			continue
		}
		later := Place{w.Ranking(frame, at.Segment), at.Member}
		if right, _, err = w.fromParts(later); err != nil {
			return false, err
		}
		if err := w.PutEntry(later.Ranking, later.Member, right); err != nil {
			return false, err
		}
	}
	return true, nil
}
