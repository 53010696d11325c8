package transfer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// ErrRefused is wrapped by the error of an import that ran to its end, but of which the server refused some rows.
var ErrRefused = errors.New("the server refused")

// Import loads one source into one board. It checks every row, makes the board if it is missing, and only then
// writes. An Import runs once.
type Import struct {
	Server Server
	Board  string

	Period   string          // for every row
	Segments laurel.Segments // for every row
	Operator laurel.Operator // that the board has, or gets

	SkipBadRows bool
	Round       bool // to the places that the board has
	NoNames     bool // leave profiles alone
	DryRun      bool
	NoNewBoard  bool // the caller may not make one

	ProfileCalls int // that may run at once; default 16

	Notify   func(message string) // told of bad and refused rows, of warnings, and of a board that was made
	Progress Progress

	heatRows int // of a dry run; default rowsPerHeat
	report   ImportReport
}

// A source yields the same records each time it is read.
type source interface {
	records() iter.Seq[record]
	// err is why the last reading ended early, if it did.
	err() error
	// blame adds to the refusal of the record just yielded what the source knows about its origin.
	blame(r record, refusal error) error
	// id makes a record safe to send again.
	id(r record, content []byte) string

	// review is shown each good record once, as it is yielded, and warnAll reports what it found.
	review(r record)
	warnAll(im *Import)
}

// record is a row that is ready to submit, or the reason why it is not.
type record struct {
	place      tabular.Place // zero for a source without lines
	submission laurel.Submission
	profile    *laurel.Profile
	holdsRows  bool  // see [tabular.Row]
	fault      error // says where it is, too
}

// where says where a record came from.
func (r record) where() string {
	if r.place.Line == 0 {
		return "member " + tabular.Quote(r.submission.Member)
	}
	return r.place.String()
}

// reported runs an import, and returns its report whether or not it succeeds.
func (im *Import) reported(run func() error) (ImportReport, error) {
	im.report = ImportReport{Board: im.Board, DryRun: im.DryRun}
	err := run()
	return im.report, err
}

func (im *Import) run(ctx context.Context, from source, board target, rows int) error {
	validate, err := rules.Validator(board.Rules, time.Now)
	if err != nil {
		return fmt.Errorf("there is no board %q, and none can be made to fit: %w", im.Board, err)
	}
	if board.missing {
		im.report.Rules = &board.Rules
	}
	records := im.judged(from, validate)
	if err := im.check(ctx, from, records, rows); err != nil {
		return err
	}
	if im.DryRun {
		if err := im.rehearse(ctx, from, records, board.Rules); err != nil {
			return err
		}
	}
	if err := im.verdict(); err != nil || im.DryRun {
		return err
	}
	if board.missing {
		if err := im.makeBoard(ctx, board.Rules); err != nil {
			return err
		}
	}
	return im.write(ctx, from, records)
}

// judged yields a source's records with the import's period and segments, and with a fault where the rules refuse.
func (im *Import) judged(from source, validate func(laurel.Submission) error) iter.Seq[record] {
	return func(yield func(record) bool) {
		for r := range from.records() {
			if r.fault == nil {
				r.submission.Period = im.Period
				for name, values := range im.Segments {
					addSegment(&r.submission, name, values...)
				}
				if err := validate(r.submission); err != nil {
					r.fault = from.blame(r, err)
				}
			}
			if !yield(r) {
				return
			}
		}
	}
}

func addSegment(s *laurel.Submission, name string, values ...string) {
	if s.Segments == nil {
		s.Segments = laurel.Segments{}
	}
	s.Segments[name] = append(s.Segments[name], values...)
}

// check counts and names the bad rows, and gives the warnings.
func (im *Import) check(ctx context.Context, from source, records iter.Seq[record], rows int) error {
	report := &im.report
	for r := range records {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		report.Rows++
		im.Progress("Checking", report.Rows, rows)
		if r.fault == nil {
			from.review(r)
			continue
		}
		report.Bad++
		if report.Bad <= maxListed {
			report.BadRows = append(report.BadRows, RowProblem{r.place.Line, r.fault.Error()})
		}
		if report.Bad <= maxListed || im.SkipBadRows {
			im.Notify(r.fault.Error())
		}
	}
	if err := from.err(); err != nil {
		return err
	}
	if report.Rows == 0 {
		im.addWarning(ImportWarning{Code: "no_rows", Detail: "there are no rows"})
	}
	from.warnAll(im)
	return nil
}

// verdict says why the rows that were checked may not be written, if they may not.
func (im *Import) verdict() error {
	switch bad, rows := im.report.Bad, im.report.Rows; {
	case bad > 0 && bad == rows:
		return errors.New("every row is bad; nothing was written")
	case bad > 0 && !im.SkipBadRows:
		return fmt.Errorf("%s of %s; nothing was written. Mend what is listed, or pass --skip-bad-rows",
			count(bad, "bad row"), humanize.Comma(int64(rows)))
	}
	return nil
}

// rehearse finds the first ranks of the good rows, and the names that they would replace.
func (im *Import) rehearse(ctx context.Context, from source, records iter.Seq[record], rules laurel.Rules) (err error) {
	trial, profiles := newTrial(rules, im.report.Rows, cmp.Or(im.heatRows, rowsPerHeat)), newProfiles(im)
	defer trial.dealt.Close()
	var batch []record
	for r := range records {
		if r.fault != nil {
			continue
		}
		if err := errors.Join(context.Cause(ctx), trial.add(r.submission)); err != nil {
			return err
		}
		im.Progress("Comparing", trial.rows, im.report.Rows)
		if batch = append(batch, r); len(batch) == maxRowsPerRequest {
			if err := profiles.update(ctx, batch); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	if err := errors.Join(from.err(), profiles.update(ctx, batch)); err != nil {
		return err
	}
	profiles.warn()
	im.report.Ranks, err = trial.ranks(ctx, im.Progress)
	return err
}

func (im *Import) write(ctx context.Context, from source, records iter.Seq[record]) error {
	w := &writer{Import: im, from: from, profiles: newProfiles(im)}
	err := w.sendAll(ctx, records)
	w.profiles.warn()
	report := im.report
	written := humanize.Comma(int64(report.Applied + report.Repeated))
	switch {
	case err != nil:
		return fmt.Errorf("stopped after %s of %s; run the same command again to finish: %w", written, count(report.Rows-report.Bad, "row"), err)
	case report.Refused > 0:
		return fmt.Errorf("%w %s, and has the other %s", ErrRefused, count(report.Refused, "row"), written)
	}
	return nil
}
