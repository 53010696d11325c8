package plan

import (
	"slices"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// Submit is a submission and, once it has been applied, what it did.
type Submit struct {
	rules.Submission

	Duplicate bool     // its id had been used, and nothing was applied
	Serial    int64    // of its item in the log, or a duplicate's original; 0 if there is none
	Results   []Result // by period, and in each by segment
	Group     string   // on a board with leagues, the segment that the member's seat has added to Segments

	retryKey      string
	seat          Seat
	resultPeriods []*rules.Period
	resultRoom    [1]Result // spares most submissions an allocation
}

// Result is what a submission did to the member's row in one ranking.
type Result struct {
	rules.Ranking
	Was, Is store.Content

	counted bool // the operator was asked, whatever it decided
}

// Changed reports whether the entry is new, or its columns or time have changed.
func (r *Result) Changed(codec sortkey.Codec) bool {
	return r.Is.Exists() && (!r.Was.Exists() || !codec.SamePlace(r.Was.Value, r.Is.Value))
}

// Submit applies a submission to all of its rankings, or refuses it. The checks are in the order that the API
// promises: duplicate, open period, rate limit.
func (w *Writer) Submit(s *Submit) error {
	w.arriving = true
	periods, isDuplicate := w.firstTry(s)
	s.Duplicate = isDuplicate
	if err := w.joinGroup(s); err != nil {
		return err
	}
	w.readResults(s, periods)
	if isDuplicate {
		s.Serial = w.serialOfFirstTry(s)
		return nil
	}
	if len(s.Periods) == 0 {
		return fault.New(laureltype.ErrNoOpenPeriod,
			"no period of the board takes this score: each that it falls in is closed or no longer kept, or no season holds it")
	}
	status := w.Status(s.Member)
	if err := status.checkNotRemoving(s.Member, w.Now); err != nil {
		return err
	}
	if err := w.countArrival(s.Member); err != nil {
		return err
	}
	for results := range slices.Chunk(s.Results, len(s.Segments)) {
		if err := w.offerToPeriod(s, results, status.State()); err != nil {
			return err
		}
	}
	arrival := w.logSubmission(s)
	w.rememberID(s, arrival)

	if len(w.followers) > 0 {
		for i := range s.Results {
			s.Results[i].Is = w.shownRow(s.Results[i].Ranking, s.Member)
		}
	}
	return nil
}

// readResults has one result for each segment in each period, with the member's row as it stands.
func (w *Writer) readResults(s *Submit, periods []*rules.Period) {
	if s.Results == nil || !slices.Equal(periods, s.resultPeriods) {
		s.resultPeriods = periods
		s.Results = slices.Grow(s.resultRoom[:0], len(periods)*len(s.Segments))
		for _, p := range periods {
			for _, segment := range s.Segments {
				s.Results = append(s.Results, Result{Ranking: w.Ranking(p, segment)})
			}
		}
	}
	for i := range s.Results {
		result := &s.Results[i]
		result.Was = w.shownRow(result.Ranking, s.Member)
		result.Is, result.counted = result.Was, false
	}
}

// offerToPeriod offers a submission to the source rankings of one period, unless its actor has counted there.
func (w *Writer) offerToPeriod(s *Submit, results []Result, state store.State) error {
	var actors layout.Relation
	if s.Actor != "" {
		actors = results[0].Period.Tables.Actors()
		if HasLink(w.Rows, actors, s.Member, s.Actor) {
			return nil
		}
	}
	reached := false
	for i := range results {
		result := &results[i]
		if w.IsDerived(result.Ranking) || s.OnlyExisting && !result.Was.Exists() {
			continue
		}
		reached, result.counted = true, true
		if err := w.offer(s, result, state); err != nil {
			return err
		}
	}
	if reached && s.Actor != "" {
		SetLink(w.Rows, actors, s.Member, s.Actor, true)
	}
	return nil
}

// offer lets the operator decide between a submission and the member's entry in one ranking.
func (w *Writer) offer(s *Submit, result *Result, state store.State) error {
	if len(w.followers) == 0 && w.Rows.Missing() {
		return nil // going on would name no further row
	}
	var room sortkey.Entry
	stored, err := w.Decode(&room, result.Was)
	if err != nil {
		return err
	}
	next, err := w.Apply(stored, &s.Offer)
	if err != nil {
		return errOverflow(result.Ranking)
	}
	result.Is.State = state
	if stored == nil || next != *stored {
		result.Is.Value = w.Codec.Encode(&next)
	}
	return w.replace(result.Ranking, s.Member, result.Was, result.Is)
}
