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

	AttemptsLeft *int // nil unless a tournament limits them

	// What the steps work out.
	state        store.State     // that the member's entries get
	arrival      int64           // in microseconds
	firstPeriods []*rules.Period // of a duplicate's first try
	addedSegment string          // one of Segments that the caller did not send
	retryKey     string
	seat         Seat

	resultPeriods []*rules.Period
	resultRoom    [1]Result // saves most submissions an allocation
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

// Submit applies a submission to all of its rankings, or refuses it.
func (w *Writer) Submit(s *Submit) error {
	w.cause = bySubmission
	w.cause.isPlayers = s.ByPlayer
	s.Duplicate, s.arrival = false, w.Now.UnixMicro()
	if err := w.runStepsBefore(s); err != nil {
		return err
	}
	if s.Duplicate {
		w.readResults(s, s.firstPeriods)
		return nil
	}

	w.readResults(s, s.Periods)
	for results := range slices.Chunk(s.Results, len(s.Segments)) {
		if err := w.offerToPeriod(s, results); err != nil {
			return err
		}
	}
	w.runStepsAfter(s)

	if len(w.followers) > 0 {
		for i := range s.Results {
			s.Results[i].Is = w.shownRow(s.Results[i].Ranking, s.Member)
		}
	}
	return nil
}

var openPeriodStep = step{before: (*Writer).checkOpenPeriod}

func (*Writer) checkOpenPeriod(s *Submit) error {
	if len(s.Periods) > 0 {
		return nil
	}
	return fault.New(laureltype.ErrNoOpenPeriod,
		"no period of the board takes this score: each that it falls in is closed or no longer kept, or no season holds it")
}

// setAddedSegment replaces the segment, if any, that an earlier run of the plan added. An empty one adds none.
func (s *Submit) setAddedSegment(segment string) {
	if segment == s.addedSegment {
		return
	}
	segments := append(make([]string, 0, len(s.Segments)+1), s.Segments...)
	if s.addedSegment != "" {
		segments = slices.DeleteFunc(segments, func(other string) bool { return other == s.addedSegment })
	}
	if segment != "" {
		i, _ := slices.BinarySearch(segments, segment)
		segments = slices.Insert(segments, i, segment)
	}
	s.Segments, s.addedSegment, s.Results = segments, segment, nil
}

// readResults makes one result for each segment in each period, with the member's row as it stands.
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
func (w *Writer) offerToPeriod(s *Submit, results []Result) error {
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
		if w.IsDerived(result.Ranking) || s.OnlyExisting && !result.Was.Exists() || w.isKeptFromStarting(s, result) {
			continue
		}
		reached, result.counted = true, true
		if err := w.offer(s, result); err != nil {
			return err
		}
	}
	if reached && s.Actor != "" {
		SetLink(w.Rows, actors, s.Member, s.Actor, true)
	}
	return nil
}

// offer lets the operator decide between a submission and the member's entry in one ranking.
func (w *Writer) offer(s *Submit, result *Result) error {
	if len(w.followers) == 0 && w.Rows.Missing() {
		return nil // nothing below would ask for another row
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
	result.Is.State = s.state
	if stored == nil || next != *stored {
		result.Is.Value = w.Codec.Encode(&next)
	}
	return w.replace(result.Ranking, s.Member, result.Was, result.Is)
}
