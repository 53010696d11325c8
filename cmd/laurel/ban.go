package main

import (
	"context"
	"fmt"
	"time"

	"github.com/laurelrank/laurel"
)

// banTarget names a member, and a board or all of them.
type banTarget struct {
	Board     string `arg:"" help:"Id of the board. Leave it out with --all-boards."`
	Member    string `arg:"" optional:"" help:"Id of the member."`
	AllBoards bool   `help:"Every board, those made later too. A board's own ban is separate."`
	remote
}

// Validate is called by kong, which has put a lone argument in Board.
func (c *banTarget) Validate() error {
	switch {
	case c.AllBoards && c.Member != "":
		return usageError("--all-boards takes the member alone; leave the board out")
	case !c.AllBoards && c.Member == "":
		return usageError("expected a board and a member, or --all-boards and a member")
	}
	return nil
}

type banCmd struct {
	banTarget
	Reason string         `env:"LAUREL_BAN_REASON" placeholder:"TEXT" help:"Why, for other moderators."`
	Until  *string        `env:"LAUREL_BAN_UNTIL" xor:"end" placeholder:"TIME" help:"When the ban lifts itself, such as 2026-04-03T10:00:00Z."`
	For    *time.Duration `env:"LAUREL_BAN_FOR" xor:"end" placeholder:"DURATION" help:"How long the ban lasts, such as 72h."`
}

func (c *banCmd) Run(ctx context.Context) error {
	until, err := c.end()
	if err != nil {
		return err
	}
	api, err := c.client()
	if err != nil {
		return err
	}
	terms := laurel.BanTerms{Reason: c.Reason, Until: until}
	if c.AllBoards {
		return api.Member(c.Board).BanWith(ctx, terms)
	}
	return api.Board(c.Board).BanWith(ctx, c.Member, terms)
}

// end is zero for a ban without one. An empty --until is refused, so that an unset variable bans nobody for good.
func (c *banCmd) end() (time.Time, error) {
	switch {
	case c.For != nil:
		return time.Now().Add(*c.For), nil
	case c.Until == nil:
		return time.Time{}, nil
	}
	until, err := time.Parse(time.RFC3339, *c.Until)
	if err != nil {
		return until, usageError(fmt.Sprintf("--until: %q is not a time such as 2026-04-03T10:00:00Z", *c.Until))
	}
	return until, nil
}

type unbanCmd struct{ banTarget }

func (c *unbanCmd) Run(ctx context.Context) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	if c.AllBoards {
		return api.Member(c.Board).Unban(ctx)
	}
	return api.Board(c.Board).Unban(ctx, c.Member)
}

type bansCmd struct {
	Board     string `arg:"" optional:"" help:"Id of the board. Leave it out with --all-boards."`
	AllBoards bool   `help:"List the bans from every board."`
	remote
	Limit  rowLimit `default:"100" help:"Bans to show, up to 1000."`
	Cursor string   `placeholder:"CURSOR" help:"Go on from an earlier page."`
}

var banColumns = []tableColumn[laurel.Ban]{
	{heading: "MEMBER", cell: func(b laurel.Ban) string { return b.Member }},
	{heading: "AT", cell: func(b laurel.Ban) string { return timeOrNothing(b.At) }},
	{heading: "BY", cell: func(b laurel.Ban) string { return b.By }},
	{heading: "UNTIL", cell: func(b laurel.Ban) string { return timeOrNothing(b.Until) }},
	{heading: "REASON", cell: func(b laurel.Ban) string { return b.Reason }},
}

func timeOrNothing(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.RFC3339)
}

func (c *bansCmd) Run(ctx context.Context, s *streams) error {
	if c.AllBoards == (c.Board != "") {
		return usageError("expected a board, or --all-boards")
	}
	api, err := c.client()
	if err != nil {
		return err
	}
	list := api.Board(c.Board).BanDetails
	if c.AllBoards {
		list = api.BanDetails
	}
	bans, err := list(ctx, laurel.Paging{Limit: int(c.Limit), Cursor: c.Cursor})
	if err != nil {
		return err
	}
	if err := printTable(s.out, bans.Items, banColumns); err != nil {
		return err
	}
	switch {
	case bans.NextCursor != "":
		fmt.Fprintf(s.err, "More follow with --cursor %s\n", printable(bans.NextCursor))
	case len(bans.Items) == 0:
		fmt.Fprintln(s.err, "Nobody is banned.")
	}
	return nil
}
