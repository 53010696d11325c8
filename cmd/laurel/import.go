package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/schollz/progressbar/v3"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/client"
	"github.com/laurelrank/laurel/internal/files/importer"
	"github.com/laurelrank/laurel/internal/files/sheet"
	"github.com/laurelrank/laurel/internal/files/tabular"
	"github.com/laurelrank/laurel/internal/store/redis"
)

type importCmd struct {
	Board string `arg:"" help:"Id of the board. A missing one is made to fit."`
	File  string `arg:"" optional:"" help:"CSV, TSV, JSON or xlsx; - is standard input."`
	remote

	// As with submit, LAUREL_PERIOD, set for reading, must not redirect a write.
	Period      string   `env:"LAUREL_IMPORT_PERIOD" placeholder:"PERIOD" help:"Write every row to this period alone."`
	Segment     []string `env:"LAUREL_IMPORT_SEGMENT" sep:"none" placeholder:"NAME:VALUE" help:"Count every row in this segment too. Repeats."`
	SkipBadRows bool     `help:"Import the good rows, and list the others."`
	DryRun      bool     `help:"Check the file, print the rules that a missing board would get and the first ranks as they would be, and write nothing."`
	Round       bool     `help:"Round to the places that the board has, half away from zero."`
	Again       bool     `env:"LAUREL_IMPORT_AGAIN" help:"Count rows that have been imported before."`
	Replace     bool     `env:"LAUREL_IMPORT_REPLACE" help:"For a corrected sheet: once it has passed its check, empty --period, or the whole board, first."`
	Rename      bool     `help:"Give profiles the file's names, where they have others."`
	NoNames     bool     `help:"Leave profiles alone."`

	Accept       []string `group:"Doubts" placeholder:"CODE" help:"Take the rows of these doubts as they are."`
	MergeSimilar bool     `group:"Doubts" help:"Take a member or segment that is spelled nearly like an earlier one for that one."`

	Operator   string `group:"A missing board" env:"LAUREL_IMPORT_OPERATOR" placeholder:"NAME" help:"best, latest, first or sum: the operator that the board gets, or must have."`
	Order      string `group:"A missing board" env:"LAUREL_IMPORT_ORDER" placeholder:"ORDER" help:"desc, or asc if lower is better; likewise."`
	Ranks      string `group:"A missing board" env:"LAUREL_IMPORT_RANKS" placeholder:"STYLE" help:"ordinal (1234), competition (1224) or dense (1223); likewise."`
	Title      string `group:"A missing board" env:"LAUREL_IMPORT_TITLE" placeholder:"TEXT" help:"The title that it gets."`
	NoNewBoard bool   `group:"A missing board" help:"Fail, and do not make it."`

	MemberColumn   string   `group:"Columns" placeholder:"COLUMN" help:"A name, or a position such as #1; first+last joins two. Default: member."`
	ScoreColumn    string   `group:"Columns" placeholder:"COLUMN" help:"Default: score."`
	AtColumn       string   `group:"Columns" placeholder:"COLUMN" help:"When each score happened. Default: at, if there is one."`
	NameColumn     string   `group:"Columns" placeholder:"COLUMN" help:"The name for each member's profile. Default: name, if there is one."`
	IDColumn       string   `group:"Columns" name:"id-column" placeholder:"COLUMN" help:"Each row's id, so that it counts once in whatever file it comes."`
	SegmentColumn  []string `group:"Columns" sep:"none" placeholder:"NAME=COLUMN" help:"The column of a segment. Repeats."`
	TiebreakColumn []string `group:"Columns" sep:"none" placeholder:"NAME=COLUMN" help:"The column of a tiebreak. Repeats."`

	Side        []string `group:"Matches" env:"LAUREL_IMPORT_SIDE" sep:"none" placeholder:"MEMBER=SCORE" help:"Make a match of each row: the columns of one side, such as home=home_goals. Repeats."`
	Match       string   `group:"Matches" env:"LAUREL_IMPORT_MATCH" placeholder:"ID" help:"Make one match of the whole file, or replace the one with this id."`
	PlaceColumn string   `group:"Matches" placeholder:"COLUMN" help:"The places in that match. Default: by the score column, lowest first for times or with --order asc."`
	At          string   `group:"Matches" env:"LAUREL_IMPORT_AT" placeholder:"DATE" help:"When that match was played. Default: the file's last date, or else now."`

	DecimalMark string `group:"Reading the file" placeholder:"MARK" help:"point (1,234.5) or comma (1.234,5), where the file leaves it open."`
	DateOrder   string `group:"Reading the file" placeholder:"ORDER" help:"dmy, mdy or ymd, where the file leaves it open."`
	Encoding    string `group:"Reading the file" placeholder:"NAME" help:"Of text that is not UTF-8, such as windows-1252 or shift_jis."`
	Sheet       string `group:"Reading the file" placeholder:"NAME" help:"The sheet of a workbook, if several have the columns."`

	FromRedis string `group:"From Redis" placeholder:"URL" help:"Read a plain sorted set from this Redis, in place of a file."`
	RedisKey  string `group:"From Redis" placeholder:"KEY" help:"The key of that sorted set, or a pattern with {day}, {week}, {month} or {segment:NAME}."`
	Fill      bool   `group:"From Redis" help:"Also count the scores of a segment or a period in the whole board and the longer periods, once."`
}

