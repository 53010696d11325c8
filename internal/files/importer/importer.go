// Package importer brings scores or matches into a board from a file or from Redis. It runs in the command line, over a client,
// and in the server, over its database.
//
// An import reads its source twice: to check every row, and then to write them, or in a dry run to rank them.
package importer

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/files/sheet"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// ErrRefused is wrapped by the error of an import that ran to its end, but of which the server refused some rows.
var ErrRefused = errors.New("the server refused")

// Import loads one source into one board. It checks every row, makes the board if it is missing, and only then
// writes. An Import runs once.
type Import struct {
	Server Server
	Board  string

	// The rules that a missing board gets. Any other must have them, apart from the title.
	Operator laurel.Operator
	Order    laurel.Order
	Ranks    laurel.RankStyle
	Title    string

	Period   string          // for every row
	Segments laurel.Segments // for every row

	Accept       []string // the codes of doubts that do not stop it
	MergeSimilar bool
	SkipBadRows  bool
	Round        bool // to the places that the board has

	Rename  bool // give profiles the file's names
	NoNames bool // leave profiles alone

	Again   bool // count rows that have been imported before
	Replace bool // clear the period or the board first
	Fill    bool // count a Redis key's scores in the rankings around its own too

	DryRun     bool
	NoNewBoard bool // fail if the board is missing
	NotAdmin   bool // the caller may neither make a board nor clear one

	ProfileCalls int // that may run at once; default 16
	HeatRows     int // that a dry run ranks at once; default 100,000

	Notify   func(message string) // told of doubts, warnings, rows that are left out, and a board that was made
	Progress Progress

	isOfMatches bool
	board       board
	report      ImportReport
}

// A source yields the same records each time it is read.
type source interface {
	records() iter.Seq[record]
	// err is why the last reading ended early, if it did.
	err() error
	// blame adds to the refusal of the record just yielded what the source knows about its origin.
	blame(r record, refusal error) error

	// review is shown every record once, as it is yielded, and conclude then reports what it found.
	review(r record)
	conclude(ctx context.Context) error

	// runOf says how the board is to remember a record, which it may give an id. It is nil if the board has the record.
	runOf(r *record) *laurel.ImportInfo
	// finish returns the last states of the runs, given the index of the first record that was skipped or refused.
	finish(firstGap int) []laurel.ImportInfo
}

// record is a row that is ready to submit, or the reason why it is not.
type record struct {
	sheet.Row
	index int // among all of the source's

	key   string              // in Redis, if the record is from there
	fills []laurel.Submission // what --fill adds
}

func (r record) isGood() bool { return r.Fault == nil && !r.NoResult }

// where says where a record came from.
func (r record) where() string {
	if r.key != "" {
		return fmt.Sprintf("key %s, member %s", tabular.Quote(r.key), tabular.Quote(r.Submission.Member))
	}
	return r.Place.String()
}

// reported runs an import, and returns its report whether or not it succeeds.
func (im *Import) reported(ctx context.Context, run func() error) (ImportReport, error) {
	im.report = ImportReport{Board: im.Board, DryRun: im.DryRun}
	err := im.checkFlags()
	if err == nil {
		err = im.findBoard(ctx)
	}
	if err == nil {
		err = run()
	}
	return im.report, err
}

func (im *Import) checkFlags() error {
	for _, code := range im.Accept {
		if !slices.Contains(sheet.DoubtCodes(), code) {
			return fmt.Errorf("--accept: %s is not a doubt; choose from %s", tabular.Quote(code), strings.Join(sheet.DoubtCodes(), ", "))
		}
	}
	switch {
	case im.Rename && im.NoNames:
		return errors.New("--rename changes profiles and --no-names leaves them alone; pass one of the two")
	case im.Replace && len(im.Segments) > 0:
		return errors.New("--replace cannot go with --segment, since the rows count in the whole board too; replace the whole board or a --period")
	case im.Replace && im.NotAdmin && !im.DryRun:
		return &laurel.Error{Code: "forbidden", Detail: "--replace clears the board, which needs an admin key"}
	}
	return nil
}

