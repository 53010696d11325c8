package plan

import (
	"slices"
	"strings"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// Each shard fills groups of its own, so a seat is taken in the same write as the member's first score, under a guard
// on the division's vacancies.

var seatStep = step{
	used:        hasLeagues,
	before:      (*Writer).joinGroup,
	onDuplicate: (*Writer).findGroupOfFirstTry,
	erase:       (*Writer).eraseCareer,
}

func hasLeagues(set *rules.Set) bool { return set.Rules.Leagues != nil }

// joinGroup adds the member's group to the segments of a submission, and seats them if they need it.
func (w *Writer) joinGroup(s *Submit) error {
	if err := w.awaitClosing(); err != nil || len(s.Periods) == 0 {
		return err
	}
	mayTake := !s.OnlyExisting && !w.isByBannedPlayer(s)
	seat, err := w.seatFor(s.Member, s.Periods[0], mayTake)
	w.setGroup(s, seat)
	return err
}

// findGroupOfFirstTry has a duplicate answered from the group, if any, that its retry id's row names.
func (w *Writer) findGroupOfFirstTry(s *Submit) error {
	var group string
	_, noted := w.firstTry(s)
	if i := strings.Index(noted, " "+rules.GroupPrefix); i >= 0 {
		group = noted[i+1:]
	}
	s.seat = Seat{}
	s.setAddedSegment(group)
	return w.awaitClosing()
}

// awaitClosing makes every score wait while a period is due to close. If only those that need an outcome did, a batch
// would not keep its order.
func (w *Writer) awaitClosing() error {
	if w.IsClosingDue(w.Now) {
		return rules.WaitFor(Settling{})
	}
	return nil
}

func (w *Writer) setGroup(s *Submit, seat Seat) {
	switch {
	case seat.Period == "":
		s.setAddedSegment("")
	case seat != s.seat:
		s.setAddedSegment(w.GroupSegment(seat.Division, seat.Number))
	}
	s.seat = seat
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

// nextGroupNumber gives shard i the numbers i+1, i+1+shards and so on, so that no two shards open the same group.
func nextGroupNumber(highest, shard, shards int) int {
	number := highest + 1
	for (number-1)%shards != shard {
		number++
	}
	return number
}

// closedPeriod returns the period with an id, and fails unless it is closed for good. Until then another server may
// still seat members there, so its rows must not be reused for the next period.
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

// eraseCareer leaves the seat counted as taken, so nobody else gets it.
func (w *Writer) eraseCareer(member string) { w.Rows.Set(layout.Seats, member, store.Content{}) }

// CareerIn reads a row of [layout.Seats].
func (p *Planner) CareerIn(row store.Content) (Career, error) {
	return DecodeCareer(row, len(p.Rules.Leagues.Divisions))
}

func (w *Writer) career(member string) (Career, error) {
	return w.CareerIn(w.Rows.Get(layout.Seats, member))
}

func (w *Writer) setCareer(member string, c Career) { w.Rows.Set(layout.Seats, member, c.Content()) }
