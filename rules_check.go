package laurel

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/laurelrank/laurel/internal/calendar"
	"github.com/laurelrank/laurel/internal/sortkey"
)

// Limits on a board's rules.
const (
	maxDecimals     = 9
	maxSegmentNames = 8
	maxSeasons      = 1000
	maxCapacity     = 1<<31 - 1
	maxKeep         = 1_000_000
	maxRateCount    = 10_000
	maxShards       = 64
	minHalfLife     = Duration(time.Minute)
	minYear         = 1000
	maxYear         = 9999
)

var (
	operators   = []Operator{OperatorBest, OperatorLatest, OperatorFirst, OperatorSum, OperatorDecay} // as in package merge
	tieOrders   = []Ties{TiesEarliest, TiesMember, TiesMemberDesc}                                    // as in package sortkey
	rankStyles  = []RankStyle{RanksOrdinal, RanksCompetition, RanksDense}                             // as in package view
	numberTypes = []NumberType{TypeInteger, TypeDecimal, TypeFloat}                                   // as in package number
	periodKinds = []PeriodKind{PeriodAll, PeriodHour, PeriodDay, PeriodWeek, PeriodMonth, PeriodYear, PeriodSeason}
	weekdays    = []string{"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"}
)

// checkFields checks each rule by itself. Defaults must be filled in.
func (r Rules) checkFields() error {
	problems := []error{
		checkText("title", r.Title, maxTitleBytes),
		checkChoice("operator", r.Operator, operators...),
		checkChoice("format", r.Format, FormatNumber, FormatTime),
		r.scoreColumn().check(""),
		checkNames("tiebreaks", mapped(r.Tiebreaks, func(t Tiebreak) string { return t.Name }), sortkey.MaxColumns-1),
		checkChoice("ties", r.Ties, tieOrders...),
		checkChoice("ranks", r.Ranks, rankStyles...),
		checkNames("segments", r.Segments, maxSegmentNames),
		r.checkTime(),
		checkPositive("retry_window", r.RetryWindow),
		checkRange("shards", r.Shards, 1, maxShards),
		checkChoice("access.read", r.Access.Read, AudienceServer, AudienceFriends, AudiencePlayers, AudiencePublic),
		checkChoice("access.write", r.Access.Write, AudienceServer, AudiencePlayers),
	}
	for _, tiebreak := range r.Tiebreaks {
		problems = append(problems, tiebreak.check("tiebreak "+quoted(tiebreak.Name)+": "))
	}
	if r.Capacity != 0 {
		problems = append(problems, checkRange("capacity", r.Capacity, 1, maxCapacity))
	}
	if r.RateLimit != nil {
		problems = append(problems, checkRange("rate_limit.count", r.RateLimit.Count, 1, maxRateCount), checkPositive("rate_limit.per", r.RateLimit.Per))
	}
	return cmp.Or(problems...)
}

func (t Tiebreak) check(prefix string) error {
	err := cmp.Or(checkChoice(prefix+"order", t.Order, OrderDesc, OrderAsc), checkChoice(prefix+"type", t.Type, numberTypes...))
	if err == nil && t.Type == TypeDecimal {
		err = checkRange(prefix+"decimals", t.Decimals, 1, maxDecimals)
	}
	return err
}

