package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/client"
	"github.com/laurelrank/laurel/internal/value/calendar"
)

type correctCmd struct {
	Board  string `arg:"" help:"Id of the board."`
	Member string `arg:"" help:"Id of the member."`
	Score  string `arg:"" help:"A number, or on a time board also 1:23.456."`
	remote
	Period   string            `env:"LAUREL_CORRECT_PERIOD" placeholder:"PERIOD" help:"The period to correct. Default: the current one of the board's first kind."`
	Segment  string            `env:"LAUREL_CORRECT_SEGMENT" placeholder:"NAME:VALUE" help:"The segment to correct, in place of the whole board."`
	Tiebreak map[string]string `env:"LAUREL_CORRECT_TIEBREAK" mapsep:"," placeholder:"NAME=VALUE" help:"Value of a tiebreak. Repeats."`
	At       string            `env:"LAUREL_CORRECT_AT" placeholder:"TIME" help:"When it happened, such as 2026-03-27T10:00:00Z."`
	Data     string            `env:"LAUREL_CORRECT_DATA" placeholder:"JSON" help:"An object to keep with the entry."`
	IfScore  string            `env:"LAUREL_CORRECT_IF_SCORE" placeholder:"SCORE" help:"Fail if the entry has another score by now."`
	JSON     bool              `help:"Print the server's reply in place of a table."`
}

func (c *correctCmd) Run(ctx context.Context, s *streams) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	at, atErr := parseTime("--at", c.At)
	data, dataErr := parseData(c.Data)
	if err := cmp.Or(atErr, dataErr); err != nil {
		return err
	}
	correction := laurel.Correction{Score: laurel.Text(c.Score), Tiebreaks: numbersOf(c.Tiebreak), At: at, Data: data}
	if c.IfScore != "" {
		correction.IfScore = laurel.Text(c.IfScore)
	}

	board, rules := api.Board(c.Board), displayRules(ctx, api, c.Board)
	// The old score has to be read before it is replaced. A failure to do so must not hold up the correction.
	wrong, readErr := c.readTarget(ctx, board)
	standing, err := board.Correct(ctx, c.Member, correction, laurel.View{Period: c.Period, Segment: c.Segment})
	if err != nil {
		return err
	}
	if err := c.print(s, rules, standing); err != nil {
		return err
	}
	if readErr == nil && wrong.Score != standing.Score {
		readErr = printHolders(ctx, s, board, rules, wrong)
	}
	if readErr != nil {
		fmt.Fprintf(s.err, "The entry is corrected, but the member's other rankings could not be read: %s\n", printable(readErr.Error()))
	}
	return nil
}

func (c *correctCmd) print(s *streams, rules laurel.Rules, standing laurel.Standing) error {
	if c.JSON {
		return printStanding(s, standing)
	}
	return reading{}.printEntries(s, rules, []laurel.Entry{standing.Entry})
}

// placing is a member's entry in one ranking.
type placing struct {
	laurel.SegmentEntry
	period laurel.Period
}

// readTarget reads the entry that is to be corrected, also if a ban hides it.
func (c *correctCmd) readTarget(ctx context.Context, board client.Board) (placing, error) {
	page, err := board.Entries(ctx, laurel.PageQuery{View: laurel.View{Period: c.Period}, Limit: 1})
	if err != nil {
		return placing{}, err
	}
	placings, err := readPlacings(ctx, board, c.Member, page.Period)
	if err != nil {
		return placing{}, err
	}
	i := slices.IndexFunc(placings, func(p placing) bool { return p.Segment == c.Segment })
	if i < 0 {
		return placing{}, laurel.ErrEntryNotFound
	}
	return placings[i], nil
}

func readPlacings(ctx context.Context, board client.Board, member string, period laurel.Period) (placings []placing, _ error) {
	for entry, err := range board.AllRankings(ctx, member, laurel.RankingsQuery{Period: period.ID}) {
		if err != nil {
			return nil, err
		}
		placings = append(placings, placing{entry, period})
	}
	return placings, nil
}

// printHolders names the member's other rankings that a wrong score is still in, since a correction reaches only one.
func printHolders(ctx context.Context, s *streams, board client.Board, rules laurel.Rules, wrong placing) error {
	periods, err := periodsAround(ctx, board, rules, wrong)
	if err != nil {
		return err
	}
	var holders []placing
	for _, period := range periods {
		placings, err := readPlacings(ctx, board, wrong.Member, period)
		if err != nil {
			return err
		}
		holders = append(holders, slices.DeleteFunc(placings, func(p placing) bool { return !p.mayHold(rules, wrong) })...)
	}
	if len(holders) == 0 {
		return nil
	}
	verb := "still hold"
	if addsUp(rules) {
		verb = "may still include"
	}
	fmt.Fprintf(s.err, "These rankings %s the old %s. Correct each with its --period and --segment:\n", verb, displayScore(rules, wrong.Score))
	return printTable(s.err, holders, []tableColumn[placing]{
		{"PERIOD", false, func(p placing) string { return p.period.ID }},
		{"SEGMENT", false, func(p placing) string { return p.Segment }},
		{"SCORE", true, func(p placing) string { return displayScore(rules, p.Score) }},
		{"COUNTS FOR TEAM", false, func(p placing) string { return p.team(rules) }},
	})
}

// periodsAround returns an entry's own period, and those of the other kinds that its time falls in. Rankings that are
// worked out from others follow a correction by themselves, so windows and a rollup's sums are left out.
func periodsAround(ctx context.Context, board client.Board, rules laurel.Rules, wrong placing) ([]laurel.Period, error) {
	periods := []laurel.Period{wrong.period}
	if rules.Rollup {
		return periods, nil
	}
	at := wrong.At
	if !includes(wrong.period, at) { // it was sent for a named period, or from another time zone
		at = wrong.period.StartsAt
	}
	for _, kind := range rules.Periods {
		if _, isPlain := calendar.ParseKind(string(kind)); !isPlain {
			continue
		}
		for past, err := range board.AllHistory(ctx, wrong.Member, laurel.HistoryQuery{Kind: kind, Hidden: true}) {
			if err != nil {
				return nil, err
			}
			if past.Period.StartsAt.After(at) {
				continue
			}
			if includes(past.Period, at) && past.Period.ID != wrong.period.ID {
				periods = append(periods, past.Period)
			}
			break
		}
	}
	return periods, nil
}

func includes(period laurel.Period, t time.Time) bool {
	isAllTime := period.EndsAt.IsZero()
	return isAllTime || !t.Before(period.StartsAt) && t.Before(period.EndsAt)
}

func addsUp(rules laurel.Rules) bool {
	return rules.Operator == laurel.OperatorSum || rules.Operator == laurel.OperatorDecay
}

// mayHold reports whether another ranking has a wrong score too. A total does not say what it is made of, so any may.
func (p placing) mayHold(rules laurel.Rules, wrong placing) bool {
	isCorrected := p.period.ID == wrong.period.ID && p.Segment == wrong.Segment
	isDerived := rules.TotalOf != "" && p.Segment == ""
	if isCorrected || isDerived {
		return false
	}
	return addsUp(rules) || p.Score == wrong.Score
}

// team is the team whose score this entry counts for, if any.
func (p placing) team(rules laurel.Rules) string {
	name, value, _ := strings.Cut(p.Segment, ":")
	if _, isTeam := rules.Teams[name]; isTeam {
		return value
	}
	return ""
}
