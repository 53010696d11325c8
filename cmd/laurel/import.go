package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/schollz/progressbar/v3"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/spelling"
	"github.com/laurelrank/laurel/internal/store/redis"
	"github.com/laurelrank/laurel/internal/tabular"
	"github.com/laurelrank/laurel/internal/transfer"
)

type importCmd struct {
	Board string `arg:"" help:"Id of the board. A missing one is made to fit."`
	File  string `arg:"" optional:"" help:"CSV, TSV, JSON Lines or xlsx; - is standard input."`
	remote

	// As with submit, LAUREL_PERIOD, set for reading, must not redirect a write.
	Period      string   `env:"LAUREL_IMPORT_PERIOD" placeholder:"PERIOD" help:"Write every row to this period alone."`
	Segment     []string `env:"LAUREL_IMPORT_SEGMENT" sep:"none" placeholder:"NAME:VALUE" help:"Count every row in this segment too. Repeats."`
	SkipBadRows bool     `help:"Import the good rows, and list the others."`

	MemberColumn   string   `group:"Columns" placeholder:"COLUMN" help:"Default: member."`
	ScoreColumn    string   `group:"Columns" placeholder:"COLUMN" help:"Default: score."`
	AtColumn       string   `group:"Columns" placeholder:"COLUMN" help:"When each score happened. Default: at, if there is one."`
	NameColumn     string   `group:"Columns" placeholder:"COLUMN" help:"The name for each member's profile. Default: name, if there is one."`
	SegmentColumn  []string `group:"Columns" sep:"none" placeholder:"NAME=COLUMN" help:"The column of a segment. Repeats."`
	TiebreakColumn []string `group:"Columns" sep:"none" placeholder:"NAME=COLUMN" help:"The column of a tiebreak. Repeats."`

	DecimalMark string `group:"Reading the file" placeholder:"MARK" help:"point (1,234.5) or comma (1.234,5), where the file leaves it open."`
	DateOrder   string `group:"Reading the file" placeholder:"ORDER" help:"dmy, mdy or ymd, where the file leaves it open."`
	Encoding    string `group:"Reading the file" placeholder:"NAME" help:"Of text that is not UTF-8, such as windows-1252 or shift_jis."`
	Sheet       string `group:"Reading the file" placeholder:"NAME" help:"The sheet of a workbook, if several have the columns."`

	FromRedis string `group:"From Redis" placeholder:"URL" help:"Read a plain sorted set from this Redis, in place of a file."`
	RedisKey  string `group:"From Redis" placeholder:"KEY" help:"The key of that sorted set."`
}

func (c *importCmd) Run(ctx context.Context, s *streams) error {
	if (c.File == "") == (c.FromRedis == "") || (c.FromRedis == "") != (c.RedisKey == "") {
		return usageError("import needs one source: a file, - for standard input, or --from-redis with --redis-key")
	}
	api, err := c.client()
	if err != nil {
		return err
	}
	layout, err := c.layout()
	if err != nil {
		return err
	}
	segments, err := parseSegments(c.Segment)
	if err != nil {
		return err
	}

	bar := &stageBar{w: s.err}
	job := &transfer.Import{
		Server: api, Board: c.Board, Period: c.Period, Segments: segments, SkipBadRows: c.SkipBadRows,
		Progress: bar.show,
		Notify: func(message string) {
			bar.clear()
			fmt.Fprintln(s.err, printable(message))
		},
	}
	var summary transfer.Summary
	if c.FromRedis != "" {
		summary, err = c.fromRedis(ctx, job)
	} else {
		summary, err = c.fromFile(ctx, job, layout, s.in)
	}
	bar.clear()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(s.out, summary)
	return err
}

func (c *importCmd) fromFile(ctx context.Context, job *transfer.Import, layout transfer.Layout, stdin io.Reader) (_ transfer.Summary, err error) {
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
		return transfer.Summary{}, err
	}
	defer file.Close()
	return job.FromFile(ctx, file, layout)
}

func (c *importCmd) fromRedis(ctx context.Context, job *transfer.Import) (transfer.Summary, error) {
	if c.MemberColumn+c.ScoreColumn+c.AtColumn+c.NameColumn != "" || len(c.SegmentColumn)+len(c.TiebreakColumn) > 0 {
		return transfer.Summary{}, usageError("a sorted set has no columns to choose; leave those flags out with --from-redis")
	}
	source, err := redis.Dial(c.FromRedis)
	if err != nil {
		return transfer.Summary{}, fmt.Errorf("--from-redis: %w", err)
	}
	defer source.Close()
	return job.FromRedis(ctx, source, c.RedisKey)
}

var (
	decimalMarks = map[string]spelling.Reading{"": 0, "point": spelling.DecimalPoint, "comma": spelling.DecimalComma}
	dateOrders   = map[string]spelling.Reading{"": 0, "dmy": spelling.DayFirst, "mdy": spelling.MonthFirst, "ymd": spelling.YearFirst}
)

func (c *importCmd) layout() (layout transfer.Layout, err error) {
	layout = transfer.Layout{Member: c.MemberColumn, Score: c.ScoreColumn, At: c.AtColumn, Name: c.NameColumn}
	var known bool
	if layout.DecimalMark, known = decimalMarks[c.DecimalMark]; !known {
		return layout, usageError(fmt.Sprintf("--decimal-mark: %q is not point or comma", c.DecimalMark))
	}
	if layout.DateOrder, known = dateOrders[c.DateOrder]; !known {
		return layout, usageError(fmt.Sprintf("--date-order: %q is not dmy, mdy or ymd", c.DateOrder))
	}
	if layout.Segments, err = parseMappings("--segment-column", c.SegmentColumn); err != nil {
		return layout, err
	}
	layout.Tiebreaks, err = parseMappings("--tiebreak-column", c.TiebreakColumn)
	return layout, err
}

// parseMappings reads NAME=COLUMN, and a lone NAME as NAME=NAME.
func parseMappings(flag string, values []string) (mappings []transfer.Mapping, err error) {
	for _, value := range values {
		name, column, found := strings.Cut(value, "=")
		if !found {
			column = name
		}
		if name == "" || column == "" {
			return nil, usageError(fmt.Sprintf("%s: %q is not NAME=COLUMN", flag, value))
		}
		mappings = append(mappings, transfer.Mapping{Name: name, Column: column})
	}
	return mappings, nil
}

func parseSegments(values []string) (laurel.Segments, error) {
	segments := laurel.Segments{}
	for _, segment := range values {
		name, value, ok := strings.Cut(segment, ":")
		if !ok {
			return nil, usageError(fmt.Sprintf("--segment: %q is not NAME:VALUE, such as city:seoul", segment))
		}
		segments[name] = append(segments[name], value)
	}
	return segments, nil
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
