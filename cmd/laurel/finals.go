package main

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/client"
)

type finalsCmd struct {
	Make   makeFinalsCmd   `cmd:"" help:"Copy a closed period's ranking for good, to pay prizes from."`
	Show   showFinalsCmd   `cmd:"" help:"Show the top of a period's finals. For all of them, use export --finals."`
	Claim  claimCmd        `cmd:"" help:"Mark a member's prize as paid. It fails if another id was first."`
	Member memberFinalsCmd `cmd:"" help:"List a member's entries in all finals."`
}

// finalsOf names a period's finals.
type finalsOf struct {
	Board  string `arg:"" help:"Id of the board."`
	Period string `arg:"" help:"A closed period, such as 2026-W13, season:winter or week-1."`
	remote
	JSON bool `help:"Print the server's reply."`
}

type makeFinalsCmd struct{ finalsOf }

func (c *makeFinalsCmd) Run(ctx context.Context, s *streams) error {
	board, err := c.board(c.Board)
	if err != nil {
		return err
	}
	finals, err := board.MakeFinals(ctx, c.Period)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, finals)
	}
	return printTable(s.out, []laurel.Finals{finals}, []tableColumn[laurel.Finals]{
		{"PERIOD", false, func(f laurel.Finals) string { return f.Period.ID }},
		{"ENTRIES", true, func(f laurel.Finals) string { return strconv.Itoa(f.Total) }},
		{"MADE", false, func(f laurel.Finals) string { return f.MadeAt.Format(time.RFC3339) }},
	})
}

type showFinalsCmd struct {
	finalsOf
	Tier  string `placeholder:"NAME" help:"Only this tier."`
	Limit int    `default:"10" placeholder:"10" help:"How many entries, up to 1,000."`
}

func (c *showFinalsCmd) Run(ctx context.Context, s *streams) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	page, err := api.Board(c.Board).Finals(ctx, c.Period, laurel.FinalsQuery{Paging: laurel.Paging{Limit: c.Limit}, Tier: c.Tier})
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, page)
	}
	return printFinals(ctx, s, api, c.Board, page.Entries...)
}

type claimCmd struct {
	finalsOf
	Member string `arg:"" help:"Id of the member."`
	ID     string `required:"" env:"LAUREL_CLAIM_ID" placeholder:"ID" help:"Names this payment. The same one may ask again."`
}

func (c *claimCmd) Run(ctx context.Context, s *streams) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	claimed, err := api.Board(c.Board).Claim(ctx, c.Period, c.Member, c.ID)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, claimed)
	}
	return printFinals(ctx, s, api, c.Board, claimed.Final)
}

type memberFinalsCmd struct {
	Member string `arg:"" help:"Id of the member."`
	remote
	Unclaimed bool `help:"Only those that have not been claimed."`
	JSON      bool `help:"Print them as JSON in place of a table."`
}

func (c *memberFinalsCmd) Run(ctx context.Context, s *streams) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	var finals []laurel.BoardFinal
	for final, err := range api.Member(c.Member).AllFinals(ctx, laurel.MemberFinalsQuery{Unclaimed: c.Unclaimed}) {
		if err != nil {
			return err
		}
		finals = append(finals, final)
	}
	if c.JSON {
		return printJSON(s.out, finals)
	}
	return printTable(s.out, finals, []tableColumn[laurel.BoardFinal]{
		{"BOARD", false, func(f laurel.BoardFinal) string { return f.Board }},
		{"PERIOD", false, func(f laurel.BoardFinal) string { return f.Period.ID }},
		{"RANK", true, func(f laurel.BoardFinal) string { return strconv.Itoa(f.Rank) }},
		{"TIER", false, func(f laurel.BoardFinal) string { return f.Tier }},
		{"LEAGUE", false, func(f laurel.BoardFinal) string { return leagueCell(f.Final) }},
		{"CLAIMED", false, func(f laurel.BoardFinal) string { return claimedCell(f.Final) }},
	})
}

func printFinals(ctx context.Context, s *streams, api *client.Client, board string, finals ...laurel.Final) error {
	rules := displayRules(ctx, api, board)
	return printTable(s.out, finals, []tableColumn[laurel.Final]{
		{"RANK", true, func(f laurel.Final) string { return strconv.Itoa(f.Rank) }},
		{"MEMBER", false, func(f laurel.Final) string { return f.Member }},
		{"SCORE", true, func(f laurel.Final) string { return displayScore(rules, f.Score) }},
		{"TIER", false, func(f laurel.Final) string { return f.Tier }},
		{"LEAGUE", false, leagueCell},
		{"CLAIMED", false, claimedCell},
	})
}

func leagueCell(f laurel.Final) string {
	if f.League == nil {
		return ""
	}
	return fmt.Sprintf("%s in %s", f.League.Outcome, f.League.Segment)
}

func claimedCell(f laurel.Final) string {
	if f.ClaimedAt.IsZero() {
		return ""
	}
	return f.ClaimedAt.Format(time.RFC3339)
}
