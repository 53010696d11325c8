package plan

import (
	"cmp"
	"errors"
	"slices"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// An attempt is counted in the same write as its score. Nothing that takes the score away gives the attempt back.

// Entrant is a member's row in a period's [layout.Period.Entrants]. The zero Entrant has never joined.
type Entrant struct {
	IsEntered   bool
	Used, Extra int // attempts
}

// DecodeEntrant reads [used][extra], each a varint.
func DecodeEntrant(row store.Content) (Entrant, error) {
	if !row.Exists() {
		return Entrant{}, nil
	}
	r := fieldReader{rest: row.Value}
	e := Entrant{IsEntered: row.State == store.Listed, Used: r.number(), Extra: r.number()}
	if !r.isWhole() {
		return Entrant{}, errors.New("an entrant's attempts cannot be read")
	}
	return e, nil
}

func (e Entrant) content() store.Content {
	if e == (Entrant{}) {
		return store.Content{}
	}
	row := make(fields, 0, 8).number(e.Used).number(e.Extra).content()
	if e.IsEntered {
		row.State = store.Listed
	}
	return row
}

// AttemptsLeft returns nil if attempts are not limited.
func (p *Planner) AttemptsLeft(e Entrant) *int {
	if p.Rules.Tournament.Attempts == 0 {
		return nil
	}
	return new(max(0, p.Rules.Tournament.Attempts+e.Extra-e.Used))
}

var attemptStep = step{used: (*rules.Set).HasTournament, before: (*Writer).countAttempt, onDuplicate: (*Writer).readAttempts}

func (w *Writer) countAttempt(s *Submit) error {
	entrant, err := w.spendAttempt(s.Periods[0], s.Member)
	s.AttemptsLeft = w.AttemptsLeft(entrant)
	if w.Rows.Missing() {
		return nil // so that the later steps ask for their rows in the same trip
	}
	return err
}

// spendAttempt takes one of a member's attempts in a period, and enters them first if they need not join.
func (w *Writer) spendAttempt(p *rules.Period, member string) (Entrant, error) {
	entrant, err := w.entrant(p, member)
	if err != nil {
		return entrant, err
	}
	if !entrant.IsEntered && w.Rules.Tournament.Join {
		return entrant, fault.New(laureltype.ErrNotEntered, "member %s has not joined period %s; join first", fault.Quote(member), fault.Quote(p.ID))
	}
	if left := w.AttemptsLeft(entrant); left != nil && *left == 0 {
		return entrant, fault.New(laureltype.ErrNoAttemptsLeft, "member %s has used all %d of their attempts in period %s",
			fault.Quote(member), w.Rules.Tournament.Attempts+entrant.Extra, fault.Quote(p.ID))
	}
	entrant.Used++
	return w.putEntrant(p, member, entrant)
}

// countMatchAttempts takes an attempt from each member who is new to a match, or to the period that it is now in. Was
// is nil for a new match.
func (w *Writer) countMatchAttempts(was, next *match.Match) (refusal error) {
	if !w.HasTournament() || next.IsAdjustment() {
		return nil
	}
	periods := w.PeriodsOf(next)
	if len(periods) == 0 {
		return nil // its period has been cleared
	}
	p := periods[0]
	counted := map[string]bool{}
	if was != nil && !was.IsAdjustment() && w.countsIn(was, p) {
		for member := range was.Members() {
			counted[member] = true
		}
	}
	for member := range next.Members() {
		if !counted[member] && !match.IsAlias(member) {
			_, err := w.spendAttempt(p, member)
			refusal = cmp.Or(refusal, err) // the others go on, so that all their rows are asked for in one trip
		}
	}
	return refusal
}

func (w *Writer) countsIn(m *match.Match, p *rules.Period) bool {
	return slices.ContainsFunc(w.PeriodsOf(m), func(other *rules.Period) bool { return other.ID == p.ID })
}

func (w *Writer) readAttempts(s *Submit) error {
	s.AttemptsLeft = nil
	if len(s.firstPeriods) == 0 {
		return nil // the period is past keep
	}
	entrant, err := w.entrant(s.firstPeriods[0], s.Member)
	s.AttemptsLeft = w.AttemptsLeft(entrant)
	return err
}

// Join enters a member in a period, unless they are entered, and sets their extra attempts if any are given.
func (w *Writer) Join(p *rules.Period, member string, extra *int) (Entrant, error) {
	entrant, err := w.entrant(p, member)
	if err != nil {
		return entrant, err
	}
	if extra != nil {
		entrant.Extra = *extra
	}
	return w.putEntrant(p, member, entrant)
}

// Leave frees a member's place. Their attempts stay counted, in case they join again.
func (w *Writer) Leave(p *rules.Period, member string) error {
	entrant, err := w.entrant(p, member)
	if err != nil {
		return err
	}
	entrant.IsEntered = false
	w.Rows.Set(p.Tables.Entrants(), member, entrant.content())
	return nil
}

// putEntrant stores an entrant's row, and first finds them a place if they have none.
func (w *Writer) putEntrant(p *rules.Period, member string, entrant Entrant) (Entrant, error) {
	if !entrant.IsEntered {
		if err := w.admit(p); err != nil {
			return entrant, err
		}
	}
	entrant.IsEntered = true
	w.Rows.Set(p.Tables.Entrants(), member, entrant.content())
	return entrant, nil
}

// everyMember spans all ids, since UTF-8 has no byte 0xff.
var everyMember = store.Span{To: "\xff"}

// admit refuses a newcomer to a period that is full. A count cannot be guarded, so every admission also changes one
// row, which is: of two servers that race for the last place, one has to count again.
func (w *Writer) admit(p *rules.Period) error {
	limit := w.Rules.Tournament.Limit
	if limit == 0 {
		return nil
	}
	var admissions int64
	if row := w.Rows.Get(p.Tables.Admissions(), layout.AdmissionsKey); len(row.Value) == sortkey.IntSize {
		admissions = sortkey.Int(row.Value)
	}
	if w.Rows.Count(p.Tables.Entrants(), everyMember) >= limit {
		return fault.New(laureltype.ErrFull, "period %s has reached its limit of %d entrants", fault.Quote(p.ID), limit)
	}
	w.Rows.Set(p.Tables.Admissions(), layout.AdmissionsKey, store.Content{Value: sortkey.IntString(admissions + 1), State: store.Hidden})
	return nil
}

func (w *Writer) entrant(p *rules.Period, member string) (Entrant, error) {
	return DecodeEntrant(w.Rows.Get(p.Tables.Entrants(), member))
}

var entrantVerifier = rowVerifier(layout.EntrantValue, DecodeEntrant)
