package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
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
	Source       string            `env:"LAUREL_SUBMIT_SOURCE" placeholder:"NAME" help:"On a counter board, which of the member's counters was read."`
	Passed       int               `env:"LAUREL_SUBMIT_PASSED" placeholder:"N" help:"Name up to N members whom the score overtakes, 10 at most."`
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
	receipt, err := api.Board(c.Board).Submit(ctx, submission)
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
		{"TIER", false, func(r laurel.Result) string { return r.Tier }},
		{"PASSED", false, func(r laurel.Result) string { return strings.Join(r.Passed, ", ") }},
		{"ATTEMPTS LEFT", true, func(laurel.Result) string { return blankIfNil(receipt.AttemptsLeft) }},
		{"CHANGED", false, func(r laurel.Result) string { return strconv.FormatBool(r.Changed) }},
	})
}

func (c *submitCmd) submission() (laurel.Submission, error) {
	s := laurel.Submission{
		Member: c.Member, Score: laurel.Text(c.Score), Timezone: c.Timezone, Period: c.Period, ID: c.ID,
		Operator: c.Operator, OnlyExisting: c.OnlyExisting, Actor: c.Actor, Source: c.Source, Passed: c.Passed,
		Tiebreaks: numbersOf(c.Tiebreak),
	}
	var err error
	if s.At, err = parseTime("--at", c.At); err != nil {
		return s, err
	}
	if s.Data, err = parseData(c.Data); err != nil {
		return s, err
	}
	s.Segments, err = parseSegments(c.Segment)
	return s, err
}

// parseTime returns the zero time for a flag that was left out.
func parseTime(flag, text string) (at time.Time, _ error) {
	if text != "" && at.UnmarshalText([]byte(wire.Instant(text))) != nil {
		return at, usageError(fmt.Sprintf("%s: %q is not a time with a zone, such as 2026-03-27T10:00:00Z", flag, text))
	}
	return at, nil
}

func parseData(text string) ([]byte, error) {
	if text == "" {
		return nil, nil
	}
	if !jsontext.Value(text).IsValid() {
		return nil, usageError(fmt.Sprintf(`--data: %.60q is not JSON, such as '{"replay": "r-17"}'`, text))
	}
	return []byte(text), nil
}

func numbersOf(texts map[string]string) map[string]laurel.Number {
	numbers := make(map[string]laurel.Number, len(texts))
	for name, text := range texts {
		numbers[name] = laurel.Text(text)
	}
	return numbers
}

func blankIfZero(n *int) string {
	if n == nil || *n == 0 {
		return ""
	}
	return strconv.Itoa(*n)
}
