package plan

import (
	"slices"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

// VerifySeat checks that an entry of an open group has its seat, and that the seat has been counted. Otherwise its
// member could be seated twice, or the group overfilled. It reports whether it had to put anything right.
func (w *Writer) VerifySeat(at Place) (wasWrong bool, _ error) {
	if !w.IsOpenGroup(at.Ranking, w.Now) || !w.exists(at) {
		return false, nil
	}
	career, err := w.career(at.Member)
	if err != nil || w.Rows.Missing() {
		return false, err
	}
	division, number, _ := w.ParseGroup(at.Segment)
	switch seat := career.Seat; {
	case seat.Period != at.Period.ID:
		wasWrong = true
		career.Seat = Seat{at.Period.ID, division, Group{Number: number, Scattered: w.Rules.Shards > 1}}
		w.setCareer(at.Member, career)
	case seat.Division != division || seat.Number != number:
		return true, w.Put(at.Ranking, at.Member, store.Content{})
	}
	wasMiscounted, err := w.verifyVacancies(at.Ranking, career.Seat)
	return wasWrong || wasMiscounted, err
}

func (w *Writer) verifyVacancies(group rules.Ranking, seat Seat) (wasWrong bool, _ error) {
	name := w.Rules.Leagues.Divisions[seat.Division].Name
	row := w.Rows.Get(layout.Vacancies, name)
	v, err := DecodeVacancies(row)
	if err != nil || w.Rows.Missing() {
		return false, err
	}
	if v.Period != seat.Period {
		v = Vacancies{Period: seat.Period}
	}
	v.Highest = max(v.Highest, seat.Number)
	if i := slices.IndexFunc(v.Open, func(g OpenGroup) bool { return g.Number == seat.Number }); i >= 0 {
		_, listed := w.Rows.Range(group.Table, store.Span{Limit: 1})
		v.Open[i].Taken = max(v.Open[i].Taken, listed)
	}
	w.Rows.Set(layout.Vacancies, name, v.Content())
	return v.Content() != row, nil
}