func (im *Import) run(ctx context.Context, from source, rows int) error {
	if err := im.board.compile(); err != nil {
		return fmt.Errorf("there is no board %q, and none can be made to fit: %w", im.Board, err)
	}
	if im.board.Missing {
		im.report.Rules = &im.board.Rules
	}
	last, err := im.check(ctx, from, rows)
	if err != nil {
		return err
	}
	if im.DryRun {
		if err := im.rehearse(ctx, from, last); err != nil {
			return err
		}
	}
	if err := im.verdict(); err != nil || im.DryRun {
		return err
	}
	if err := im.prepareBoard(ctx); err != nil {
		return err
	}
	return im.write(ctx, from)
}

// judged yields a source's records, with a fault where the board's rules refuse one.
func (im *Import) judged(from source) iter.Seq[record] {
	return func(yield func(record) bool) {
		var valid rules.Submission
		judge := func(s *laurel.Submission) error {
			now := time.Now()
			err := im.board.set.Validate(&valid, s, now, now.UnixMicro())
			if err == nil && im.Replace && len(valid.Periods) == 0 {
				return errors.New("its period is closed or no longer kept, so it could not be put back after --replace")
			}
			return err
		}
		for r := range from.records() {
			if r.isGood() {
				err := judge(&r.Submission)
				for i := 0; i < len(r.fills) && err == nil; i++ {
					err = judge(&r.fills[i])
				}
				if err != nil {
					r.Fault = from.blame(r, err)
				}
			}
			if !yield(r) {
				return
			}
		}
	}
}

// check counts and names the rows that will not be written, and reports the doubts. It returns the last good record.
func (im *Import) check(ctx context.Context, from source, rows int) (last record, _ error) {
	report := &im.report
	var leftOut sheet.Finding
	for r := range im.judged(from) {
		if err := context.Cause(ctx); err != nil {
			return last, err
		}
		report.Rows++
		im.Progress("Checking", report.Rows, rows)
		from.review(r)
		switch {
		case r.Fault != nil:
			im.noteBadRow(r)
		case r.NoResult:
			leftOut.Add(r.Place.Line, wantOfResult)
		default:
			last = r
		}
	}
	if err := from.err(); err != nil {
		return last, err
	}
	im.noteLeftOut(leftOut)
	return last, from.conclude(ctx)
}

func wantOfResult() string { return "left out, for want of a result" }

// noteLeftOut ends a check.
func (im *Import) noteLeftOut(leftOut sheet.Finding) {
	report := &im.report
	if report.LeftOut, report.LeftOutLines = leftOut.Count, leftOut.Lines; leftOut.Count > 0 {
		im.Notify(leftOut.String())
	}
	if report.Rows == 0 {
		im.warn(ImportWarning{Code: "no_rows", Detail: "there are no rows"})
	}
}

func (im *Import) noteBadRow(r record) {
	report := &im.report
	if report.Bad++; report.Bad <= maxListed {
		report.BadRows = append(report.BadRows, RowProblem{r.Place.Line, r.Fault.Error()})
	}
	if report.Bad <= maxListed || im.SkipBadRows {
		im.Notify(r.Fault.Error())
	}
}

// verdict says why the rows that were checked may not be written, if they may not.
func (im *Import) verdict() error {
	switch report := &im.report; {
	case report.Bad > 0 && report.Bad == report.Rows:
		return errors.New("every row is bad; nothing was written")
	case report.Bad > 0 && (!im.SkipBadRows || report.good() == 0):
		return fmt.Errorf("%s of %s; nothing was written. Mend what is listed, or pass --skip-bad-rows",
			count(report.Bad, "bad row"), humanize.Comma(int64(report.Rows)))
	case len(report.Doubts) > 0:
		return doubtsError(report.Doubts)
	case report.good() == 0 && im.Replace:
		return errors.New("no row has a result, so --replace would only empty the board; nothing was written")
	case report.good() == 0 && report.Rows > 0 && im.board.Missing:
		return errors.New("no row has a result to fit the board to; nothing was written. Check --score-column")
	}
	return nil
}
