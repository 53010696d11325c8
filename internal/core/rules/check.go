package rules

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// MaxShards is the most shards that a board may have.
const MaxShards = 64

// Further limits on a board's rules.
const (
	maxDecimals     = 9
	maxSegmentNames = 8
	maxSeasons      = 1000
	maxCapacity     = 1<<31 - 1
	maxKeep         = 1_000_000
	maxRateCount    = 10_000
	minHalfLife     = laureltype.Duration(time.Minute)
	minYear         = 1000
	maxYear         = 9999
)

// The choices for each rule, in the order of the constants that stand for them in the package named.
var (
	operators   = []laureltype.Operator{"best", "latest", "first", "sum", "decay"}                 // merge
	tieOrders   = []laureltype.Ties{"earliest", "member", "member_desc"}                           // sortkey
	rankStyles  = []laureltype.RankStyle{"ordinal", "competition", "dense"}                        // ranking
	numberTypes = []laureltype.NumberType{"integer", "decimal", "float"}                           // number
	periodKinds = []laureltype.PeriodKind{"all", "hour", "day", "week", "month", "year", "season"} // calendar
	weekdays    = []string{"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"}
)

// checkFields checks each rule by itself. Defaults must be filled in.
func checkFields(r *laureltype.Rules) error {
	problems := []error{
		input.Text("title", r.Title, input.MaxTitleBytes),
		input.Choice("operator", cmp.Or(r.Operator, laureltype.OperatorBest), operators...),
		input.Choice("format", r.Format, laureltype.FormatNumber, laureltype.FormatTime),
		checkColumn("", scoreColumn(r)),
		input.NamesOf("tiebreaks", tiebreakNames(r), sortkey.MaxColumns-1),
		input.Choice("ties", r.Ties, tieOrders...),
		input.Choice("ranks", r.Ranks, rankStyles...),
		input.Names("segments", r.Segments, maxSegmentNames),
		checkTime(r),
		checkPositive("retry_window", r.RetryWindow),
		input.Range("shards", r.Shards, 1, MaxShards),
		input.Choice("access.read", r.Access.Read,
			laureltype.AudienceServer, laureltype.AudienceFriends, laureltype.AudiencePlayers, laureltype.AudiencePublic),
		input.Choice("access.write", r.Access.Write, laureltype.AudienceServer, laureltype.AudiencePlayers),
	}
	for i, tiebreak := range r.Tiebreaks {
		problems = append(problems, checkColumn(input.Item("tiebreaks", i)+".", tiebreak))
	}
	if r.Capacity != 0 {
		problems = append(problems, input.Range("capacity", r.Capacity, 1, maxCapacity))
	}
	if limit := r.RateLimit; limit != nil {
		problems = append(problems, input.Range("rate_limit.count", limit.Count, 1, maxRateCount), checkPositive("rate_limit.per", limit.Per))
	}
	for _, feature := range featuresOf(r) {
		if feature.check != nil {
			problems = append(problems, feature.check(r))
		}
	}
	return cmp.Or(problems...)
}

func checkColumn(path string, column laureltype.Tiebreak) error {
	problems := []error{
		input.Choice(path+"order", column.Order, laureltype.OrderDesc, laureltype.OrderAsc),
		input.Choice(path+"type", column.Type, numberTypes...),
	}
	if column.Type == laureltype.TypeDecimal {
		problems = append(problems, input.Range(path+"decimals", column.Decimals, 1, maxDecimals))
	}
	return cmp.Or(problems...)
}

