package main

import (
	"context"
	"strconv"

	"github.com/laurelrank/laurel"
)

type tournamentFlags struct {
	Attempts *int  `json:"attempts" env:"ATTEMPTS" placeholder:"N" help:"Submissions that a member has in each period."`
	Join     *bool `json:"join" name:"must-join" env:"MUST_JOIN" help:"Members must join a period before they submit."`
	Limit    *int  `json:"limit" name:"max-entrants" env:"MAX_ENTRANTS" placeholder:"N" help:"The most members who may take part in a period."`
}

type entrantsCmd struct {
	Join  joinCmd         `cmd:"" help:"Enter a member in the running period or a later one, or give them extra attempts."`
	Leave leaveCmd        `cmd:"" help:"Free a member's place. They get no attempt back."`
	List  listEntrantsCmd `cmd:"" help:"List a period's entrants."`
}

// entrantsOf names a period of a tournament. LAUREL_PERIOD, set for reading, must not redirect a write.
type entrantsOf struct {
	Board string `arg:"" help:"Id of the board."`
	remote
	Period string `env:"LAUREL_ENTRANTS_PERIOD" placeholder:"PERIOD" help:"Such as 2026-W14. Default: the running one or, between seasons, the next."`
}

type joinCmd struct {
	entrantsOf
	Member        string `arg:"" help:"Id of the member."`
	ExtraAttempts *int   `placeholder:"N" help:"Set the attempts that they have beyond the board's."`
	JSON          bool   `help:"Print the server's reply in place of a table."`
}

func (c *joinCmd) Run(ctx context.Context, s *streams) error {
	board, err := c.board(c.Board)
	if err != nil {
		return err
	}
	entrant, err := board.Join(ctx, c.Member, laurel.Joining{Period: c.Period, ExtraAttempts: c.ExtraAttempts})
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, entrant)
	}
	return printTable(s.out, []laurel.Entrant{entrant}, entrantColumns)
}

type leaveCmd struct {
	entrantsOf
	Member string `arg:"" help:"Id of the member."`
}

func (c *leaveCmd) Run(ctx context.Context) error {
	board, err := c.board(c.Board)
	if err != nil {
		return err
	}
	return board.Leave(ctx, c.Member, c.Period)
}

type listEntrantsCmd struct {
	entrantsOf
	JSON bool `help:"Print them as JSON in place of a table."`
}

func (c *listEntrantsCmd) Run(ctx context.Context, s *streams) error {
	board, err := c.board(c.Board)
	if err != nil {
		return err
	}
	var entrants []laurel.Entrant
	for entrant, err := range board.AllEntrants(ctx, c.Period) {
		if err != nil {
			return err
		}
		entrants = append(entrants, entrant)
	}
	if c.JSON {
		return printJSON(s.out, entrants)
	}
	return printTable(s.out, entrants, entrantColumns)
}

var entrantColumns = []tableColumn[laurel.Entrant]{
	{"MEMBER", false, func(e laurel.Entrant) string { return e.Member }},
	{"PERIOD", false, func(e laurel.Entrant) string { return e.Period.ID }},
	{"ATTEMPTS LEFT", true, func(e laurel.Entrant) string { return blankIfNil(e.AttemptsLeft) }},
}

func blankIfNil(n *int) string {
	if n == nil {
		return ""
	}
	return strconv.Itoa(*n)
}
