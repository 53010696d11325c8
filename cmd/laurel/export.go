package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/client"
)

type exportCmd struct {
	Board string `arg:"" help:"Id of the board."`
	remote

	Format      string `enum:"csv,jsonl,xlsx" default:"csv" help:"csv or xlsx for a spreadsheet, or jsonl, which also has each entry's data and profile."`
	Period      string `placeholder:"PERIOD" help:"Such as 2026-03-27, week, day-1 or last:7d. Default: the current one."`
	Timezone    string `placeholder:"ZONE" help:"Your own zone, such as Asia/Seoul, which picks the day that a kind of period means."`
	Segment     string `placeholder:"NAME:VALUE" help:"Only this segment."`
	By          string `placeholder:"NAME" help:"The teams of a segment name in place of members, with a members column."`
	EachSegment string `placeholder:"NAME" help:"Each of this name's segments in turn, with a leading segment column."`
	Tier        string `env:"LAUREL_EXPORT_TIER" placeholder:"NAME" help:"Only the entries in this tier."`
	Finals      bool   `help:"The period's finals, with when each was claimed. The default period is then the last that has ended."`
	// LAUREL_LIMIT, set for top, must not cut an export short.
	Limit *int `env:"LAUREL_EXPORT_LIMIT" placeholder:"N" help:"Only the first N entries of each ranking."`
	BOM   bool `help:"Begin CSV with a byte-order mark, which Excel needs to show text beyond ASCII."`
}

func (c *exportCmd) Run(ctx context.Context, s *streams) error {
	file, isFile := s.out.(*os.File)
	onTerminal := isFile && term.IsTerminal(int(file.Fd()))
	switch {
	case c.BOM && c.Format != "csv":
		return usageError("--bom is for --format csv only")
	case c.Limit != nil && *c.Limit < 1:
		return usageError("--limit must be 1 or more")
	case onTerminal && c.Format == "xlsx":
		return usageError("a workbook cannot be shown on a terminal; send it to a file, as with > ranking.xlsx")
	}
	api, err := c.client()
	if err != nil {
		return err
	}
	var out io.Writer
	if onTerminal { // where the rows themselves show the progress
		out = transform.NewWriter(s.out, runes.Map(onScreen))
	} else {
		spinner := newSpinner(s.err, "Exporting", progressbar.OptionShowBytes(true))
		defer spinner.Close()
		out = io.MultiWriter(s.out, spinner)
	}

	if !c.Finals {
		reading{Period: c.Period, Timezone: c.Timezone, Segment: c.Segment}.explainIfEmpty(ctx, s, api, c.Board)
	}
	err = api.Board(c.Board).Export(ctx, out, c.options())
	if errors.Is(err, laurel.ErrUnavailable) {
		return fmt.Errorf("the export is incomplete: %w", err)
	}
	return err
}

func (c *exportCmd) options() client.ExportOptions {
	options := client.ExportOptions{
		Format: c.Format, Period: c.Period, Timezone: c.Timezone, Segment: c.Segment, By: c.By, EachSegment: c.EachSegment, Tier: c.Tier, BOM: c.BOM, Finals: c.Finals,
	}
	if c.Limit != nil {
		options.Limit = *c.Limit
	}
	return options
}

func onScreen(r rune) rune {
	if r != '\n' && steersTerminal(r) {
		return unicode.ReplacementChar
	}
	return r
}
