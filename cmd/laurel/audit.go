package main

import (
	"context"
	"fmt"
	"time"

	"github.com/laurelrank/laurel"
)

type auditCmd struct {
	Board  string `placeholder:"ID" help:"Only the actions on this board."`
	Member string `placeholder:"ID" help:"Only the actions on this member."`
	remote
	Limit  rowLimit `default:"100" help:"Items to show, up to 1000."`
	Cursor string   `placeholder:"CURSOR" help:"Go on from an earlier page."`
	JSON   bool     `help:"Print the server's reply in place of a table."`
}

var auditColumns = []tableColumn[laurel.AuditItem]{
	{heading: "AT", cell: func(i laurel.AuditItem) string { return i.At.Format(time.RFC3339) }},
	{heading: "BY", cell: func(i laurel.AuditItem) string { return i.By }},
	{heading: "ACTION", cell: func(i laurel.AuditItem) string { return i.Action }},
	{heading: "BOARD", cell: func(i laurel.AuditItem) string { return i.Board }},
	{heading: "MEMBER", cell: func(i laurel.AuditItem) string { return i.Member }},
	{heading: "DETAIL", cell: func(i laurel.AuditItem) string { return i.Detail }},
}

func (c *auditCmd) Run(ctx context.Context, s *streams) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	page, err := api.Audit(ctx, laurel.AuditQuery{Paging: laurel.Paging{Limit: int(c.Limit), Cursor: c.Cursor}, Board: c.Board, Member: c.Member})
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, struct {
			Audit      []laurel.AuditItem `json:"audit"`
			NextCursor string             `json:"next_cursor,omitzero"`
		}{page.Items, page.NextCursor})
	}
	if err := printTable(s.out, page.Items, auditColumns); err != nil {
		return err
	}
	switch {
	case page.NextCursor != "":
		fmt.Fprintf(s.err, "Older items follow with --cursor %s\n", printable(page.NextCursor))
	case len(page.Items) == 0:
		fmt.Fprintln(s.err, "The audit has no such items.")
	}
	return nil
}
