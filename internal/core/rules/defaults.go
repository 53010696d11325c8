package rules

import (
	"cmp"
	"maps"
	"time"

	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

const (
	defaultDecimals    = 2
	timeDecimals       = 3
	defaultRetryWindow = laureltype.Duration(24 * time.Hour)
)

// WithDefaults returns a copy that shares no memory with r, and in which every default is filled in.
func WithDefaults(r laureltype.Rules) laureltype.Rules {
	fillScoreDefaults(&r)
	fillTimeDefaults(&r)
	r.Segments = append([]string{}, r.Segments...)
	r.RateLimit = clonePointer(r.RateLimit)
	r.RetryWindow = cmp.Or(r.RetryWindow, defaultRetryWindow)
	r.Shards = cmp.Or(r.Shards, 1)
	r.Access.Read = cmp.Or(r.Access.Read, laureltype.AudienceServer)
	r.Access.Write = cmp.Or(r.Access.Write, laureltype.AudienceServer)
	for _, feature := range features {
		if feature.fillDefaults != nil {
			feature.fillDefaults(&r)
		}
	}
	return r
}

func fillScoreDefaults(r *laureltype.Rules) {
	if r.Matches == nil {
		r.Operator = cmp.Or(r.Operator, laureltype.OperatorBest)
	}
	r.Format = cmp.Or(r.Format, laureltype.FormatNumber)
	order, numberType, decimals := laureltype.OrderDesc, laureltype.TypeInteger, defaultDecimals
	switch {
	case r.Matches != nil:
		numberType = laureltype.TypeDecimal
	case r.Operator == laureltype.OperatorDecay:
		numberType = laureltype.TypeFloat
	case r.Format == laureltype.FormatTime:
		order, numberType, decimals = laureltype.OrderAsc, laureltype.TypeDecimal, timeDecimals
	}
	r.Order = cmp.Or(r.Order, order)
	r.Type = cmp.Or(r.Type, numberType)
	if r.Type == laureltype.TypeDecimal {
		r.Decimals = cmp.Or(r.Decimals, decimals)
	}
	r.Tiebreaks = lists.Map(r.Tiebreaks, tiebreakWithDefaults)
	r.Ties = cmp.Or(r.Ties, laureltype.TiesEarliest)
	r.Ranks = cmp.Or(r.Ranks, laureltype.RanksOrdinal)
}

func fillTimeDefaults(r *laureltype.Rules) {
	r.Periods = append([]laureltype.PeriodKind{}, r.Periods...)
	if len(r.Periods) == 0 {
		r.Periods = []laureltype.PeriodKind{laureltype.PeriodAll}
	}
	r.Timezone = cmp.Or(r.Timezone, "UTC")
	r.DayStart = cmp.Or(r.DayStart, "00:00")
	r.WeekStart = cmp.Or(r.WeekStart, "monday")
	r.Seasons = lists.Map(r.Seasons, func(s laureltype.Season) laureltype.Season {
		s.StartsAt = s.StartsAt.UTC().Truncate(time.Microsecond)
		s.EndsAt = s.EndsAt.UTC().Truncate(time.Microsecond)
		return s
	})
	r.Keep = maps.Clone(r.Keep)
	if len(r.Keep) == 0 {
		r.Keep = nil
	}
	r.CloseAfter = clonePointer(r.CloseAfter)
}

func tiebreakWithDefaults(t laureltype.Tiebreak) laureltype.Tiebreak {
	t.Order = cmp.Or(t.Order, laureltype.OrderDesc)
	t.Type = cmp.Or(t.Type, laureltype.TypeInteger)
	if t.Type == laureltype.TypeDecimal {
		t.Decimals = cmp.Or(t.Decimals, defaultDecimals)
	}
	return t
}

func clonePointer[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}
