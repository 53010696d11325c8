package plan

import (
	"errors"
	"slices"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// A reading is turned into its rise before anything else sees it. So the log holds the rise, and a void takes that off
// and leaves the last reading as it is.

// lastReading is the newest reading from one source. A member's row in [layout.Readings] has, for each of their
// sources, its name after its length, and then 16 bytes after theirs: [value][at].
type lastReading struct {
	source    string
	value, at int64
}

func decodeReadings(row store.Content) (readings []lastReading, _ error) {
	for r := (fieldReader{rest: row.Value}); r.rest != ""; {
		source, numbers := r.text(), r.text()
		if len(numbers) != 2*sortkey.IntSize {
			return nil, errors.New("a member's counters cannot be read")
		}
		readings = append(readings, lastReading{source, sortkey.Int(numbers), sortkey.Int(numbers[sortkey.IntSize:])})
	}
	return readings, nil
}

func encodeReadings(readings []lastReading) store.Content {
	value := make(fields, 0, 48)
	for _, r := range readings {
		value = value.text(r.source).text(sortkey.IntString(r.value) + sortkey.IntString(r.at))
	}
	return value.content()
}

// ConvertReadings returns a member's readings with each value as convert makes it. A damaged row stays as it is.
func ConvertReadings(row store.Content, convert func(score int64) (int64, error)) (_ store.Content, err error) {
	readings, _ := decodeReadings(row)
	if readings == nil {
		return row, nil
	}
	for i := range readings {
		if readings[i].value, err = convert(readings[i].value); err != nil {
			return row, err
		}
	}
	return encodeReadings(readings), nil
}

var counterStep = step{used: func(set *rules.Set) bool { return set.Rules.Counter }, before: (*Writer).offerRise}

// offerRise puts in place of a reading what it has risen by, and remembers it.
func (w *Writer) offerRise(s *Submit) error {
	if s.Reading == nil {
		return nil
	}
	readings, err := decodeReadings(w.Rows.Get(layout.Readings, s.Member))
	if err != nil {
		return err
	}
	offered := s.Reading.Entry
	sent := lastReading{s.Reading.Source, offered.Columns[0], offered.At}
	i := slices.IndexFunc(readings, func(r lastReading) bool { return r.source == sent.source })
	switch {
	case i < 0 && len(readings) == rules.MaxSources:
		return errTooManySources(sent.source, readings)
	case i < 0:
		offered.Columns[0], readings = 0, append(readings, sent)
	case sent.at < readings[i].at:
		s.setOffer(sortkey.Entry{At: sent.at}, true) // which changes no entry, and starts none
		return nil
	default:
		offered.Columns[0], readings[i] = w.rise(readings[i].value, sent.value), sent
	}
	s.setOffer(offered, s.Reading.OnlyExisting)
	w.Rows.Set(layout.Readings, s.Member, encodeReadings(readings))
	return nil
}

func (p *Planner) rise(last, reading int64) int64 {
	if reading < last {
		return reading // the counter has restarted from 0
	}
	rise, _ := p.Columns[0].Sub(reading, last) // neither is negative, so it fits
	return rise
}

func (s *Submit) setOffer(entry sortkey.Entry, onlyExisting bool) {
	s.Offer.Entry, s.OnlyExisting = entry, onlyExisting
	if s.Sent != nil {
		s.Sent.OnlyExisting = onlyExisting
	}
}

func errTooManySources(source string, known []lastReading) error {
	names := lists.Map(known, func(r lastReading) string { return fault.Quote(r.source) })
	return fault.Invalid("source", "source %s would be one more than the %d that a member may have; use one of theirs: %s",
		fault.Quote(source), rules.MaxSources, fault.List(names))
}

var readingsVerifier = rowVerifier(layout.ReadingsValue, decodeReadings)
