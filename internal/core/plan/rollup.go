package plan

import (
	"iter"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// rollup keeps, in each period but a day, the sum of the days that start in it.
//
// A total cannot always be added up afresh, since old days may have been deleted. So each day's row says which totals
// include it, and a change takes off exactly what was put in, whatever has become of the rules meanwhile.
type rollup struct {
	kinds   []calendar.Kind
	seasons map[int64]*rules.Period // by SeasonTag
}

// rolledBits are the bits of [sortkey.Entry.Rolled].
var rolledBits = [...]uint8{calendar.All: 1, calendar.Week: 2, calendar.Month: 4, calendar.Year: 8, calendar.Season: 16}

// SeasonTag is what [sortkey.Entry.Extra] holds for a day that is in a season's total. It is never 0.
func SeasonTag(season *rules.Period) int64 { return int64(xxhash.Sum64String(season.ID) | 1) }

func newRollup(set *rules.Set) follower {
	if !set.Rules.Rollup {
		return nil
	}
	r := &rollup{seasons: map[int64]*rules.Period{}}
	for _, kind := range set.Kinds {
		if int(kind) < len(rolledBits) && rolledBits[kind] != 0 {
			r.kinds = append(r.kinds, kind)
		}
	}
	for _, season := range set.Seasons() {
		r.seasons[SeasonTag(season)] = season
	}
	return r
}

func (r *rollup) keeps(at rules.Ranking) bool { return slices.Contains(r.kinds, at.Period.Kind) }

func (r *rollup) follow(w *Writer, u update) error {
	if u.Period.Kind != calendar.Day {
		return nil
	}
	var room [2]sortkey.Entry
	was, err := w.Decode(&room[0], u.Was)
	if err != nil {
		return err
	}
	is, err := w.Decode(&room[1], u.Is)
	if err != nil {
		return err
	}
	for _, kind := range r.kinds {
		from, to := r.countedIn(w, kind, u.Period, was), r.belongsIn(w, kind, u.Period)
		if to != nil && w.cause.isNewScore && w.IsClosed(to, w.Now) {
			continue // a season can close while its last day still takes scores
		}
		if err := r.move(w, u, from, to, was, is); err != nil {
			return err
		}
		if is != nil {
			noteCounted(is, kind, to)
		}
	}
	if is != nil {
		r.rewrite(w, Place{u.Ranking, u.Member}, is)
	}
	return nil
}

// move takes a day's old entry out of one total, and puts its new entry into another, which is usually the same.
func (r *rollup) move(w *Writer, u update, from, to *rules.Period, was, is *sortkey.Entry) error {
	if from != nil && to != nil && from.ID == to.ID {
		return r.adjust(w, u, to, was, is)
	}
	if err := r.adjust(w, u, from, was, nil); err != nil {
		return err
	}
	return r.adjust(w, u, to, nil, is)
}

// belongsIn returns the period of a kind that a day is a part of by the present rules, if any.
func (r *rollup) belongsIn(w *Writer, kind calendar.Kind, day *rules.Period) *rules.Period {
	if p, ok := w.Calendar.Containing(kind, day.Period); ok {
		return w.Period(p)
	}
	return nil
}

// countedIn returns the period of a kind whose total includes a day's entry, if any.
func (r *rollup) countedIn(w *Writer, kind calendar.Kind, day *rules.Period, entry *sortkey.Entry) *rules.Period {
	switch {
	case entry == nil || entry.Rolled&rolledBits[kind] == 0:
		return nil
	case kind == calendar.Season:
		return r.seasons[entry.Extra]
	}
	return r.belongsIn(w, kind, day)
}

func noteCounted(day *sortkey.Entry, kind calendar.Kind, in *rules.Period) {
	day.Rolled &^= rolledBits[kind]
	if kind == calendar.Season {
		day.Extra = 0
	}
	if in == nil {
		return
	}
	day.Rolled |= rolledBits[kind]
	if kind == calendar.Season {
		day.Extra = SeasonTag(in)
	}
}

// rewrite stores a day's note of which totals include it. It bypasses Put, since the entry's place does not change.
func (r *rollup) rewrite(w *Writer, day Place, entry *sortkey.Entry) {
	row := w.Row(day.Ranking, day.Member)
	row.Value = w.Codec.Encode(entry)
	w.Rows.Set(day.Table, w.Codec.Key(day.Member), row)
}

// adjust changes one total for a day that has gone from was to is.
func (r *rollup) adjust(w *Writer, u update, p *rules.Period, was, is *sortkey.Entry) error {
	if p == nil || samePart(was, is) && !w.cause.undoes || w.IsExpired(p, w.Now) {
		return nil
	}
	at := Place{w.Ranking(p, u.Segment), u.Member}
	if w.isRemoving(at.Ranking) {
		return w.PutEntry(at.Ranking, at.Member, nil)
	}
	total, err := w.Entry(at.Ranking, at.Member)
	switch {
	case err != nil || total == nil && (is == nil || samePart(was, is)):
		return err
	case total == nil:
		return w.PutEntry(at.Ranking, at.Member, &sortkey.Entry{Columns: is.Columns, At: is.At, Seen: is.At, Data: is.Data})
	case was != nil && closedMidDay(w, p, u.Period) && hasAllDays(w, p):
		return r.recount(w, at) // the total may lack what the day gained after the season had closed
	}
	return r.shift(w, at, total, was, is)
}

// shift moves a total that exists by the difference in one of its days.
func (r *rollup) shift(w *Writer, at Place, total, was, is *sortkey.Entry) (err error) {
	isRewritten := was != nil && !w.cause.isNewScore // by a correction, a void or a removal
	next := *total
	if next.Columns, err = w.Retotal(total, was, is); err != nil {
		return errOverflow(at.Ranking)
	}
	if isRewritten && w.hasFloats() && hasAllDays(w, at.Period) {
		if err := r.addUpColumns(w, at, &next); err != nil { // taking a huge float off does not undo its rounding
			return err
		}
	}
	if is != nil && next.Columns != total.Columns {
		next.At = max(total.At, is.At)
	}
	if is != nil && is.Data != "" && (!isRewritten || is.Data != was.Data) {
		next.Data = is.Data
	}
	next.Seen = next.At
	if is == nil || w.cause.undoes || isRewritten && (is.At != was.At || is.Data != was.Data) {
		return r.redate(w, at, &next)
	}
	return w.PutEntry(at.Ranking, at.Member, &next)
}

func samePart(a, b *sortkey.Entry) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Columns == b.Columns && a.At == b.At && a.Data == b.Data
}

