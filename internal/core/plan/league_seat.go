package plan

import (
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// Each shard fills groups of its own, so a seat is taken in the same write as the member's first score, under a guard
// on the division's vacancies.

// joinGroup adds the member's group to the segments of a submission, and seats them if they need it.
func (w *Writer) joinGroup(s *Submit) error {
	switch {
	case w.Rules.Leagues == nil:
		return nil
	case w.IsClosingDue(w.Now): // every score waits, and not only those that need an outcome, so a batch keeps its order
		return &UnsettledError{}
	case s.Duplicate:
		s.seat = Seat{}
		s.useGroup(w.groupOfFirstTry(s))
		return nil
	case len(s.Periods) == 0:
		return nil
	}
	seat, err := w.seatFor(s.Member, s.Periods[0], !s.OnlyExisting)
	w.setGroup(s, seat)
	return err
}

func (w *Writer) setGroup(s *Submit, seat Seat) {
	switch {
	case seat.Period == "":
		s.useGroup("")
	case seat != s.seat:
		s.useGroup(w.GroupSegment(seat.Division, seat.Number))
	}
	s.seat = seat
}

// useGroup puts a group's segment, or none, in the place of the one that an earlier run of the plan chose.
func (s *Submit) useGroup(segment string) {
	if segment == s.Group {
		return
	}
	segments := append(make([]string, 0, len(s.Segments)+1), s.Segments...)
	if s.Group != "" {
		segments = slices.DeleteFunc(segments, func(other string) bool { return other == s.Group })
	}
	if segment != "" {
		i, _ := slices.BinarySearch(segments, segment)
		segments = slices.Insert(segments, i, segment)
	}
	s.Segments, s.Group, s.Results = segments, segment, nil
}

// seatFor returns a member's seat in the running period. One who has none gets one if they may.
func (w *Writer) seatFor(member string, p *rules.Period, mayTake bool) (Seat, error) {
	career, err := w.career(member)
	if err != nil || career.Seat.Period == p.ID {
		return career.Seat, err
	}
	if career.Seat.Period != "" {
		if career, err = w.finishSeat(member, career); err != nil {
			return Seat{}, err
		}
	}
	division, err := w.NextDivision(career, w.Now)
	if err != nil || !mayTake {
		return Seat{}, err
	}
	group, err := w.takeSeat(member, p, division)
	if err != nil || w.Rows.Missing() {
		return Seat{}, err
	}
	career.Seat, career.HasAssigned, career.Assigned = Seat{p.ID, division, group}, false, 0
	w.setCareer(member, career)
	return career.Seat, nil
}

// NextDivision returns the division in which a member who has no seat would get one now.
func (p *Planner) NextDivision(c Career, now time.Time) (int, error) {
	if c.HasAssigned || c.Last.Period == "" {
		return c.Assigned, nil
	}
	last, err := p.Named(c.Last.Period, now)
	if err != nil {
		return 0, err
	}
	division := c.Last.Division + c.LastMove
	return division - p.IdleCost(last, now, division), nil
}

// takeSeat counts a member into the shard's open group of a division, and opens a group if there is none.
func (w *Writer) takeSeat(member string, p *rules.Period, division int) (Group, error) {
	name := w.Rules.Leagues.Divisions[division].Name
	v, err := DecodeVacancies(w.Rows.Get(layout.Vacancies, name))
	if err != nil || w.Rows.Missing() {
		return Group{}, err
	}
	if v.Period != p.ID && v.Period != "" {
		if _, err := w.closedPeriod(v.Period); err != nil {
			return Group{}, err
		}
		v = Vacancies{}
	}
	v.Period = p.ID
	v.Open = slices.DeleteFunc(v.Open, func(g OpenGroup) bool { return g.Taken >= w.Rules.Leagues.Size })
	if len(v.Open) == 0 {
		v.Highest = nextGroupNumber(v.Highest, layout.Shard(member, w.Rules.Shards), w.Rules.Shards)
		v.Open = append(v.Open, OpenGroup{Group: Group{Number: v.Highest}})
	}
	v.Open[0].Taken++
	w.Rows.Set(layout.Vacancies, name, v.Content())
	return v.Open[0].Group, nil
}

// nextGroupNumber deals the numbers out to the shards in turn, so that no two of them open the same group.
func nextGroupNumber(highest, shard, shards int) int {
	number := highest + 1
	for (number-1)%shards != shard {
		number++
	}
	return number
}

// closedPeriod returns the period with an id, provided that it is closed for good. Otherwise members may still be seated
// there, so no row about it may be given over to another period.
func (w *Writer) closedPeriod(id string) (*rules.Period, error) {
	p, err := w.Named(id, w.Now)
	if err == nil && !w.Progress.Closed.Has(p.Period) {
		return nil, fault.New(laureltype.ErrNoOpenPeriod, "by another server's clock, period %s is running; send the score again", fault.Quote(id))
	}
	return p, err
}

// Assign sets the division of a member's next seat.
func (w *Writer) Assign(member string, division int) error {
	career, err := w.career(member)
	if err != nil {
		return err
	}
	career.HasAssigned, career.Assigned = true, division
	w.setCareer(member, career)
	return nil
}

// EraseCareer is the last step of the removal that erases a member. Their submissions are still waiting for it, so none
// can leave an entry in a group without a seat. The seat itself stays taken.
func (w *Writer) EraseCareer(member, call string) {
	if w.Rules.Leagues != nil && w.Status(member).Removal.Call == call {
		w.Rows.Set(layout.Seats, member, store.Content{})
	}
}

// CareerIn reads a row of [layout.Seats].
func (p *Planner) CareerIn(row store.Content) (Career, error) {
	return DecodeCareer(row, len(p.Rules.Leagues.Divisions))
}

func (w *Writer) career(member string) (Career, error) {
	return w.CareerIn(w.Rows.Get(layout.Seats, member))
}

func (w *Writer) setCareer(member string, c Career) { w.Rows.Set(layout.Seats, member, c.Content()) }
