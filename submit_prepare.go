package laurel

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/calendar"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/merge"
)

const (
	maxRankings = 64 // that one submission counts in
	maxAhead    = 5 * time.Minute
)

// wholeBoard is the list of segments of a submission that names none.
var wholeBoard = []string{""}

// prepare validates a submission and chooses its rankings. Stamp is its time if it names none.
func (r *ruleset) prepare(op *submitOp, s *Submission, now time.Time, stamp int64) (err error) {
	*op = submitOp{member: s.Member, now: now, actor: s.Actor, onlyExisting: s.OnlyExisting}
	if err := checkMember("member", s.Member); err != nil {
		return err
	}
	if op.offer.Operator, err = r.operatorFor(s); err != nil {
		return err
	}
	if err := r.fillTime(&op.offer, s.At, now, stamp); err != nil {
		return err
	}
	if op.offer.Entry.Data, err = compactData(s.Data); err != nil {
		return err
	}
	if s.ID != "" {
		if err := checkText("id", s.ID, maxRetryIDBytes); err != nil {
			return err
		}
		op.retryKey = layout.MemberDigest(s.Member, s.ID)
	}
	if op.segments, err = r.segmentsOf(s.Segments); err != nil {
		return err
	}
	var room [calendar.Season + 1]*period
	periods, err := r.periodsOf(room[:0], s, time.UnixMicro(op.offer.Entry.At), now)
	if err != nil {
		return err
	}
	if rankings := len(periods) * len(op.segments); rankings > maxRankings {
		return invalid("the score would count in %d rankings, and the limit is %d; send fewer segments", rankings, maxRankings)
	}
	if err := r.fillColumns(&op.offer, s); err != nil {
		return err
	}
	r.aim(op, r.open(periods, now))
	return nil
}

func (r *ruleset) operatorFor(s *Submission) (merge.Operator, error) {
	if s.Operator != "" {
		if r.rules.Operator == OperatorDecay {
			return 0, invalid(`operator cannot be overridden on a "decay" board; leave it out`)
		}
		if err := checkChoice("operator", s.Operator, operators[:merge.Decay]...); err != nil {
			return 0, err
		}
	}
	name := cmp.Or(s.Operator, r.rules.Operator)
	if s.Actor != "" {
		if name != OperatorSum && name != OperatorDecay {
			return 0, invalid(`actor goes with operators "sum" and "decay", not %q; leave it out`, name)
		}
		if err := checkMember("actor", s.Actor); err != nil {
			return 0, err
		}
	}
	return merge.Operator(slices.Index(operators, name)), nil
}

func (r *ruleset) fillTime(offer *merge.Offer, at, now time.Time, stamp int64) error {
	switch {
	case at.IsZero():
		offer.Entry.At = stamp
	case at.After(now.Add(maxAhead)):
		return invalid("at %s is more than %s ahead of the server's clock; correct it, or leave it out", at.Format(time.RFC3339), Duration(maxAhead))
	case at.UTC().Year() <= minYear:
		return invalid("at %s is too long ago; use a time after the year %d", at.Format(time.RFC3339), minYear)
	default:
		offer.Entry.At, offer.Timed = at.UnixMicro(), true
	}
	return nil
}

func (r *ruleset) fillColumns(offer *merge.Offer, s *Submission) (err error) {
	columns := &offer.Entry.Columns
	if columns[0], err = r.parse("score", 0, s.Score); err != nil {
		return err
	}
	for name := range s.Tiebreaks {
		if !slices.ContainsFunc(r.rules.Tiebreaks, func(t Tiebreak) bool { return t.Name == name }) {
			names := mapped(r.rules.Tiebreaks, func(t Tiebreak) string { return t.Name })
			return invalid("the board has no tiebreak %s; its tiebreaks are: %s", quoted(name), joined(names))
		}
	}
	for i, tiebreak := range r.rules.Tiebreaks {
		if value := s.Tiebreaks[tiebreak.Name]; value != (Number{}) || offer.Operator != merge.Sum {
			if columns[i+1], err = r.parse("tiebreaks."+tiebreak.Name, i+1, value); err != nil {
				return err
			}
		}
	}
	switch score := columns[0]; {
	case offer.Operator == merge.Decay && score <= 0:
		return invalid(`score is %s; a "decay" board takes only scores above zero`, r.format(0, score))
	case score < r.lowest:
		return refusal(ErrOutOfRange, "score %s is below the board's min_score of %s", r.format(0, score), r.rules.MinScore)
	case score > r.highest:
		return refusal(ErrOutOfRange, "score %s is above the board's max_score of %s", r.format(0, score), r.rules.MaxScore)
	}
	return nil
}

// segmentsOf returns the whole board and then each segment, in byte order.
func (r *ruleset) segmentsOf(given Segments) ([]string, error) {
	if len(given) == 0 {
		return wholeBoard, nil
	}
	segments := []string{""}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if err := r.checkSegmentName(name); err != nil {
			return nil, err
		}
		for _, value := range given[name] {
			if err := checkSegmentValue(value); err != nil {
				return nil, err
			}
			segments = append(segments, name+":"+value)
		}
	}
	slices.Sort(segments)
	return slices.Compact(segments), nil
}

// periodsOf appends the periods that a submission falls in, open or not.
func (r *ruleset) periodsOf(periods []*period, s *Submission, at, now time.Time) ([]*period, error) {
	var zone *time.Location
	if s.Timezone != "" {
		var err error
		if zone, err = loadZone(s.Timezone); err != nil {
			return nil, err
		}
	}
	if s.Period != "" {
		if r.rules.Rollup {
			return nil, invalid("period cannot be given on a rollup board; send an at within the day to correct")
		}
		only, err := r.named(s.Period, now)
		return append(periods, only), err
	}
	for i, kind := range r.kinds {
		var found calendar.Period
		var ok bool
		if r.rules.Rollup && i > 0 {
			found, ok = r.calendar.Containing(kind, periods[0].Period)
		} else {
			found, ok = r.calendar.At(kind, at, zone)
		}
		if ok {
			periods = append(periods, r.period(found))
		}
	}
	return periods, nil
}

// open keeps the periods that take scores. A rollup's other periods change only through their day.
func (r *ruleset) open(periods []*period, now time.Time) []*period {
	shut := func(p *period) bool { return r.isClosed(p, now) || r.isExpired(p, now) }
	if r.rules.Rollup && shut(periods[0]) {
		return nil
	}
	return slices.DeleteFunc(periods, shut)
}

// aim gives an operation one target for each of its segments in each period.
func (r *ruleset) aim(op *submitOp, periods []*period) {
	op.targets = op.firstTarget[:0]
	if count := len(periods) * len(op.segments); count > len(op.firstTarget) {
		op.targets = make([]target, 0, count)
	}
	for _, p := range periods {
		for _, segment := range op.segments {
			op.targets = append(op.targets, target{period: p, table: r.table(p, segment)})
		}
	}
}
