package importer

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/files/sheet"
	"github.com/laurelrank/laurel/internal/value/calendar"
)

// board is the board that is imported into, with its rules or those that it will get.
type board struct {
	sheet.Board
	api     Board
	set     *rules.Set
	current map[calendar.Kind]string // by the server's clock
}

func (b *board) compile() (err error) {
	b.set, err = rules.Compile(b.Rules, rules.Progress{})
	return err
}

// periodOf returns the id of the period of a kind that holds a time, or now if that is zero. It is "" between seasons.
func (b *board) periodOf(ctx context.Context, kind calendar.Kind, at time.Time) string {
	if !at.IsZero() || b.Missing || kind == calendar.All {
		if at.IsZero() {
			at = time.Now()
		}
		period, _ := b.set.Calendar.At(kind, at, nil)
		return period.ID
	}
	if _, known := b.current[kind]; !known {
		period, _ := b.find(ctx, kind.String()) // if the server is gone, the next call says so
		b.current[kind] = period.ID
	}
	return b.current[kind]
}

// find has the server say which period a name such as "day" or "week-1" means.
func (b *board) find(ctx context.Context, name string) (laurel.Period, error) {
	page, err := b.api.Entries(ctx, laurel.PageQuery{View: laurel.View{Period: name}, Limit: 1})
	return page.Period, err
}

// widestKind is the kind of period whose rankings hold the most members.
func (b *board) widestKind() calendar.Kind {
	if slices.Contains(b.set.Kinds, calendar.All) {
		return calendar.All
	}
	return slices.Max(b.set.Kinds)
}

// mainKind is all time, if that is written to, and otherwise the board's first kind of period.
func (b *board) mainKind() calendar.Kind {
	if b.widestKind() == calendar.All && !b.Rollup {
		return calendar.All
	}
	return b.set.Kinds[0]
}

// findBoard also refuses rules, a period or a segment that no row could be written with.
func (im *Import) findBoard(ctx context.Context) error {
	im.board = board{api: im.Server.board(im.Board), current: map[calendar.Kind]string{}}
	info, err := im.board.api.Info(ctx)
	if errors.Is(err, laurel.ErrBoardNotFound) && !im.NoNewBoard {
		return im.planBoard()
	}
	if err != nil {
		return err
	}
	im.board.Rules = info.Rules
	order := im.Order
	switch {
	case im.isOfMatches:
		order = "" // it is that of the file's results
	case info.Matches != nil:
		return fmt.Errorf("the board %s takes matches, not scores; pass --side for each side of a row's match, or --match if the file is one", im.Board)
	}
	for _, rule := range [][3]string{
		{"operator", string(im.Operator), string(info.Operator)}, {"order", string(order), string(info.Order)}, {"ranks", string(im.Ranks), string(info.Ranks)},
	} {
		if name, asked, has := rule[0], rule[1], rule[2]; asked != "" && asked != has {
			return fmt.Errorf("--%s is %.20s, but the board %s has the %[1]s %[4]s, which an import does not change", name, asked, im.Board, has)
		}
	}
	for name := range im.Segments {
		if !slices.Contains(info.Segments, name) {
			return fmt.Errorf("--segment: %w", sheet.Lacks("segment", name, info.Segments))
		}
	}
	if err := im.board.compile(); err != nil || im.Period == "" {
		return err
	}

	period, err := im.board.find(ctx, im.Period)
	if err != nil {
		return fmt.Errorf("--period: %w", err)
	}
	if period.Closed && im.Replace {
		return fmt.Errorf("--replace: the period %s is closed, so no row could be put back; correct its entries instead", period.ID)
	}
	im.Period = period.ID // so that a run across midnight stays in one period
	return nil
}

func (im *Import) planBoard() error {
	if im.NotAdmin && !im.DryRun {
		return &laurel.Error{Code: "forbidden", Detail: fmt.Sprintf("there is no board %q, and making one needs an admin key", im.Board)}
	}
	if im.Operator == laurel.OperatorDecay {
		return fmt.Errorf("there is no board %q, and --operator decay needs a half-life; make the board first", im.Board)
	}
	im.board.Missing = true
	im.board.Rules = laurel.Rules{
		Title: im.Title, Operator: im.Operator, Order: im.Order, Ranks: im.Ranks, Segments: slices.Sorted(maps.Keys(im.Segments)),
	}
	if im.Period == "" {
		return nil
	}
	period, err := calendar.New(time.UTC, 0, time.Monday, nil).Resolve(im.Period, time.Now())
	if err != nil || period.Kind == calendar.Window {
		return fmt.Errorf("there is no board %q, and none can be made for --period %q; give a period such as 2026-03, or make the board first",
			im.Board, im.Period)
	}
	im.Period, im.board.Periods = period.ID, []laurel.PeriodKind{laurel.PeriodKind(period.Kind.String())}
	return nil
}

// prepareBoard makes the board, or clears it, once the rows have passed their check.
func (im *Import) prepareBoard(ctx context.Context) error {
	switch {
	case im.board.Missing:
		info, err := persist(ctx, func() (laurel.BoardInfo, error) {
			info, _, err := im.board.api.Put(ctx, im.board.Rules)
			return info, err
		})
		if err != nil {
			return fmt.Errorf("making the board %q: %w", im.Board, err)
		}
		im.report.Rules, im.report.Created = &info.Rules, true
		im.Notify(fmt.Sprintf("Made the board %s: %s.", im.Board, Describe(info.Rules)))
	case im.Replace:
		if _, err := persist(ctx, func() (any, error) { return nil, im.board.api.Clear(ctx, laurel.Scope{Period: im.Period}) }); err != nil {
			return fmt.Errorf("--replace: %w", err)
		}
		im.report.Cleared = true
	}
	return nil
}