// redate stores a total that has lost a part, or had one rewritten, with the time and data of the newest days that remain.
func (r *rollup) redate(w *Writer, at Place, total *sortkey.Entry) error {
	var zero [sortkey.MaxColumns]int64
	needsData := total.Data != ""
	remains, dated := false, false
	total.Data = ""
	for day := range daysOf(w, at.Period) {
		entry, err := w.Entry(w.Ranking(day, at.Segment), at.Member)
		if err != nil {
			return err
		}
		if entry != nil {
			remains = true
			if !dated {
				total.At, total.Seen = entry.At, entry.At
				dated = entry.Columns != zero // a day that adds nothing does not cost the total its place
			}
			if needsData && entry.Data != "" {
				total.Data, needsData = entry.Data, false
			}
		}
		if dated && !needsData || w.Rows.Missing() && day.Start.YearDay()%daysPerRead == 0 {
			break
		}
	}
	if !remains && (total.Columns == zero || hasAllDays(w, at.Period)) {
		total = nil
	}
	return w.PutEntry(at.Ranking, at.Member, total)
}

// daysPerRead keeps the search for a member's newest day from reading all of them.
const daysPerRead = 16

// daysOf yields, newest first, the stored days that start in a period.
func daysOf(w *Writer, p *rules.Period) iter.Seq[*rules.Period] {
	return func(yield func(*rules.Period) bool) {
		for day := range w.storedPeriods(calendar.Day, p.Start, p.End) {
			total, ok := w.Calendar.Containing(p.Kind, day.Period)
			if ok && total.ID == p.ID && !yield(day) {
				return
			}
		}
	}
}

// hasAllDays reports whether none of a period's days has been deleted for its age.
func hasAllDays(w *Writer, p *rules.Period) bool {
	through, someDeleted := w.Progress.Deleted.Through[calendar.Day.String()]
	return !someDeleted || p.Kind != calendar.All && !through.After(p.Start)
}

func closedMidDay(w *Writer, p, day *rules.Period) bool {
	return p.Kind == calendar.Season && p.End.Before(day.End) && w.IsClosed(p, w.Now)
}
