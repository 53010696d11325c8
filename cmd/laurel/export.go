package main

import (
	"context"
	"io"
	"os"
	"unicode"

	"golang.org/x/term"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/laurelrank/laurel/internal/transfer"
)

type exportCmd struct {
	Board string `arg:"" help:"Id of the board."`
	remote

	Format  string `enum:"csv,jsonl" default:"csv" help:"csv for a spreadsheet, or jsonl, which imports back without loss."`
	Period  string `placeholder:"PERIOD" help:"Such as 2026-03-27, week or day-1. Default: the current one."`
	Segment string `placeholder:"NAME:VALUE" help:"Only this segment."`
	BOM     bool   `help:"Begin CSV with a byte-order mark, which Excel needs to show text beyond ASCII."`
}

func (c *exportCmd) Run(ctx context.Context, s *streams) error {
	if c.BOM && c.Format != "csv" {
		return usageError("--bom is for --format csv only")
	}
	api, err := c.client()
	if err != nil {
		return err
	}
	out, bar := s.out, &stageBar{w: s.err}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		out = transform.NewWriter(out, runes.Map(onScreen))
		bar.w = io.Discard // the rows themselves show the progress
	}
	defer bar.clear()
	return transfer.Export{
		Server: api, Board: c.Board, Period: c.Period, Segment: c.Segment,
		JSONLines: c.Format == "jsonl", BOM: c.BOM, Progress: bar.show,
	}.To(ctx, out)
}

func onScreen(r rune) rune {
	if r != '\n' && steersTerminal(r) {
		return unicode.ReplacementChar
	}
	return r
}
