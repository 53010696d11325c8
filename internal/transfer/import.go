package transfer

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/calendar"
	"github.com/laurelrank/laurel/internal/client"
)

// maxListed bounds the rows that a failing run names, so that one wrong flag does not flood the terminal.
const maxListed = 100

// Import loads one source into one board. It checks every row, makes the board if it is missing, and only then
// writes.
type Import struct {
	Server *client.Client
	Board  string

	Period   string          // for every row
	Segments laurel.Segments // for every row

	SkipBadRows bool

	Notify   func(message string) // told of bad and refused rows, and of a board that was made
	Progress Progress
}

// Summary counts what became of a source's rows.
type Summary struct {
	Applied  int
	Repeated int // had been applied by an earlier run
	Skipped  int // were bad, under SkipBadRows
	Refused  int // by the server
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
}

// record is a row that is ready to submit, or the reason why it is not.
type record struct {
	line       int // 0 for a source without lines
	submission laurel.Submission
	profile    *laurel.Profile
	fault      error // says where it is, too
}

// target is a board's rules, or those that it will get.
type target struct {
	laurel.Rules
	missing bool
}

// findBoard also refuses a period or segment that no row could be written to.
func (im *Import) findBoard(ctx context.Context) (target, error) {
	info, err := im.Server.Info(ctx, im.Board)
	if errors.Is(err, laurel.ErrBoardNotFound) {
		return im.planBoard()
	}
	if err != nil {
		return target{}, err
	}
	for name := range im.Segments {
		if !slices.Contains(info.Segments, name) {
			return target{}, fmt.Errorf("--segment: %w", lacks("segment", name, info.Segments))
		}
	}
	return target{Rules: info.Rules}, im.pinPeriod(ctx)
}

func (im *Import) planBoard() (target, error) {
	board := target{missing: true}
	for name := range im.Segments {
		board.Segments = append(board.Segments, name)
	}
	slices.Sort(board.Segments)
	if im.Period != "" {
		kind, ok := calendar.KindOf(im.Period)
		if !ok || kind == calendar.Season {
			return target{}, fmt.Errorf("there is no board %q, and none can be made for --period %q; give a period such as 2026-03, or make the board first",
				im.Board, im.Period)
		}
		board.Periods = []laurel.PeriodKind{laurel.PeriodKind(kind.String())}
	}
	return board, nil
}

func lacks(what, name string, names []string) error {
	if len(names) == 0 {
		return fmt.Errorf("the board has no %ss, so none named %q", what, name)
	}
	return fmt.Errorf("the board has no %s named %q, only %s", what, name, strings.Join(names, ", "))
}

// pinPeriod turns "day" or "week-1" into an id, so that a run across midnight stays in one period.
func (im *Import) pinPeriod(ctx context.Context) error {
	if im.Period == "" {
		return nil
	}
	page, err := im.Server.Entries(ctx, im.Board, laurel.PageQuery{View: laurel.View{Period: im.Period}, Limit: 1})
	if err != nil {
		return fmt.Errorf("--period: %w", err)
	}
	im.Period = page.Period.ID
	return nil
}

func (im *Import) run(ctx context.Context, from source, board target, rows int) (Summary, error) {
	validate, err := board.Validator()
	if err != nil {
		return Summary{}, fmt.Errorf("there is no board %q, and none can be made to fit: %w", im.Board, err)
	}
	records := im.judged(from, validate)
	good, bad := 0, 0
	for r := range records {
		if err := context.Cause(ctx); err != nil {
			return Summary{}, err
		}
		if r.fault == nil {
			good++
		} else if bad++; im.SkipBadRows || bad <= maxListed {
			im.Notify(r.fault.Error())
		}
		im.Progress("Checking", good+bad, rows)
	}
	switch {
	case from.err() != nil:
		return Summary{}, from.err()
	case bad > 0 && good == 0:
		return Summary{}, errors.New("every row is bad; nothing was written")
	case bad > 0 && !im.SkipBadRows:
		return Summary{}, fmt.Errorf("%s of %s; nothing was written. Mend what is listed, or pass --skip-bad-rows",
			count(bad, "bad row"), humanize.Comma(int64(good+bad)))
	case good == 0 && board.missing:
		return Summary{}, fmt.Errorf("there are no rows, and no board %q", im.Board)
	}

	if board.missing {
		if err := im.makeBoard(ctx, board.Rules); err != nil {
			return Summary{}, err
		}
	}
	return im.write(ctx, from, records, good, bad)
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

func (im *Import) makeBoard(ctx context.Context, rules laurel.Rules) error {
	info, err := persist(ctx, func() (laurel.BoardInfo, error) { return im.Server.PutBoard(ctx, im.Board, rules) })
	if err != nil {
		return fmt.Errorf("making the board %q: %w", im.Board, err)
	}
	im.Notify(fmt.Sprintf("Made the board %s: %s.", im.Board, describe(info.Rules)))
	return im.pinPeriod(ctx)
}

func (im *Import) write(ctx context.Context, from source, records iter.Seq[record], good, bad int) (Summary, error) {
	w := newWriter(im, from, good)
	w.summary.Skipped = bad
	err := w.sendAll(ctx, records)
	switch s := w.summary; {
	case err != nil:
		return s, fmt.Errorf("stopped after %s of %s; run the same command again to finish: %w",
			humanize.Comma(int64(s.Applied+s.Repeated)), count(good, "row"), err)
	case s.Refused > 0:
		return s, fmt.Errorf("the server refused %s, and has the other %s", count(s.Refused, "row"), humanize.Comma(int64(s.Applied+s.Repeated)))
	}
	return w.summary, nil
}

// String is the summary in one line.
func (s Summary) String() string {
	text := "Imported " + count(s.Applied, "row")
	if s.Repeated > 0 {
		text += ", left " + count(s.Repeated, "row") + " that had been imported before"
	}
	if s.Skipped > 0 {
		text += ", skipped " + count(s.Skipped, "bad row")
	}
	return text + "."
}

func count(n int, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
}