func (r Rules) checkTime() error {
	for _, kind := range r.Periods {
		if err := checkChoice("a kind in periods", kind, periodKinds...); err != nil {
			return err
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(r.Keep)) {
		if err := cmp.Or(checkChoice("a kind in keep", kind, periodKinds[1:]...), checkRange("keep."+string(kind), r.Keep[kind], 0, maxKeep)); err != nil {
			return err
		}
	}
	if r.CloseAfter != nil && *r.CloseAfter < 0 {
		return invalid("close_after is %s; use 0s or more", *r.CloseAfter)
	}
	if r.HalfLife != 0 && r.HalfLife < minHalfLife {
		return invalid("half_life is %s; use %s or more", r.HalfLife, minHalfLife)
	}
	_, zoneErr := loadZone(r.Timezone)
	_, dayErr := parseDayStart(r.DayStart)
	return cmp.Or(
		checkNames("periods", mapped(r.Periods, func(k PeriodKind) string { return string(k) }), len(periodKinds)),
		zoneErr, dayErr, checkChoice("week_start", r.WeekStart, weekdays...), checkSeasons(r.Seasons),
	)
}

func checkSeasons(seasons []Season) error {
	if err := checkNames("seasons", mapped(seasons, func(s Season) string { return s.Name }), maxSeasons); err != nil {
		return err
	}
	seasons = inTimeOrder(seasons)
	for i, s := range seasons {
		switch {
		case s.StartsAt.Year() < minYear || s.EndsAt.Year() < minYear || s.EndsAt.Year() > maxYear:
			return invalid("season %s needs a starts_at and an ends_at, in the years %d to %d", quoted(s.Name), minYear, maxYear)
		case !s.EndsAt.After(s.StartsAt):
			return invalid("season %s ends at %s, which is not after its start", quoted(s.Name), s.EndsAt.Format(time.RFC3339))
		case i > 0 && s.StartsAt.Before(seasons[i-1].EndsAt):
			return invalid("seasons %s and %s overlap; end one before the other starts", quoted(seasons[i-1].Name), quoted(s.Name))
		}
	}
	return nil
}

// checkTogether checks that rules which are each valid also fit one another.
func (r Rules) checkTogether() error {
	has := func(kind PeriodKind) bool { return slices.Contains(r.Periods, kind) }
	decays := r.Operator == OperatorDecay
	for _, column := range append([]Tiebreak{r.scoreColumn()}, r.Tiebreaks...) {
		if column.Decimals != 0 && column.Type != TypeDecimal {
			return invalid(`decimals is %d, but %s has type %q; set type to "decimal", or leave decimals out`, column.Decimals, column.Name, column.Type)
		}
	}
	for _, kind := range periodKinds {
		if _, kept := r.Keep[kind]; kept && !has(kind) {
			return invalid("keep names %q, which is not among the board's periods (%s); add it there", kind, joined(r.Periods))
		}
	}
	for _, conflict := range []struct {
		found  bool
		detail string
	}{
		{decays && r.HalfLife == 0, `operator "decay" needs a half_life, such as "6h"`},
		{!decays && r.HalfLife != 0, `half_life goes with operator "decay" only; set that, or leave half_life out`},
		{decays && (r.Type != TypeFloat || r.Order != OrderDesc || r.Ranks != RanksOrdinal || len(r.Tiebreaks) > 0),
			`operator "decay" implies type "float", order "desc", ranks "ordinal" and no tiebreaks; leave those out`},
		{len(r.Seasons) > 0 && !has(PeriodSeason), `seasons are given, but periods lacks "season"; add it there`},
		{r.Rollup && (decays || r.Operator == OperatorSum), `rollup needs operator "best", "latest" or "first"; the others add up by themselves`},
		{r.Rollup && r.Periods[0] != PeriodDay, `rollup needs "day" as the first of periods`},
		{r.Rollup && has(PeriodHour), `rollup sums days, so periods may not include "hour"`},
		{r.Rollup && r.Capacity != 0, "rollup cannot go with capacity, which forgets days; leave one out"},
		{r.Shards > 1 && r.Capacity != 0, "shards cannot go with capacity; leave one out"},
		{r.Shards > 1 && r.Ranks == RanksDense, `shards cannot go with ranks "dense"; leave one out`},
	} {
		if conflict.found {
			return invalid("%s", conflict.detail)
		}
	}
	return nil
}

// checkLocks refuses a change from old rules to r that would alter the meaning of what is stored.
func (r Rules) checkLocks(old Rules, closed watermark) error {
	if err := cmp.Or(
		locked("order", old.Order, r.Order), locked("operator", old.Operator, r.Operator),
		locked("type", old.Type, r.Type), locked("decimals", old.Decimals, r.Decimals),
		locked("ties", old.Ties, r.Ties), locked("ranks", old.Ranks, r.Ranks), locked("rollup", old.Rollup, r.Rollup),
		locked("timezone", old.Timezone, r.Timezone), locked("day_start", old.DayStart, r.DayStart),
		locked("week_start", old.WeekStart, r.WeekStart), locked("half_life", old.HalfLife, r.HalfLife),
		locked("shards", old.Shards, r.Shards),
		grown("segments", old.Segments, r.Segments), grown("periods", old.Periods, r.Periods),
	); err != nil {
		return err
	}
	if !slices.Equal(old.Tiebreaks, r.Tiebreaks) {
		return refusal(ErrRuleLocked, "tiebreaks are locked; send them as they are, or make a new board")
	}
	for _, was := range old.Seasons {
		i := slices.IndexFunc(r.Seasons, func(s Season) bool { return s.Name == was.Name })
		if i < 0 {
			return refusal(ErrRuleLocked, "seasons only grows, and %s is missing; keep it in the list", quoted(was.Name))
		}
		if is := r.Seasons[i]; closed.covers(was.period()) && (!is.StartsAt.Equal(was.StartsAt) || !is.EndsAt.Equal(was.EndsAt)) {
			return refusal(ErrRuleLocked, "season %s is closed, so its dates are locked; add a new season", quoted(was.Name))
		}
	}
	return nil
}

func locked[T comparable](field string, was, is T) error {
	if was != is {
		return refusal(ErrRuleLocked, "%s is locked at %v and cannot become %v; send it as it is, or make a new board", field, was, is)
	}
	return nil
}

func grown[T ~string](field string, was, is []T) error {
	for _, item := range was {
		if !slices.Contains(is, item) {
			return refusal(ErrRuleLocked, "%s only grows, and %q is missing; keep it in the list", field, item)
		}
	}
	return nil
}

func checkPositive(field string, d Duration) error {
	if d <= 0 {
		return invalid(`%s is %s; use a duration above zero, such as "1m"`, field, d)
	}
	return nil
}

func loadZone(name string) (*time.Location, error) {
	zone, err := calendar.LoadZone(name)
	if err != nil {
		return nil, invalid(`timezone %s is unknown; use an IANA name such as "Asia/Seoul"`, quoted(name))
	}
	return zone, nil
}

func parseDayStart(text string) (time.Duration, error) {
	clock, err := time.Parse("15:04", text)
	if err != nil || strings.Index(text, ":") != 2 {
		return 0, invalid(`day_start is %s; use a time of day from "00:00" to "23:59"`, quoted(text))
	}
	return time.Duration(clock.Hour())*time.Hour + time.Duration(clock.Minute())*time.Minute, nil
}

func inTimeOrder(seasons []Season) []Season {
	return slices.SortedFunc(slices.Values(seasons), func(a, b Season) int { return a.StartsAt.Compare(b.StartsAt) })
}
