package rules

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/logitem"
	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/merge"
	"github.com/laurelrank/laurel/laureltype"
)

// Limits on a submission.
const (
	MaxRankings = 64              // that it counts in
	MaxAhead    = 5 * time.Minute // of the server's clock, for its time
	MaxPassed   = 10              // members that a result names as overtaken
)

// wholeBoard is the list of segments of a submission that names none.
var wholeBoard = []string{""}

// Submission is a valid submission, with its numbers parsed and its rankings chosen.
type Submission struct {
	Member string
	Offer  merge.Offer
	Retry
	ByPlayer     bool
	Actor        string
	OnlyExisting bool
	Sent         *logitem.Sent // only on a board with a log
	Reading      *Reading      // only on a counter board
	Passed       int           // how many of those overtaken each result names

	Periods  []*Period // those that take it, in the board's order
	Segments []string  // the empty one, for the whole board, and then the others in byte order

	periodRoom [3]*Period // saves most submissions an allocation
}

// Validate checks what a caller sent, and fills in valid. The submission's time is defaultAt if it names none.
func (s *Set) Validate(valid *Submission, sent *laureltype.Submission, now time.Time, defaultAt int64) (err error) {
	*valid = Submission{Member: sent.Member, ByPlayer: sent.ByPlayer, Actor: sent.Actor, OnlyExisting: sent.OnlyExisting}
	offer := &valid.Offer
	if err := input.Member("member", sent.Member); err != nil {
		return err
	}
	if offer.Operator, err = s.operatorFor(sent); err != nil {
		return err
	}
	offer.Entry.At, offer.Timed = defaultAt, !sent.At.IsZero()
	if offer.Timed {
		if offer.Entry.At, err = ParseAt(sent.At, now); err != nil {
			return err
		}
	}
	if offer.Entry.Data, err = input.Data(sent.Data); err != nil {
		return err
	}
	if err := checkPlayersData(sent.ByPlayer, offer.Entry.Data); err != nil {
		return err
	}
	if valid.Retry, err = s.ParseRetry(sent.ID, sent.RetryWindow); err != nil {
		return err
	}
	if err := s.chooseRankings(valid, sent, now); err != nil {
		return err
	}
	if err := s.parseColumns(offer, sent); err != nil {
		return err
	}
	for i := range s.features {
		if check := s.features[i].checkSubmission; check != nil {
			if err := check(s, sent, valid); err != nil {
				return err
			}
		}
	}
	valid.Passed = sent.Passed
	return cmp.Or(checkSourceIsUsed(sent, valid), input.Range("passed", sent.Passed, 0, MaxPassed), s.checkBounds(offer, sent.Score))
}

func (s *Set) operatorFor(sent *laureltype.Submission) (merge.Operator, error) {
	if sent.Operator != "" {
		if s.Rules.Operator == laureltype.OperatorDecay {
			return 0, fault.Invalid("operator", `operator cannot be overridden on a "decay" board; leave it out`)
		}
		if err := input.Choice("operator", sent.Operator, operators[:merge.Decay]...); err != nil {
			return 0, err
		}
	}
	setsTotal := sent.Operator == laureltype.OperatorLatest && s.Rules.Operator == laureltype.OperatorSum
	if setsTotal && sent.Period == "" && len(s.Rules.Periods) > 1 {
		return 0, fault.Invalid("period", `operator "latest" sets a total, and this board has one for each of %s; name the period to set`,
			fault.List(s.Rules.Periods))
	}
	name := cmp.Or(sent.Operator, s.Rules.Operator)
	if sent.Actor != "" {
		if name != laureltype.OperatorSum && name != laureltype.OperatorDecay {
			return 0, fault.Invalid("actor", `actor goes with operators "sum" and "decay", not %q; leave it out`, name)
		}
		if err := input.Member("actor", sent.Actor); err != nil {
			return 0, err
		}
	}
	return merge.Operator(slices.Index(operators, name)), nil
}

// ParseAt checks the time that a caller gave an entry, and returns it in microseconds.
func ParseAt(at, now time.Time) (int64, error) {
	switch {
	case at.After(now.Add(MaxAhead)):
		return 0, fault.Invalid("at", "at %s is more than %s ahead of the server's clock; correct it, or leave it out",
			at.Format(time.RFC3339), laureltype.Duration(MaxAhead))
	case at.UTC().Year() <= minYear:
		return 0, fault.Invalid("at", "at %s is too long ago; use a time after the year %d", at.Format(time.RFC3339), minYear)
	}
	return at.UnixMicro(), nil
}

