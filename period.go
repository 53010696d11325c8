package laurel

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/calendar"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// period is a stretch of time and where it is stored.
type period struct {
	calendar.Period
	tables layout.Period
	whole  store.Table
}

// period remembers the last of each kind, as nearly all calls are about the current one.
func (r *ruleset) period(p calendar.Period) *period {
	if recent := r.recent[p.Kind].Load(); recent != nil && recent.ID == p.ID {
		return recent
	}
	tables := layout.PeriodOf(p.Kind.String(), p.ID)
	made := &period{Period: p, tables: tables, whole: r.tableNamed(tables.RankingName(""))}
	r.recent[p.Kind].Store(made)
	return made
}

// named finds the period that a caller means, whether or not it is still kept.
func (r *ruleset) named(text string, now time.Time) (*period, error) {
	if text == "" {
		text = string(r.rules.Periods[0])
	}
	if kind, ok := calendar.KindOf(text); ok && !slices.Contains(r.kinds, kind) {
		return nil, invalid("period %s is of kind %q, which the board lacks; its periods are: %s", quoted(text), kind, joined(r.rules.Periods))
	}
	found, err := r.calendar.Resolve(text, now)
	switch {
	case errors.Is(err, calendar.ErrNotFound):
		return nil, refusal(ErrPeriodNotFound, "period: %v", err)
	case err != nil:
		return nil, invalid("period: %v", err)
	}
	return r.period(found), nil
}

// readable is named, for a period that must still be kept.
func (r *ruleset) readable(text string, now time.Time) (*period, error) {
	p, err := r.named(text, now)
	if err == nil && r.isExpired(p, now) {
		return nil, refusal(ErrPeriodNotFound, "period %s is past what the board keeps; ask for a newer one", quoted(p.ID))
	}
	return p, err
}

func (r *ruleset) kindOr(kind PeriodKind) (calendar.Kind, error) {
	if kind == "" {
		return r.kinds[0], nil
	}
	if err := checkChoice("kind", kind, r.rules.Periods...); err != nil {
		return 0, err
	}
	return r.kinds[slices.Index(r.rules.Periods, kind)], nil
}

// isClosed goes by the clock, so that nothing has to run at the moment of closing, and by the watermark, so that
// no later change of the rules or the clock opens a period again.
func (r *ruleset) isClosed(p *period, now time.Time) bool {
	if p.Kind == calendar.All {
		return false
	}
	return r.rules.CloseAfter != nil && !p.End.After(r.closingHorizon(now)) || r.closed.covers(p.Period)
}

// closingHorizon is the latest end that a period due to be closed can have.
func (r *ruleset) closingHorizon(now time.Time) time.Time {
	return now.Add(-time.Duration(*r.rules.CloseAfter))
}

// sealed is the closed watermark once it has caught up with the clock.
func (r *ruleset) sealed(now time.Time) watermark {
	closed := r.closed
	if r.rules.CloseAfter == nil {
		return closed
	}
	horizon := r.closingHorizon(now)
	for _, kind := range r.kinds {
		if kind == calendar.All || kind == calendar.Season {
			continue
		}
		if last, ok := r.calendar.Back(kind, horizon, 1); ok {
			closed = closed.with(last)
		}
	}
	for _, season := range r.rules.Seasons {
		if !season.EndsAt.After(horizon) {
			closed = closed.with(season.period())
		}
	}
	return closed
}

// isExpired reports whether a period is past what the board keeps.
func (r *ruleset) isExpired(p *period, now time.Time) bool {
	if p.Kind == calendar.All {
		return false
	}
	if keep, limited := r.rules.Keep[PeriodKind(p.Kind.String())]; limited && !p.End.After(now) {
		if oldest, ok := r.calendar.Back(p.Kind, now, keep); ok && !p.End.After(oldest.Start) {
			return true
		}
	}
	return r.deleted.covers(p.Period)
}

func (r *ruleset) shownPeriod(p *period, now time.Time) Period {
	return Period{ID: p.ID, StartsAt: p.Start, EndsAt: p.End, Closed: r.isClosed(p, now)}
}

func (s Season) period() calendar.Period {
	return calendar.Period{Kind: calendar.Season, ID: "season:" + s.Name, Start: s.StartsAt, End: s.EndsAt}
}

// watermark is a set of periods that only grows. Seasons are named one by one, since their dates can change.
type watermark struct {
	Through map[string]time.Time `json:"through,omitempty"` // by kind: every period that has ended by then
	Seasons []string             `json:"seasons,omitempty"`
}

func (w watermark) covers(p calendar.Period) bool {
	if p.Kind == calendar.Season {
		return slices.Contains(w.Seasons, p.ID)
	}
	through, marked := w.Through[p.Kind.String()]
	return marked && !p.End.After(through)
}

// with leaves w as it is.
func (w watermark) with(p calendar.Period) watermark {
	switch {
	case w.covers(p):
	case p.Kind == calendar.Season:
		w.Seasons = append(slices.Clip(w.Seasons), p.ID)
	default:
		through := map[string]time.Time{}
		maps.Copy(through, w.Through)
		through[p.Kind.String()] = p.End
		w.Through = through
	}
	return w
}

func (w watermark) equal(other watermark) bool {
	return maps.EqualFunc(w.Through, other.Through, time.Time.Equal) && slices.Equal(w.Seasons, other.Seasons)
}
