package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/laurelrank/laurel"
)

// As with submit, the variables of the commands that write have their own prefixes: LAUREL_PERIOD, set for reading,
// must not redirect them.

type logCmd struct {
	Board  string `arg:"" help:"Id of the board."`
	Member string `arg:"" help:"Id of the member."`
	remote
	Limit  rowLimit `default:"100" help:"Items to show, up to 1000."`
	Cursor string   `placeholder:"CURSOR" help:"Go on from an earlier page."`
	JSON   bool     `help:"Print the server's reply in place of a table."`
}

func (c *logCmd) Run(ctx context.Context, s *streams) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	log, err := api.Board(c.Board).Log(ctx, c.Member, laurel.Paging{Limit: int(c.Limit), Cursor: c.Cursor})
	if err != nil {
		return err
	}
	if c.JSON {
		return printAsReply(s.out, log)
	}
	if err := printLog(s, displayRules(ctx, api, c.Board), log.Items); err != nil {
		return err
	}
	switch {
	case log.NextCursor != "":
		fmt.Fprintf(s.err, "Older items follow with --cursor %s\n", printable(log.NextCursor))
	case len(log.Items) == 0:
		fmt.Fprintln(s.err, "The log has nothing of this member.")
	}
	return nil
}

func printLog(s *streams, rules laurel.Rules, items []laurel.LogItem) error {
	return printTable(s.out, items, []tableColumn[laurel.LogItem]{
		{"REF", false, func(i laurel.LogItem) string { return i.Ref }},
		{"RECEIVED", false, func(i laurel.LogItem) string { return i.ReceivedAt.Format(time.RFC3339Nano) }}, // exact, for --since
		{"SCORE", true, func(i laurel.LogItem) string { return displayScore(rules, i.Score) }},
		{"OPERATOR", false, func(i laurel.LogItem) string { return string(i.Operator) }},
		{"ID", false, func(i laurel.LogItem) string { return i.ID }},
		{"PERIOD", false, func(i laurel.LogItem) string { return i.Period.ID }},
		{"SEGMENTS", false, func(i laurel.LogItem) string { return segmentList(i.Segments) }},
		{"VOIDED", false, func(i laurel.LogItem) string {
			if i.Voided {
				return "true"
			}
			return ""
		}},
	})
}

func segmentList(segments laurel.Segments) string {
	var written []string
	for _, name := range slices.Sorted(maps.Keys(segments)) {
		for _, value := range segments[name] {
			written = append(written, name+":"+value)
		}
	}
	return strings.Join(written, " ")
}

type voidCmd struct {
	Board  string `arg:"" help:"Id of the board."`
	Member string `arg:"" help:"Id of the member."`
	remote
	Ref   []string `env:"LAUREL_VOID_REF" placeholder:"REF" help:"A ref from the log, or from a submission's reply. Repeats."`
	ID    []string `env:"LAUREL_VOID_ID" sep:"none" placeholder:"ID" help:"A submission's own id. Repeats."`
	Since string   `env:"LAUREL_VOID_SINCE" placeholder:"TIME" help:"All that arrived from then on, such as 2026-03-27T10:00:00Z."`
	JSON  bool     `help:"Print the server's reply."`
}

func (c *voidCmd) Run(ctx context.Context, s *streams) error {
	board, err := c.board(c.Board)
	if err != nil {
		return err
	}
	ways := slices.DeleteFunc([]int{len(c.Ref), len(c.ID), len(c.Since)}, func(size int) bool { return size == 0 })
	if len(ways) != 1 {
		return usageError("say what to void with one of --ref, --id and --since")
	}
	query := laurel.VoidQuery{Refs: c.Ref, IDs: c.ID}
	if query.Since, err = parseTime("--since", c.Since); err != nil {
		return err
	}
	voided, err := board.Void(ctx, c.Member, query)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, map[string]int{"voided": voided})
	}
	_, err = fmt.Fprintf(s.out, "%d voided\n", voided)
	return err
}

type clearCmd struct {
	Board string `arg:"" help:"Id of the board."`
	remote
	Period  string `env:"LAUREL_CLEAR_PERIOD" placeholder:"PERIOD" help:"Only this period, with its segments."`
	Segment string `env:"LAUREL_CLEAR_SEGMENT" placeholder:"NAME:VALUE" help:"Only this segment."`
}

func (c *clearCmd) Run(ctx context.Context, command *kong.Context) error {
	board, err := c.board(c.Board)
	if err != nil {
		return err
	}
	// A script's unset variable must not widen what is cleared.
	for name, value := range map[string]string{"period": c.Period, "segment": c.Segment} {
		_, hasVariable := os.LookupEnv("LAUREL_CLEAR_" + strings.ToUpper(name))
		if value == "" && (hasVariable || onCommandLine(command, name)) {
			return usageError(fmt.Sprintf("--%s is empty; name one, or leave it out to clear every %s", name, name))
		}
	}
	return board.Clear(ctx, laurel.Scope{Period: c.Period, Segment: c.Segment})
}
