package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
)

// ruleFlags become the JSON of a board's rules, unjudged: the server has the only copy of what is allowed. Numbers
// are pointers so that a 0 which was typed reaches it.
type ruleFlags struct {
	Title     string         `json:"title" env:"TITLE" placeholder:"TEXT" help:"Shown in the console."`
	Order     string         `json:"order" env:"ORDER" placeholder:"desc" help:"desc, or asc if lower is better."`
	Operator  string         `json:"operator" env:"OPERATOR" placeholder:"best" help:"best, latest, first, sum or decay."`
	Type      string         `json:"type" env:"TYPE" placeholder:"integer" help:"integer, decimal or float."`
	Decimals  *int           `json:"decimals" env:"DECIMALS" placeholder:"2" help:"Places of a decimal, 1 to 9."`
	Format    string         `json:"format" env:"FORMAT" placeholder:"number" help:"number, or time for scores in seconds."`
	Tiebreaks []tiebreakFlag `json:"tiebreaks" env:"TIEBREAKS" aliases:"tiebreak" placeholder:"NAME" help:"Further columns, each NAME[:ORDER[:TYPE[:DECIMALS]]]."`
	Ties      string         `json:"ties" env:"TIES" placeholder:"earliest" help:"earliest, member or member_desc."`
	Ranks     string         `json:"ranks" env:"RANKS" placeholder:"ordinal" help:"ordinal (1234), competition (1224) or dense (1223)."`
	Segments  []string       `json:"segments" env:"SEGMENTS" aliases:"segment" placeholder:"NAME" help:"Names by which scores may slice the board."`
	Capacity  *int           `json:"capacity" env:"CAPACITY" placeholder:"N" help:"Keep only the best N of each ranking."`
	MinScore  string         `json:"min_score" env:"MIN_SCORE" placeholder:"SCORE" help:"Refuse lower scores."`
	MaxScore  string         `json:"max_score" env:"MAX_SCORE" placeholder:"SCORE" help:"Refuse higher scores."`

	SegmentsPerMember *int `json:"segments_per_member" env:"SEGMENTS_PER_MEMBER" placeholder:"N" help:"The most segments of one period that a member may be in."`

	Tiers   []tierFlag `json:"tiers" env:"TIERS" aliases:"tier" placeholder:"TIER" help:"Labels for runs of places, such as gold:rank:3,silver:percent:10,bronze."`
	Teams   teamsFlag  `json:"teams" env:"TEAMS" aliases:"team" placeholder:"NAME" help:"Rank a segment name's values, each NAME[:SCORE[:BEST[:MIN_MEMBERS]]]."`
	TotalOf string     `json:"total_of" env:"TOTAL_OF" placeholder:"NAME" help:"The whole board holds the sum of each member's entries in this name's segments."`

	Leagues leaguesFlags `json:"leagues" embed:""`

	Tournament  tournamentFlags `json:"tournament" embed:""`
	FinalsAfter string          `json:"finals_after" env:"FINALS_AFTER" placeholder:"DURATION" help:"Make a period's finals this long after it closes."`
	Counter     *bool           `json:"counter" env:"COUNTER" help:"Scores are readings of a lifetime counter, and only their rise is added."`
	Matches     matchFlags      `json:"matches" embed:""`

	Periods    []string       `json:"periods" env:"PERIODS" aliases:"period" placeholder:"KIND" help:"Any of all, hour, day, week, month, year and season, and up to 3 rolling windows, such as last:7d or last:24h."`
	Rollup     *bool          `json:"rollup" env:"ROLLUP" help:"Longer periods hold the sum of their days."`
	Timezone   string         `json:"timezone" env:"TIMEZONE" placeholder:"UTC" help:"IANA name of the board's zone."`
	DayStart   string         `json:"day_start" env:"DAY_START" placeholder:"00:00" help:"Local time at which a day begins."`
	WeekStart  string         `json:"week_start" env:"WEEK_START" placeholder:"monday" help:"Day on which a week begins."`
	Seasons    []seasonFlag   `json:"seasons" env:"SEASONS" aliases:"season" placeholder:"SEASON" help:"Each NAME=START/END, in RFC 3339."`
	Keep       map[string]int `json:"keep" env:"KEEP" mapsep:"," placeholder:"KIND=N" help:"Past periods to keep, such as day=30,week=8."`
	CloseAfter string         `json:"close_after" env:"CLOSE_AFTER" placeholder:"DURATION" help:"Close a period for good this long after its end."`
	Movement   string         `json:"movement" env:"MOVEMENT" placeholder:"KIND" help:"Remember the ranks at the start of each hour, day, week or month."`
	HalfLife   string         `json:"half_life" env:"HALF_LIFE" placeholder:"DURATION" help:"How fast a decay score halves."`

	RateLimit   rateFlag `json:"rate_limit" env:"RATE_LIMIT" placeholder:"N/DURATION" help:"Submissions per member, such as 10/1m."`
	RetryWindow string   `json:"retry_window" env:"RETRY_WINDOW" placeholder:"24h" help:"How long a submission's id is remembered."`
	Log         string   `json:"log" env:"LOG" placeholder:"DURATION" help:"How long submissions are listed, and can be voided."`
	Shards      *int     `json:"shards" env:"SHARDS" placeholder:"1" help:"Redis slots to spread each ranking over."`
	Access      struct {
		Read  string `json:"read" env:"READ" placeholder:"server" help:"Who may read: server, friends, players or public."`
		Write string `json:"write" env:"WRITE" placeholder:"server" help:"Who may submit: server or players."`
	} `json:"access" embed:""`
}

type tiebreakFlag struct {
	Name     string `json:"name"`
	Order    string `json:"order"`
	Type     string `json:"type"`
	Decimals *int   `json:"decimals"`
}

func (t *tiebreakFlag) Decode(ctx *kong.DecodeContext) error {
	return decodeFlag(ctx, "NAME[:ORDER[:TYPE[:DECIMALS]]], such as time:asc:decimal:3", func(text string) bool {
		t.Name, text, _ = strings.Cut(text, ":")
		t.Order, text, _ = strings.Cut(text, ":")
		t.Type, text, _ = strings.Cut(text, ":")
		return readCount(text, &t.Decimals)
	})
}

type seasonFlag struct {
	Name     string `json:"name"`
	StartsAt string `json:"starts_at"`
	EndsAt   string `json:"ends_at"`
}

func (s *seasonFlag) Decode(ctx *kong.DecodeContext) error {
	const form = "NAME=START/END, such as winter=2026-12-01T00:00:00Z/2027-03-01T00:00:00Z"
	return decodeFlag(ctx, form, func(text string) (ok bool) {
		s.Name, text, _ = strings.Cut(text, "=")
		s.StartsAt, s.EndsAt, ok = strings.Cut(text, "/")
		return ok
	})
}

type rateFlag struct {
	Count *int   `json:"count"`
	Per   string `json:"per"`
}

func (r *rateFlag) Decode(ctx *kong.DecodeContext) error {
	return decodeFlag(ctx, "N/DURATION, such as 10/1m", func(text string) bool {
		digits, per, ok := strings.Cut(text, "/")
		count, err := strconv.Atoi(digits)
		*r = rateFlag{&count, per}
		return ok && err == nil
	})
}

// decodeFlag hands a flag's value to read, and names the form that it should have if read fails.
func decodeFlag(ctx *kong.DecodeContext, form string, read func(text string) bool) error {
	var text string
	if err := ctx.Scan.PopValueInto("value", &text); err != nil {
		return err
	}
	if !read(text) {
		return fmt.Errorf("%q is not %s", text, form)
	}
	return nil
}
