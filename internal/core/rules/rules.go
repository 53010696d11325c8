// Package rules checks a board's rules, fills in their defaults, and compiles them to a [Set]: one value that never
// changes, and that answers what the rules mean for a period, a number or a submission. It does no I/O.
package rules

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// Set is a board's checked rules, together with its [Progress].
type Set struct {
	Rules    laureltype.Rules // with the defaults filled in
	Progress Progress

	*Shape                   // of the rankings of members
	Kinds    []calendar.Kind // without the windows
	Calendar *calendar.Calendar

	Windows []calendar.Length
	Frames  []*Period // of the windows: those that are live, oldest first

	features        []feature
	teamShapes      map[string]*Shape // by segment name
	lowest, highest int64             // the bounds on a submitted score
	closingDue      *time.Time        // see [Set.IsClosingDue]; nil for never

	// The last period used of each kind is cached, since nearly every call is about it.
	recent [calendar.Season + 1]atomic.Pointer[Period]
}

// Progress is what time has done to a board, such as which periods are closed or deleted. It is stored beside the
// rules.
type Progress struct {
	Closed    PeriodSet `json:"closed,omitzero"`
	Announced PeriodSet `json:"announced,omitzero"`
	Deleted   PeriodSet `json:"deleted,omitzero"`

	PastTerms []PastTerms `json:"past_terms,omitempty"` // of its leagues, oldest first

	MovementSince time.Time    `json:"movement_since,omitzero"` // when the rule movement last changed
	Frames        []FrameState `json:"frames,omitempty"`        // unlike the sets, these come and go

	Finalizing  string `json:"finalizing,omitzero"`   // the period whose finals are being made; it stands still meanwhile
	FinalsBegun int    `json:"finals_begun,omitzero"` // how many times that has been set
}

// Compile checks rules, and returns them in the form that the other packages work with.
func Compile(r laureltype.Rules, progress Progress) (*Set, error) {
	r = WithDefaults(r)
	if err := checkFields(&r); err != nil {
		return nil, err
	}
	if err := checkTogether(&r); err != nil {
		return nil, err
	}
	s := &Set{Rules: r, Progress: progress, Shape: shapeOf(&r), Calendar: calendarOf(&r), features: featuresOf(&r)}
	for _, name := range r.Periods {
		if kind, isPlain := calendar.ParseKind(string(name)); isPlain {
			s.Kinds = append(s.Kinds, kind)
		}
	}
	if err := s.compileBounds(); err != nil {
		return nil, err
	}
	for _, feature := range s.features {
		if feature.compile == nil {
			continue
		}
		if err := feature.compile(s); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// calendarOf takes rules that have been checked.
func calendarOf(r *laureltype.Rules) *calendar.Calendar {
	zone, _ := LoadZone(r.Timezone)
	dayStart, _ := parseDayStart(r.DayStart)
	weekStart := time.Weekday(slices.Index(weekdays, r.WeekStart))
	seasons := lists.Map(r.Seasons, func(s laureltype.Season) calendar.NamedSpan {
		return calendar.NamedSpan{Name: s.Name, Start: s.StartsAt, End: s.EndsAt}
	})
	return calendar.New(zone, dayStart, weekStart, seasons)
}

func (s *Set) compileBounds() error {
	s.lowest, s.highest = math.MinInt64, math.MaxInt64
	lowestSent, highestSent := s.Rules.MinScore, s.Rules.MaxScore
	err := cmp.Or(s.compileScore("min_score", &s.Rules.MinScore, &s.lowest), s.compileScore("max_score", &s.Rules.MaxScore, &s.highest))
	if err != nil {
		return err
	}
	if s.lowest > s.highest {
		return fault.Invalid("min_score", "min_score %s is above max_score %s; swap them", lowestSent, highestSent)
	}
	return nil
}

// compileScore parses a score in the rules, if there is one, and rewrites it as replies show it.
func (s *Set) compileScore(field string, score *laureltype.Number, value *int64) error {
	if score.IsZero() {
		return nil
	}
	parsed, err := s.Columns[0].Parse(score.String())
	if err != nil {
		return fault.Invalid(field, "%s: %v", field, err)
	}
	*score, *value = s.Number(0, parsed), parsed
	return nil
}
