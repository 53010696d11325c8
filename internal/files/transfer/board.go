package transfer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/value/calendar"
)

// target is a board's rules, or those that it will get.
type target struct {
	laurel.Rules
	missing bool
}

func (im *Import) board() Board { return im.Server.board(im.Board) }

// findBoard also refuses an operator, period or segment that no row could be written with.
func (im *Import) findBoard(ctx context.Context) (target, error) {
	info, err := im.board().Info(ctx)
	if errors.Is(err, laurel.ErrBoardNotFound) {
		return im.planBoard()
	}
	if err != nil {
		return target{}, err
	}
	if im.Operator != "" && im.Operator != info.Operator {
		return target{}, fmt.Errorf("--operator is %.20s, but the board %s has the operator %s, which cannot change; import into another board",
			im.Operator, im.Board, info.Operator)
	}
	for name := range im.Segments {
		if !slices.Contains(info.Segments, name) {
			return target{}, fmt.Errorf("--segment: %w", lacks("segment", name, info.Segments))
		}
	}
	return target{Rules: info.Rules}, im.pinPeriod(ctx)
}

func (im *Import) planBoard() (target, error) {
	if im.NoNewBoard && !im.DryRun {
		return target{}, &laurel.Error{Code: "forbidden", Detail: fmt.Sprintf("there is no board %q, and making one needs an admin key", im.Board)}
	}
	if im.Operator == laurel.OperatorDecay {
		return target{}, fmt.Errorf("there is no board %q, and --operator decay needs a half-life; make the board first", im.Board)
	}
	board := target{Rules: laurel.Rules{Operator: im.Operator}, missing: true}
	for name := range im.Segments {
		board.Segments = append(board.Segments, name)
	}
	slices.Sort(board.Segments)
	if im.Period != "" {
		kind, ok := calendar.KindOf(im.Period)
		if !ok || kind == calendar.Season || kind == calendar.Window {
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
	page, err := im.board().Entries(ctx, laurel.PageQuery{View: laurel.View{Period: im.Period}, Limit: 1})
	if err != nil {
		return fmt.Errorf("--period: %w", err)
	}
	im.Period = page.Period.ID
	return nil
}

func (im *Import) makeBoard(ctx context.Context, rules laurel.Rules) error {
	info, err := persist(ctx, func() (laurel.BoardInfo, error) {
		info, _, err := im.board().Put(ctx, rules)
		return info, err
	})
	if err != nil {
		return fmt.Errorf("making the board %q: %w", im.Board, err)
	}
	im.report.Rules, im.report.Created = &info.Rules, true
	im.Notify(fmt.Sprintf("Made the board %s: %s.", im.Board, Describe(info.Rules)))
	return im.pinPeriod(ctx)
}