func (s *Set) parseColumns(offer *merge.Offer, sent *laureltype.Submission) (err error) {
	columns := &offer.Entry.Columns
	if columns[0], err = s.Parse("score", 0, sent.Score); err != nil {
		return err
	}
	if err := s.CheckTiebreakNames(sent.Tiebreaks); err != nil {
		return err
	}
	for i, name := range s.Tiebreaks {
		value := sent.Tiebreaks[name]
		if value.IsZero() && offer.Operator == merge.Sum {
			continue
		}
		if columns[i+1], err = s.Parse("tiebreaks."+name, i+1, value); err != nil {
			return err
		}
	}
	return nil
}

// CheckTiebreakNames refuses a tiebreak that the board lacks.
func (s *Set) CheckTiebreakNames(given map[string]laureltype.Number) error {
	for name := range given {
		if !slices.Contains(s.Tiebreaks, name) {
			return fault.Invalid(input.Key("tiebreaks", name), "the board has no tiebreak %s; its tiebreaks are: %s", fault.Quote(name), fault.List(s.Tiebreaks))
		}
	}
	return nil
}

// checkBounds quotes the score as it was sent, so that the caller can find it.
func (s *Set) checkBounds(offer *merge.Offer, sent laureltype.Number) error {
	switch score := offer.Entry.Columns[0]; {
	case offer.Operator == merge.Decay && score <= 0:
		return fault.Invalid("score", `score is %s; a "decay" board takes only scores above zero`, sent)
	case score < s.lowest:
		return fault.In("score", laureltype.ErrOutOfRange, "score %s is below the board's min_score of %s", sent, s.Rules.MinScore)
	case score > s.highest:
		return fault.In("score", laureltype.ErrOutOfRange, "score %s is above the board's max_score of %s", sent, s.Rules.MaxScore)
	}
	return nil
}

func (s *Set) chooseRankings(valid *Submission, sent *laureltype.Submission, now time.Time) (err error) {
	if valid.Segments, err = s.segmentsOf(sent.Segments); err != nil {
		return err
	}
	periods, err := s.appendPeriods(valid.periodRoom[:0], sent, time.UnixMicro(valid.Offer.Entry.At), now)
	if err != nil {
		return err
	}
	if rankings := len(s.WithWindows(slices.Clip(periods), now)) * len(valid.Segments); rankings > MaxRankings {
		return fault.Invalid("segments", "the score would count in %d rankings, and the limit is %d; send fewer segments", rankings, MaxRankings)
	}

	isShut := func(p *Period) bool { return s.IsClosed(p, now) || s.IsExpired(p, now) }
	if s.Rules.Rollup && isShut(periods[0]) {
		return nil // the other periods change only through their day
	}
	valid.Periods = s.WithWindows(slices.DeleteFunc(periods, isShut), now)
	for i := range s.features {
		if narrow := s.features[i].narrowPeriods; narrow != nil {
			narrow(s, valid, now)
		}
	}
	return nil
}

func (s *Set) segmentsOf(given laureltype.Segments) ([]string, error) {
	if len(given) == 0 {
		return wholeBoard, nil
	}
	segments := []string{""}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if err := s.checkSegmentName(input.Key("segments", name), name); err != nil {
			return nil, err
		}
		for _, value := range given[name] {
			if err := input.SegmentValue("segments."+name, value); err != nil {
				return nil, err
			}
			segments = append(segments, name+":"+value)
		}
	}
	slices.Sort(segments)
	return slices.Compact(segments), nil
}

// appendPeriods appends the periods that a submission falls in, open or not.
func (s *Set) appendPeriods(periods []*Period, sent *laureltype.Submission, at, now time.Time) ([]*Period, error) {
	var zone *time.Location
	if sent.Timezone != "" {
		var err error
		if zone, err = LoadZone(sent.Timezone); err != nil {
			return nil, err
		}
	}
	if sent.Period != "" {
		if err := s.CheckNotWindow(sent.Period, "a submission"); err != nil {
			return nil, err
		}
		only, err := s.Named(sent.Period, now)
		return append(periods, only), err
	}
	for i, kind := range s.Kinds {
		var found calendar.Period
		var ok bool
		if s.Rules.Rollup && i > 0 {
			found, ok = s.Calendar.Containing(kind, periods[0].Period)
		} else {
			found, ok = s.Calendar.At(kind, at, zone)
		}
		if ok {
			periods = append(periods, s.Period(found))
		}
	}
	return periods, nil
}
