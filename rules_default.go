package laurel

import (
	"cmp"
	"maps"
	"time"
)

const (
	defaultDecimals    = 2
	timeDecimals       = 3
	defaultRetryWindow = Duration(24 * time.Hour)
)

// withDefaults returns a copy that shares no memory with r, and in which every default is filled in.
func (r Rules) withDefaults() Rules {
	r.Operator, r.Format = cmp.Or(r.Operator, OperatorBest), cmp.Or(r.Format, FormatNumber)
	order, numberType, decimals := OrderDesc, TypeInteger, defaultDecimals
	switch {
	case r.Operator == OperatorDecay:
		numberType = TypeFloat
	case r.Format == FormatTime:
		order, numberType, decimals = OrderAsc, TypeDecimal, timeDecimals
	}
	r.Order, r.Type = cmp.Or(r.Order, order), cmp.Or(r.Type, numberType)
	if r.Type == TypeDecimal {
		r.Decimals = cmp.Or(r.Decimals, decimals)
	}
	r.Tiebreaks = mapped(r.Tiebreaks, Tiebreak.withDefaults)
	r.Ties, r.Ranks = cmp.Or(r.Ties, TiesEarliest), cmp.Or(r.Ranks, RanksOrdinal)
	r.Segments = append([]string{}, r.Segments...)

	if r.Periods = append([]PeriodKind{}, r.Periods...); len(r.Periods) == 0 {
		r.Periods = []PeriodKind{PeriodAll}
	}
	r.Timezone, r.DayStart, r.WeekStart = cmp.Or(r.Timezone, "UTC"), cmp.Or(r.DayStart, "00:00"), cmp.Or(r.WeekStart, "monday")
	r.Seasons = mapped(r.Seasons, func(s Season) Season {
		return Season{s.Name, s.StartsAt.UTC().Truncate(time.Microsecond), s.EndsAt.UTC().Truncate(time.Microsecond)}
	})
	if r.Keep = maps.Clone(r.Keep); len(r.Keep) == 0 {
		r.Keep = nil
	}
	if r.CloseAfter != nil {
		r.CloseAfter = new(*r.CloseAfter)
	}
	if r.RateLimit != nil {
		r.RateLimit = new(*r.RateLimit)
	}
	r.RetryWindow, r.Shards = cmp.Or(r.RetryWindow, defaultRetryWindow), cmp.Or(r.Shards, 1)
	r.Access = Access{cmp.Or(r.Access.Read, AudienceServer), cmp.Or(r.Access.Write, AudienceServer)}
	return r
}

func (t Tiebreak) withDefaults() Tiebreak {
	t.Order, t.Type = cmp.Or(t.Order, OrderDesc), cmp.Or(t.Type, TypeInteger)
	if t.Type == TypeDecimal {
		t.Decimals = cmp.Or(t.Decimals, defaultDecimals)
	}
	return t
}

// scoreColumn describes the score in the terms of a tiebreak.
func (r Rules) scoreColumn() Tiebreak { return Tiebreak{"score", r.Order, r.Type, r.Decimals} }
