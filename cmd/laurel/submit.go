package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel"
)

// The variables of a submission's fields have their own prefix: LAUREL_PERIOD, set for reading, must not redirect a
// write.
type submitCmd struct {
	Board  string `arg:"" help:"Id of the board."`
	Member string `arg:"" help:"Id of the member."`
	Score  string `arg:"" help:"A number, or on a time board also 1:23.456."`
	remote

	Tiebreak     map[string]string `env:"LAUREL_SUBMIT_TIEBREAK" mapsep:"," placeholder:"NAME=VALUE" help:"Value of a tiebreak. Repeats."`
	Segment      []string          `env:"LAUREL_SUBMIT_SEGMENT" sep:"none" placeholder:"NAME:VALUE" help:"A segment in which the score also counts. Repeats."`
	At           string            `env:"LAUREL_SUBMIT_AT" placeholder:"TIME" help:"When it happened, such as 2026-03-27T10:00:00Z. Default: now."`
	Timezone     string            `env:"LAUREL_SUBMIT_TIMEZONE" placeholder:"ZONE" help:"The member's own zone, to pick the day."`
	Period       string            `env:"LAUREL_SUBMIT_PERIOD" placeholder:"PERIOD" help:"Write to this period alone."`
	ID           string            `env:"LAUREL_SUBMIT_ID" placeholder:"ID" help:"Makes a retry safe: one id is applied once."`
	Operator     laurel.Operator   `env:"LAUREL_SUBMIT_OPERATOR" placeholder:"OPERATOR" help:"In place of the board's: best, latest, first or sum."`
	OnlyExisting bool              `env:"LAUREL_SUBMIT_ONLY_EXISTING" help:"Touch only the rankings that the member is already in."`
	Actor        string            `env:"LAUREL_SUBMIT_ACTOR" placeholder:"ID" help:"Who caused the score; counts once per member and period."`
	Data         string            `env:"LAUREL_SUBMIT_DATA" placeholder:"JSON" help:"An object to keep with the entry."`
	JSON         bool              `help:"Print the server's reply in place of a table."`
}

func (c *submitCmd) Run(ctx context.Context, s *streams) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	submission, err := c.submission()
	if err != nil {
		return err
	}
	receipt, err := api.Submit(ctx, c.Board, submission)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, receipt)
	}
	if receipt.Duplicate {
		fmt.Fprintln(s.err, "This id was used before, so nothing was applied.")
	}
	rules := displayRules(ctx, api, c.Board)
	return printTable(s.out, receipt.Results, []tableColumn[laurel.Result]{
		{"PERIOD", false, func(r laurel.Result) string { return r.Period.ID }},
		{"SEGMENT", false, func(r laurel.Result) string { return r.Segment }},
		{"SCORE", true, func(r laurel.Result) string { return displayScore(rules, r.Score) }},
		{"RANK", true, func(r laurel.Result) string { return blankIfZero(&r.Rank) }},
		{"OF", true, func(r laurel.Result) string { return blankIfZero(r.Total) }},
		{"WAS", true, func(r laurel.Result) string { return blankIfZero(&r.PreviousRank) }},
		{"CHANGED", false, func(r laurel.Result) string { return strconv.FormatBool(r.Changed) }},
	})
}

func (c *submitCmd) submission() (laurel.Submission, error) {
	s := laurel.Submission{
		Member: c.Member, Score: laurel.Text(c.Score), Timezone: c.Timezone, Period: c.Period, ID: c.ID,
		Operator: c.Operator, OnlyExisting: c.OnlyExisting, Actor: c.Actor,
		Tiebreaks: map[string]laurel.Number{},
	}
	if c.At != "" && s.At.UnmarshalText([]byte(c.At)) != nil {
		return s, usageError(fmt.Sprintf("--at: %q is not a time with a zone, such as 2026-03-27T10:00:00Z", c.At))
	}
	if c.Data != "" {
		if s.Data = []byte(c.Data); !jsontext.Value(s.Data).IsValid() {
			return s, usageError(fmt.Sprintf(`--data: %.60q is not JSON, such as '{"replay": "r-17"}'`, c.Data))
		}
	}
	for name, value := range c.Tiebreak {
		s.Tiebreaks[name] = laurel.Text(value)
	}
	var err error
	s.Segments, err = parseSegments(c.Segment)
	return s, err
}

func blankIfZero(n *int) string {
	if n == nil || *n == 0 {
		return ""
	}
	return strconv.Itoa(*n)
}
