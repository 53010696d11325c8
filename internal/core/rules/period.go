package rules

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// Period is a stretch of time, and where it is stored.
type Period struct {
	calendar.Period
	Tables layout.Period
	Whole  store.Table // the whole board's ranking
	Frame  *Frame      // nil unless it is of a rolling window
}

// Period adds to a period of the calendar where it is stored. For a window, see [Set.FrameAt].
func (s *Set) Period(p calendar.Period) *Period {
	if recent := s.recent[p.Kind].Load(); recent != nil && recent.ID == p.ID {
		return recent
	}
	made := s.newPeriod(p)
	s.recent[p.Kind].Store(made)
	return made
}

func (s *Set) newPeriod(p calendar.Period) *Period {
	tables := layout.PeriodOf(p.Kind.String(), p.ID)
	return &Period{Period: p, Tables: tables, Whole: s.Table(tables.RankingName(""))}
}

// Stored returns the period whose tables have a prefix.
func (s *Set) Stored(tables layout.Period) (*Period, error) {
	if IsFrame(tables) {
		return s.storedFrame(tables)
	}
	found, err := s.Calendar.Resolve(tables.ID(), time.Time{}) // an id means the same at any time
	if err != nil {
		return nil, fmt.Errorf("the store has tables of a period that the board's rules lack: %w", err)
	}
	return s.Period(found), nil
}

// Seasons returns the board's seasons, oldest first.
func (s *Set) Seasons() []*Period {
	return lists.Map(inTimeOrder(s.Rules.Seasons), func(season laureltype.Season) *Period { return s.Period(seasonPeriod(season)) })
}

// Named finds the period that a caller means, whether or not it is still kept. The empty name is the current period
// of the board's first kind.
func (s *Set) Named(name string, now time.Time) (*Period, error) {
	if name == "" {
		name = string(s.Rules.Periods[0])
	}
	if window, isOwn := s.windowNamed(name); isOwn {
		return s.FrameAt(window, now), nil
	}
	kind, wellFormed := calendar.KindOf(name)
	if wellFormed && !slices.Contains(s.Kinds, kind) {
		return nil, fault.Invalid("period", "period %s is of kind %q, which the board lacks; its periods are: %s",
			fault.Quote(name), kind, fault.List(s.Rules.Periods))
	}
	found, err := s.Calendar.Resolve(name, now)
	switch {
	case errors.Is(err, calendar.ErrNotFound):
		return nil, fault.In("period", laureltype.ErrPeriodNotFound, "period: %v", err)
	case err != nil:
		return nil, fault.Invalid("period", "period: %v", err)
	}
	return s.Period(found), nil
}

// Kept is [Set.Named] for a period that the board must still keep. For a window that is still being built, it
// fails with a [WaitError].
func (s *Set) Kept(name string, now time.Time) (*Period, error) {
	p, err := s.Named(name, now)
	if err == nil && !p.IsReady() {
		return nil, WaitFor(WindowBuild{p.ID})
	}
	if err == nil && s.IsExpired(p, now) {
		return nil, fault.In("period", laureltype.ErrPeriodNotFound, "period %s is past what the board keeps; ask for a newer one", fault.Quote(p.ID))
	}
	return p, err
}

// Kind finds the kind of period that a caller means. The empty name is the board's first that is no window.
func (s *Set) Kind(name laureltype.PeriodKind) (calendar.Kind, error) {
	if name == "" {
		return s.Kinds[0], nil
	}
	if err := input.Choice("kind", name, s.Rules.Periods...); err != nil {
		return 0, err
	}
	if isWindow(name) {
		return 0, fault.Invalid("kind", "kind %q is a rolling window, which has no history; ask for its days or hours", name)
	}
	kind, _ := calendar.ParseKind(string(name)) // it is among the board's
	return kind, nil
}

// ShowPeriod is a period as replies show it.
func (s *Set) ShowPeriod(p *Period, now time.Time) laureltype.Period {
	return laureltype.Period{ID: p.ID, StartsAt: p.Start, EndsAt: p.End, Closed: s.IsClosed(p, now)}
}

func seasonPeriod(s laureltype.Season) calendar.Period {
	return calendar.Period{Kind: calendar.Season, ID: "season:" + s.Name, Start: s.StartsAt, End: s.EndsAt}
}
