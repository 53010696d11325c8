package laurel

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/laurelrank/laurel/internal/calendar"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/merge"
	"github.com/laurelrank/laurel/internal/number"
	"github.com/laurelrank/laurel/internal/sortkey"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/view"
)

// ruleset is valid Rules in the form that the internal packages work with. It does no I/O.
type ruleset struct {
	merge.Rule
	rules    Rules
	style    view.Style
	lowest   int64 // the bounds on a submitted score
	highest  int64
	kinds    []calendar.Kind
	calendar *calendar.Calendar

	closed, deleted watermark
	recent          [calendar.Season + 1]atomic.Pointer[period]
}

// Validator returns a function that refuses the submissions that a board with these rules would refuse as
// [ErrInvalid] or [ErrOutOfRange] whatever it held. It lets a whole file be checked before any of it is written.
func (r Rules) Validator() (func(Submission) error, error) {
	set, err := compile(r)
	if err != nil {
		return nil, err
	}
	return func(s Submission) error {
		now := time.Now()
		return set.prepare(new(submitOp), &s, now, now.UnixMicro())
	}, nil
}

func compile(rules Rules) (*ruleset, error) {
	rules = rules.withDefaults()
	if err := cmp.Or(rules.checkFields(), rules.checkTogether()); err != nil {
		return nil, err
	}
	r := &ruleset{rules: rules, style: view.Style(slices.Index(rankStyles, rules.Ranks))}
	r.HalfLife, r.Codec.Ties = merge.HalfLife(rules.HalfLife), sortkey.Ties(slices.Index(tieOrders, rules.Ties))
	for _, column := range append([]Tiebreak{rules.scoreColumn()}, rules.Tiebreaks...) {
		r.Codec.Descending = append(r.Codec.Descending, column.Order == OrderDesc)
		r.Columns = append(r.Columns, number.Column{Kind: number.Kind(slices.Index(numberTypes, column.Type)), Decimals: column.Decimals})
	}
	r.Columns[0].Clock = rules.Format == FormatTime

	for _, name := range rules.Periods {
		kind, _ := calendar.ParseKind(string(name))
		r.kinds = append(r.kinds, kind)
	}
	zone, _ := loadZone(rules.Timezone) // checked above, as is the rest
	dayStart, _ := parseDayStart(rules.DayStart)
	seasons := mapped(inTimeOrder(rules.Seasons), func(s Season) calendar.NamedSpan {
		return calendar.NamedSpan{Name: s.Name, Start: s.StartsAt, End: s.EndsAt}
	})
	r.calendar = calendar.New(zone, dayStart, time.Weekday(slices.Index(weekdays, rules.WeekStart)), seasons)

	r.lowest, r.highest = math.MinInt64, math.MaxInt64
	if err := cmp.Or(r.parseBound("min_score", &r.rules.MinScore, &r.lowest), r.parseBound("max_score", &r.rules.MaxScore, &r.highest)); err != nil {
		return nil, err
	}
	if r.lowest > r.highest {
		return nil, invalid("min_score %s is above max_score %s; swap them", r.rules.MinScore, r.rules.MaxScore)
	}
	return r, nil
}

// parseBound also rewrites the bound as replies show it.
func (r *ruleset) parseBound(field string, bound *Number, value *int64) (err error) {
	if *bound == (Number{}) {
		return nil
	}
	if *value, err = r.Columns[0].Parse(bound.text); err != nil {
		return invalid("%s: %v", field, err)
	}
	*bound = r.format(0, *value)
	return nil
}

func (r *ruleset) parse(field string, column int, n Number) (int64, error) {
	if n == (Number{}) {
		return 0, invalid("%s is missing; send a number", field)
	}
	value, err := r.Columns[column].Parse(n.text)
	switch {
	case err == nil:
		return value, nil
	case errors.Is(err, number.ErrRange):
		return 0, refusal(ErrOutOfRange, "%s: %v", field, err)
	default:
		return 0, invalid("%s: %v", field, err)
	}
}

func (r *ruleset) format(column int, value int64) Number {
	return Number{r.Columns[column].Format(value)}
}

// shownScore is the score that a stored first column stands for at the moment.
func (r *ruleset) shownScore(stored int64, now time.Time) int64 {
	if r.HalfLife == 0 {
		return stored
	}
	return number.FromFloat(r.HalfLife.Value(stored, now.UnixMicro()))
}

// table is where a ranking is stored.
func (r *ruleset) table(p *period, segment string) store.Table {
	if segment == "" {
		return p.whole
	}
	return r.tableNamed(p.tables.RankingName(segment))
}

func (r *ruleset) tableNamed(name string) store.Table {
	return layout.Ranking(name, r.Codec, r.style == view.Dense)
}

// checkSegment checks a segment written name:value. The empty segment is the whole board.
func (r *ruleset) checkSegment(segment string) error {
	if segment == "" {
		return nil
	}
	name, value, found := strings.Cut(segment, ":")
	if !found {
		return invalid(`segment is %s; write it as name:value, such as "city:seoul"`, quoted(segment))
	}
	return cmp.Or(r.checkSegmentName(name), checkSegmentValue(value))
}

func (r *ruleset) checkSegmentName(name string) error {
	if !slices.Contains(r.rules.Segments, name) {
		return invalid("the board has no segment %s; use one of its segments, or add it to them: %s", quoted(name), joined(r.rules.Segments))
	}
	return nil
}

func checkSegmentValue(value string) error { return checkID("segment value", value, maxSegmentBytes) }
