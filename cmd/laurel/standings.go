package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/client"
	boardrules "github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/number"
)

// reading are the flags of a command that shows part of a ranking.
type reading struct {
	remote
	Period   string `placeholder:"PERIOD" help:"An id (2026-W13), a kind (day), a step back (day-1) or a window (last:7d). Default: the board's first kind."`
	Segment  string `placeholder:"NAME:VALUE" help:"Show one segment in place of the whole board. Segments do not intersect, and have no wildcards."`
	By       string `placeholder:"NAME" help:"Show the teams of a segment name in place of members."`
	Compare  string `placeholder:"PERIOD" help:"Show with arrows how each entry has moved since a period (week-1) or, on a board with movement, since start."`
	Timezone string `placeholder:"ZONE" help:"Your own zone, such as Asia/Seoul, which picks the day that a kind of period means."`
	JSON     bool   `help:"Print the server's reply in place of a table."`
}

func (r reading) view() laurel.View {
	return laurel.View{Period: r.Period, Timezone: r.Timezone, Segment: r.Segment, By: r.By, Compare: r.Compare, Profiles: !r.JSON}
}

// rowLimit is a number of rows. Zero is refused here, because a query would take it for the default.
type rowLimit int

func (n rowLimit) Validate() error {
	if n < 1 {
		return fmt.Errorf("must be 1 or more, not %d", n)
	}
	return nil
}

type topCmd struct {
	Board string `arg:"" help:"Id of the board."`
	reading
	Limit  rowLimit `default:"10" help:"Rows to show, up to 1000."`
	Offset int      `placeholder:"N" help:"Rows to skip."`
	Bottom bool     `help:"List the worst first."`
	Tier   string   `placeholder:"NAME" help:"List only this tier."`
}

func (c *topCmd) Run(ctx context.Context, s *streams) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	query := laurel.PageQuery{View: c.view(), Limit: int(c.Limit), Offset: c.Offset, FromBottom: c.Bottom, Tier: c.Tier}
	page, err := api.Board(c.Board).Entries(ctx, query)
	if err != nil {
		return err
	}
	c.explainEmpty(s, page)
	if c.JSON {
		return printJSON(s.out, page)
	}
	if err := c.printEntries(s, displayRules(ctx, api, c.Board), page.Entries); err != nil {
		return err
	}
	ranking := strings.TrimSpace(page.Period.ID + " " + page.Segment)
	if page.By != "" {
		ranking += " by " + page.By
	}
	fmt.Fprintf(s.err, "%d of %d in %s\n", len(page.Entries), page.Total, printable(ranking))
	return nil
}

type rankCmd struct {
	Board  string `arg:"" help:"Id of the board."`
	Member string `arg:"" help:"Id of the member or, with --by, of the team."`
	reading
	Limit rowLimit `default:"1" help:"Rows to show: the member, and up to 200 neighbours."`
}

func (c *rankCmd) Run(ctx context.Context, s *streams) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	standing, err := api.Board(c.Board).Entry(ctx, c.Member, c.view())
	if errors.Is(err, laurel.ErrEntryNotFound) {
		c.explainIfEmpty(ctx, s, api, c.Board)
	}
	if err != nil {
		return err
	}
	if c.JSON {
		return printStanding(s, standing)
	}
	entries := []laurel.Entry{standing.Entry}
	if c.Limit > 1 && !standing.Provisional {
		if entries, err = c.neighbours(ctx, api); err != nil {
			return err
		}
	}
	if err := c.printEntries(s, displayRules(ctx, api, c.Board), entries); err != nil {
		return err
	}
	if standing.Provisional {
		fmt.Fprintln(s.err, "provisional: too few matches to be ranked")
		return nil
	}
	fmt.Fprintf(s.err, "rank %d of %d\n", standing.Rank, standing.Total)
	return nil
}

// printStanding leaves out the rank of a member who is banned or provisional, as the server does.
func printStanding(s *streams, standing laurel.Standing) error {
	return printJSON(s.out, struct {
		Rank int `json:"rank,omitzero"`
		laurel.Standing
	}{standing.Rank, standing})
}

func (c *rankCmd) neighbours(ctx context.Context, api *client.Client) ([]laurel.Entry, error) {
	const maxRadius = 100
	limit := int(c.Limit)
	query := laurel.AroundQuery{View: c.view(), Radius: min(limit/2, maxRadius), Fill: true}
	page, err := api.Board(c.Board).Around(ctx, c.Member, query)
	if err != nil || len(page.Entries) <= limit {
		return page.Entries, err
	}
	// A window has an odd size, so an even limit leaves one row over.
	if page.Entries[limit].Member == c.Member {
		return page.Entries[1:], nil
	}
	return page.Entries[:limit], nil
}

// displayRules returns a board's rules for the sake of a table's looks. Without them, as when a player token may
// not read them, numbers are shown as they came.
func displayRules(ctx context.Context, api *client.Client, board string) laurel.Rules {
	info, _ := api.Board(board).Info(ctx)
	return info.Rules
}

func (r reading) printEntries(s *streams, rules laurel.Rules, entries []laurel.Entry) error {
	rules = boardrules.By(rules, r.By)
	who := "MEMBER"
	if r.By != "" {
		who = "TEAM"
	}
	columns := []tableColumn[laurel.Entry]{
		{"RANK", true, func(e laurel.Entry) string { return blankIfZero(&e.Rank) }},
		{who, false, func(e laurel.Entry) string { return e.Member }},
		{"NAME", false, laurel.Entry.Name},
		{"SCORE", true, func(e laurel.Entry) string { return displayScore(rules, e.Score) }},
	}
	if r.Compare != "" {
		columns = slices.Insert(columns, 1, tableColumn[laurel.Entry]{"MOVE", false, arrowOf})
	}
	if rules.Tiebreaks == nil && len(entries) > 0 {
		for _, name := range slices.Sorted(maps.Keys(entries[0].Tiebreaks)) {
			rules.Tiebreaks = append(rules.Tiebreaks, laurel.Tiebreak{Name: name})
		}
	}
	for _, t := range rules.Tiebreaks {
		columns = append(columns, tableColumn[laurel.Entry]{strings.ToUpper(t.Name), true, func(e laurel.Entry) string {
			return displayNumber(e.Tiebreaks[t.Name], t.Type, number.Column{Decimals: t.Decimals})
		}})
	}
	columns = append(columns, recordColumns()...)
	return printTable(s.out, entries, append(columns, []tableColumn[laurel.Entry]{
		{"MEMBERS", true, func(e laurel.Entry) string { return blankIfZero(&e.Members) }},
		{"PARTS", true, func(e laurel.Entry) string { return blankIfZero(&e.Parts) }},
		{"TIER", false, func(e laurel.Entry) string { return e.Tier }},
		{"ZONE", false, func(e laurel.Entry) string { return string(e.Zone) }},
		{"AT", false, func(e laurel.Entry) string { return e.At.Format(time.RFC3339) }},
	}...))
}

func displayScore(rules laurel.Rules, score laurel.Number) string {
	return displayNumber(score, rules.Type, number.Column{Decimals: rules.Decimals, Clock: rules.Format == laurel.FormatTime})
}

func displayNumber(n laurel.Number, typ laurel.NumberType, column number.Column) string {
	switch typ {
	case laurel.TypeDecimal:
		column.Kind = number.Decimal
	case laurel.TypeFloat:
		column.Kind = number.Float
	}
	value, err := column.Parse(n.String())
	if err != nil {
		return n.String()
	}
	return column.Display(value)
}