func checkTime(r *laureltype.Rules) error {
	for i, kind := range r.Periods {
		field := input.Item("periods", i)
		if err := checkPeriodKind(field, kind); err != nil {
			return err
		}
		if slices.Contains(r.Periods[:i], kind) {
			return fault.Invalid(field, "periods has %q twice; give each kind once", kind)
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(r.Keep)) {
		if !slices.Contains(periodKinds[1:], kind) {
			return fault.Invalid("keep", "a kind in keep is %s; use one of: %s", fault.Quote(string(kind)), fault.List(periodKinds[1:]))
		}
		if err := input.Range("keep."+string(kind), r.Keep[kind], 0, maxKeep); err != nil {
			return err
		}
	}
	if r.CloseAfter != nil && *r.CloseAfter < 0 {
		return fault.Invalid("close_after", "close_after is %s; use 0s or more", *r.CloseAfter)
	}
	if r.HalfLife != 0 && r.HalfLife < minHalfLife {
		return fault.Invalid("half_life", "half_life is %s; use %s or more", r.HalfLife, minHalfLife)
	}
	_, zoneErr := LoadZone(r.Timezone)
	_, dayErr := parseDayStart(r.DayStart)
	return cmp.Or(zoneErr, dayErr, input.Choice("week_start", r.WeekStart, weekdays...), checkSeasons(r.Seasons))
}

func checkSeasons(seasons []laureltype.Season) error {
	names := lists.Map(seasons, func(s laureltype.Season) string { return s.Name })
	if err := input.NamesOf("seasons", names, maxSeasons); err != nil {
		return err
	}
	seasons = inTimeOrder(seasons)
	for i, s := range seasons {
		field, name := input.Item("seasons", slices.Index(names, s.Name)), fault.Quote(s.Name)
		switch {
		case s.StartsAt.Year() < minYear || s.EndsAt.Year() < minYear || s.EndsAt.Year() > maxYear:
			return fault.Invalid(field, "season %s needs a starts_at and an ends_at, in the years %d to %d", name, minYear, maxYear)
		case !s.EndsAt.After(s.StartsAt):
			return fault.Invalid(field+".ends_at", "season %s ends at %s, which is not after its start", name, s.EndsAt.Format(time.RFC3339))
		case i > 0 && s.StartsAt.Before(seasons[i-1].EndsAt):
			return fault.Invalid(field+".starts_at", "seasons %s and %s overlap; end one before the other starts", fault.Quote(seasons[i-1].Name), name)
		}
	}
	return nil
}

func checkPositive(field string, d laureltype.Duration) error {
	if d <= 0 {
		return fault.Invalid(field, `%s is %s; use a duration above zero, such as "1m"`, field, d)
	}
	return nil
}

// LoadZone returns the zone that a field named timezone holds.
func LoadZone(name string) (*time.Location, error) {
	zone, err := calendar.LoadZone(name)
	if err != nil {
		return nil, fault.Invalid("timezone", `timezone %s is unknown; use an IANA name such as "Asia/Seoul"`, fault.Quote(name))
	}
	return zone, nil
}

func parseDayStart(text string) (time.Duration, error) {
	clock, err := time.Parse("15:04", text)
	if err != nil || strings.Index(text, ":") != 2 {
		return 0, fault.Invalid("day_start", `day_start is %s; use a time of day from "00:00" to "23:59"`, fault.Quote(text))
	}
	return time.Duration(clock.Hour())*time.Hour + time.Duration(clock.Minute())*time.Minute, nil
}

func inTimeOrder(seasons []laureltype.Season) []laureltype.Season {
	return slices.SortedFunc(slices.Values(seasons), func(a, b laureltype.Season) int { return a.StartsAt.Compare(b.StartsAt) })
}

// scoreColumn describes the score in the terms of a tiebreak.
func scoreColumn(r *laureltype.Rules) laureltype.Tiebreak {
	return laureltype.Tiebreak{Name: "score", Order: r.Order, Type: r.Type, Decimals: r.Decimals}
}

// columnsOf returns the score and then each tiebreak.
func columnsOf(r *laureltype.Rules) []laureltype.Tiebreak {
	return append([]laureltype.Tiebreak{scoreColumn(r)}, r.Tiebreaks...)
}

func tiebreakNames(r *laureltype.Rules) []string {
	return lists.Map(r.Tiebreaks, func(t laureltype.Tiebreak) string { return t.Name })
}