func (c *importCmd) Run(ctx context.Context, s *streams) error {
	if (c.File == "") == (c.FromRedis == "") || (c.FromRedis == "") != (c.RedisKey == "") {
		return usageError("import needs one source: a file, - for standard input, or --from-redis with --redis-key")
	}
	api, err := c.client()
	if err != nil {
		return err
	}
	layout, err := sheet.LayoutFlags{
		Member: c.MemberColumn, Score: c.ScoreColumn, At: c.AtColumn, Name: c.NameColumn, ID: c.IDColumn,
		Segments: c.SegmentColumn, Tiebreaks: c.TiebreakColumn, DecimalMark: c.DecimalMark, DateOrder: c.DateOrder,
		Sides: c.Side, Match: c.Match, Place: c.PlaceColumn, PlayedAt: c.At,
	}.Parse()
	if err != nil {
		return usageError(err.Error())
	}
	segments, err := parseSegments(c.Segment)
	if err != nil {
		return err
	}

	bar := &stageBar{w: s.err}
	job := &importer.Import{
		Server: importer.On(api), Board: c.Board, Period: c.Period, Segments: segments,
		Operator: laurel.Operator(c.Operator), Order: laurel.Order(c.Order), Ranks: laurel.RankStyle(c.Ranks), Title: c.Title, NoNewBoard: c.NoNewBoard,
		Accept: c.Accept, MergeSimilar: c.MergeSimilar, SkipBadRows: c.SkipBadRows, Round: c.Round,
		Rename: c.Rename, NoNames: c.NoNames, Again: c.Again, Replace: c.Replace, Fill: c.Fill, DryRun: c.DryRun,
		Progress: bar.show,
		Notify: func(message string) {
			bar.clear()
			fmt.Fprintln(s.err, printable(message))
		},
	}
	var report importer.ImportReport
	if c.FromRedis != "" {
		report, err = c.fromRedis(ctx, job)
	} else {
		report, err = c.fromFile(ctx, job, layout, s.in)
	}
	bar.clear()
	if err == nil && c.DryRun {
		err = printDryRun(ctx, s, api, report)
	}
	if err != nil {
		return err
	}
	for line := range strings.SplitSeq(report.Outcome(), "\n") {
		fmt.Fprintln(s.out, printable(line))
	}
	isByMatchID := len(c.Side) > 0 && c.IDColumn != "" // and so cannot count again
	if !isByMatchID && report.Repeated > 0 && report.Repeated+report.LeftOut+report.Bad == report.Rows {
		fmt.Fprintln(s.err, "To count them again, pass --again.")
	}
	return nil
}

func (c *importCmd) fromFile(ctx context.Context, job *importer.Import, layout sheet.Layout, stdin io.Reader) (_ importer.ImportReport, err error) {
	var file *tabular.File
	options := tabular.Options{Encoding: c.Encoding, Sheet: c.Sheet}
	switch {
	case c.File == "-":
		file, err = tabular.Spool(ctx, stdin, options)
	case strings.Contains(c.File, "://"): // not repeated, because it may hold a password
		err = usageError("import reads a file, not a URL; for a sorted set, use --from-redis")
	default:
		file, err = tabular.Open(ctx, c.File, options)
	}
	if err != nil {
		return importer.ImportReport{}, err
	}
	defer file.Close()
	return job.FromFile(ctx, file, layout)
}

func (c *importCmd) fromRedis(ctx context.Context, job *importer.Import) (importer.ImportReport, error) {
	if c.MemberColumn+c.ScoreColumn+c.AtColumn+c.NameColumn+c.IDColumn+c.Match != "" || len(c.Side)+len(c.SegmentColumn)+len(c.TiebreakColumn) > 0 {
		return importer.ImportReport{}, usageError("a sorted set has no columns to choose; leave those flags out with --from-redis")
	}
	source, err := redis.Dial(c.FromRedis)
	if err != nil {
		return importer.ImportReport{}, fmt.Errorf("--from-redis: %w", err)
	}
	defer source.Close()
	return job.FromRedis(ctx, source, c.RedisKey)
}

func parseSegments(values []string) (laurel.Segments, error) {
	segments, err := sheet.ParseSegments(values)
	if err != nil {
		return nil, usageError(err.Error())
	}
	return segments, nil
}

// printDryRun shows what an import would do.
func printDryRun(ctx context.Context, s *streams, api *client.Client, report importer.ImportReport) error {
	rules := report.Rules
	if rules != nil {
		fmt.Fprintf(s.out, "The board %s would be made: %s.\n", printable(report.Board), printable(importer.Describe(*rules)))
		if err := printJSON(s.out, rules); err != nil {
			return err
		}
	} else {
		rules = new(displayRules(ctx, api, report.Board))
	}
	if report.Period != "all" || report.Segment != "" {
		fmt.Fprintf(s.out, "%s would begin:\n", printable(strings.TrimSpace(report.Period+" "+report.Segment)))
	}
	return reading{}.printEntries(s, *rules, report.Ranks)
}

// stageBar shows the progress of one stage after another on the same line.
type stageBar struct {
	w     io.Writer
	stage string
	shown int
	bar   *progressbar.ProgressBar
}

func (b *stageBar) show(stage string, done, total int) {
	const step = 1000 // rows; the bar takes a lock and reads the clock on every call
	if stage == b.stage && done < b.shown+step {
		return
	}
	if stage != b.stage {
		b.clear()
		b.stage, b.bar = stage, newSpinner(b.w, stage)
		if total > 0 {
			b.bar.ChangeMax(total)
		}
	}
	b.shown = done
	_ = b.bar.Set(done) // a terminal that has gone is no reason to stop
}

func (b *stageBar) clear() {
	if b.bar != nil {
		_ = b.bar.Clear()
	}
}
