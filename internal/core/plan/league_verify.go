package plan

import (
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

var seatVerifier = verifier{
	covers: func(p *Planner, r rules.Ranking, now time.Time) bool { return p.IsOpenGroup(r, now) },
	verify: func(w *Writer, at Place) ([]Fault, error) {
		isWrong, err := w.verifySeat(at)
		return faultIf(isWrong, at, "the seat of %s is missing, in another group or not counted"), err
	},
	checkRow: checkLeagueRow,
}

func checkLeagueRow(_ *Planner, value layout.Value, _ store.Table, row store.Row) (err error) {
	switch value {
	case layout.CareerValue:
		_, err = DecodeCareer(row.Content, rules.MaxDivisions) // the board may have gained some since it was read
	case layout.VacanciesValue:
		_, err = DecodeVacancies(row.Content)
	}
	return err
}

// verifySeat checks that an entry of an open group has its seat, and that the seat has been counted. Otherwise its
// member could be seated twice, or the group overfilled. It reports whether it had to put anything right.
func (w *Writer) verifySeat(at Place) (wasWrong bool, _ error) {
	if !w.exists(at) {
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
