package plan

import (
	"cmp"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

func (r *rollup) partOf(w *Writer, day Place) (totals []Place) {
	if day.Period.Kind != calendar.Day {
		return nil
	}
	for _, kind := range r.kinds {
		if p := r.belongsIn(w, kind, day.Period); p != nil {
			totals = append(totals, Place{w.Ranking(p, day.Segment), day.Member})
		}
	}
	return totals
}

// verify skips a total that cannot be added up again: some of its days have been deleted, or its last day took scores
// after it had closed.
func (r *rollup) verify(w *Writer, at Place) (bool, error) {
	if !hasAllDays(w, at.Period) || w.IsExpired(at.Period, w.Now) {
		return false, nil
	}
	days, entries, err := r.parts(w, at)
	if err != nil {
		return false, err
	}
	if len(days) > 0 && entries[0] != nil && closedMidDay(w, at.Period, days[0].Period) {
		return false, nil
	}
	right, err := w.total(at.Ranking, entries)
	if err != nil {
		return false, err
	}
	wrong, err := w.mend(at, right)
	if wrong {
		r.noteAllCounted(w, at.Period, days, entries)
	}
	return wrong, err
}

// recount replaces a total by the sum of its stored days.
func (r *rollup) recount(w *Writer, at Place) error {
	days, entries, err := r.parts(w, at)
	if err != nil {
		return err
	}
	total, err := w.total(at.Ranking, entries)
	if err != nil {
		return err
	}
	r.noteAllCounted(w, at.Period, days, entries)
	return w.PutEntry(at.Ranking, at.Member, total)
}

// addUpColumns sets a total's columns to the sums of the stored days that it includes.
func (r *rollup) addUpColumns(w *Writer, at Place, total *sortkey.Entry) error {
	days, entries, err := r.parts(w, at)
	if err != nil {
		return err
	}
	for i, day := range days {
		if counted := r.countedIn(w, at.Period.Kind, day.Period, entries[i]); counted == nil || counted.ID != at.Period.ID {
			entries[i] = nil
		}
	}
	sum, err := w.total(at.Ranking, entries)
	total.Columns = cmp.Or(sum, &sortkey.Entry{}).Columns
	return err
}

// parts returns a total's stored days, newest first, and the member's entry in each, which may be nil.
func (r *rollup) parts(w *Writer, at Place) (days []Place, entries []*sortkey.Entry, _ error) {
	stored := slices.Collect(daysOf(w, at.Period))
	for _, day := range stored {
		ranking := w.Ranking(day, at.Segment)
		entry, err := w.Entry(ranking, at.Member)
		if err != nil {
			return nil, nil, err
		}
		days, entries = append(days, Place{ranking, at.Member}), append(entries, entry)
	}
	return days, entries, nil
}

func (r *rollup) noteAllCounted(w *Writer, total *rules.Period, days []Place, entries []*sortkey.Entry) {
	for i, entry := range entries {
		if entry != nil {
			noteCounted(entry, total.Kind, total)
			r.rewrite(w, days[i], entry)
		}
	}
}

// outdated finds the days whose totals change because a kind of period or a season was added, or a season moved.
func (r *rollup) outdated(old *rules.Set) (stretches []Stretch) {
	if slices.ContainsFunc(r.kinds, func(kind calendar.Kind) bool { return !slices.Contains(old.Kinds, kind) }) {
		return []Stretch{{}}
	}
	before := map[string]*rules.Period{}
	for _, season := range old.Seasons() {
		before[season.ID] = season
	}
	for _, season := range r.seasons {
		if was := before[season.ID]; was == nil {
			stretches = append(stretches, Stretch{season.Start, season.End})
		} else {
			stretches = appendBetween(stretches, was.Start, season.Start)
			stretches = appendBetween(stretches, was.End, season.End)
		}
	}
	return stretches
}

func appendBetween(stretches []Stretch, a, b time.Time) []Stretch {
	switch {
	case a.Before(b):
		return append(stretches, Stretch{a, b})
	case b.Before(a):
		return append(stretches, Stretch{b, a})
	}
	return stretches
}
