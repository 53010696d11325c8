package main

import (
	"context"
	"fmt"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/upkeep/record"
)

type recordCmd struct {
	Lost    lostCmd    `cmd:"" help:"List the rows that failovers lost and the SQL record kept."`
	Replay  replayCmd  `cmd:"" help:"Put lost rows back, for members not written to since."`
	Discard discardCmd `cmd:"" help:"Delete lost rows for good."`
}

// lostFlags select some lost rows.
type lostFlags struct {
	Board  string `arg:"" optional:"" help:"Only this board's rows."`
	Record string `placeholder:"URL" help:"The PostgreSQL record."`
}

func (f lostFlags) open(ctx context.Context) (*record.Lost, error) {
	if f.Record == "" {
		return nil, usageError("give the record's URL with --record")
	}
	at, err := record.ParseAddress(f.Record)
	if err != nil {
		return nil, err
	}
	return record.OpenLost(ctx, at, f.Board)
}

type lostCmd struct {
	lostFlags
	Limit uint16 `default:"100" help:"The most rows to list. The view laurel_lost has them all."`
}

var lostColumns = []tableColumn[record.LostRow]{
	{heading: "NOTICED", cell: func(r record.LostRow) string { return r.NoticedAt.UTC().Format(time.RFC3339) }},
	{heading: "STATE", cell: func(r record.LostRow) string { return r.State }},
	{heading: "BOARD", cell: func(r record.LostRow) string { return r.Board }},
	{heading: "LOST", cell: describeLoss},
	{heading: "PERIOD", cell: func(r record.LostRow) string { return r.Period }},
	{heading: "SEGMENT", cell: func(r record.LostRow) string { return r.Segment }},
	{heading: "MEMBER", cell: func(r record.LostRow) string { return r.Member }},
	{heading: "SCORE", numeric: true, cell: func(r record.LostRow) string { return r.Score }},
}

func describeLoss(r record.LostRow) string {
	what := "entry"
	switch {
	case r.Table == layout.GlobalBans.Name:
		what = "ban from every board"
	case r.Member == "":
		what = "row of " + r.Table
	}
	if r.Deletion {
		return "deletion of " + what
	}
	return what
}

func (c *lostCmd) Run(ctx context.Context, s *streams) error {
	lost, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer lost.Close(ctx)
	rows, err := lost.List(ctx, int(c.Limit))
	if err != nil {
		return err
	}
	if err := printTable(s.out, rows, lostColumns); err != nil {
		return err
	}
	return summarizeLost(ctx, s, lost)
}

func summarizeLost(ctx context.Context, s *streams, lost *record.Lost) error {
	counts, err := lost.Count(ctx)
	if err != nil {
		return err
	}
	if len(counts) == 0 {
		fmt.Fprintln(s.err, "No lost rows are kept.")
		return nil
	}
	fmt.Fprintf(s.err, "Kept: %d rows to replay, %d of members written to since, %d to put right by hand.\n",
		counts[record.Waiting]+counts[record.Requested], counts[record.Changed], counts[record.Manual])
	return nil
}

type replayCmd struct{ lostFlags }

func (c *replayCmd) Run(ctx context.Context, s *streams) error {
	lost, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer lost.Close(ctx)
	if err := lost.Replay(ctx); err != nil {
		return err
	}
	fmt.Fprintln(s.err, "Every row that could be replayed is back.")
	return summarizeLost(ctx, s, lost)
}

type discardCmd struct{ lostFlags }

func (c *discardCmd) Run(ctx context.Context, s *streams) error {
	lost, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer lost.Close(ctx)
	count, err := lost.Discard(ctx)
	if err == nil {
		fmt.Fprintf(s.err, "Discarded %d rows.\n", count)
	}
	return err
}
