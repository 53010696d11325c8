package plan

import (
	"fmt"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
)

// Fault is an entry that disagrees with the rows that it goes with.
type Fault struct {
	Place
	Problem string // for people; it names the member or the team, but not the ranking
}

// verifier is how one feature checks its own rows, for doctor and for a repair. It may have either half, or both.
type verifier struct {
	// covers reports whether verify has anything to check in a ranking.
	covers func(p *Planner, r rules.Ranking, now time.Time) bool
	// verify returns what is wrong about one entry, and puts it right. A mere check throws those writes away.
	verify func(w *Writer, at Place) ([]Fault, error)

	// checkRow fails on a row of the feature's own tables that cannot be read, and passes any other.
	checkRow func(p *Planner, value layout.Value, t store.Table, row store.Row) error
}

// verifiers run in this order on each entry.
var verifiers = []verifier{
	partIndexVerifier,
	derivedVerifier,
	teamVerifier,
	seatVerifier,
	likeVerifier,
	matchVerifier,
	entrantVerifier,
	readingsVerifier,
	summaryVerifier,
	finalVerifier,
}

// rowVerifier is the verifier of a feature whose rows, with one form of value, need only be readable.
func rowVerifier[T any](form layout.Value, decode func(store.Content) (T, error)) verifier {
	return verifier{checkRow: func(_ *Planner, value layout.Value, _ store.Table, row store.Row) (err error) {
		if value == form {
			_, err = decode(row.Content)
		}
		return err
	}}
}

// Verifies reports whether [Writer.Verify] has anything to check in a ranking.
func (p *Planner) Verifies(r rules.Ranking, now time.Time) bool {
	return slices.ContainsFunc(verifiers, func(v verifier) bool { return v.verify != nil && v.covers(p, r, now) })
}

// Verify has each feature check one entry and put right what is wrong. With an error, it returns the faults so far.
func (w *Writer) Verify(at Place) (faults []Fault, _ error) {
	for _, v := range verifiers {
		if v.verify == nil || !v.covers(w.Planner, at.Ranking, w.Now) {
			continue
		}
		found, err := v.verify(w, at)
		faults = append(faults, found...)
		if err != nil {
			return faults, err
		}
	}
	return faults, nil
}

// CheckRow fails if a row is in a feature's table and cannot be read.
func (p *Planner) CheckRow(value layout.Value, t store.Table, row store.Row) error {
	for _, v := range verifiers {
		if v.checkRow == nil {
			continue
		}
		if err := v.checkRow(p, value, t, row); err != nil {
			return err
		}
	}
	return nil
}

// faultIf returns one fault or none. The problem has a %s for who is at the place.
func faultIf(isWrong bool, at Place, problem string) []Fault {
	if !isWrong {
		return nil
	}
	who := at.Member
	if at.By != "" {
		who = at.By + ":" + who
	}
	return []Fault{{at, fmt.Sprintf(problem, fault.Quote(who))}}
}
