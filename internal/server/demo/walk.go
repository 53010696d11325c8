package demo

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"github.com/laurelrank/laurel"
)

const (
	walkers     = 48
	friendsEach = 11
	likesPerDay = 150
	likedDays   = 3
)

// walk is a step counter: each phone sends today's total again and again, and the week and the last 7 days hold
// the sum of their days.
type walk struct {
	dice *rand.Rand
	cast []player
	db   *laurel.DB
}

func (*walk) rules() (string, laurel.Rules) {
	return "steps", laurel.Rules{
		Title:    "Steps with friends",
		Operator: laurel.OperatorLatest,
		Periods:  []laurel.PeriodKind{laurel.PeriodDay, laurel.PeriodWeek, "last:7d"},
		Keep:     map[laurel.PeriodKind]int{laurel.PeriodDay: 30, laurel.PeriodWeek: 8},
		Rollup:   true,
	}
}

func (w *walk) seed(ctx context.Context, board laurel.Board, now time.Time) error {
	var totals []laurel.Submission
	for _, p := range w.cast {
		var friends []string
		for _, i := range w.dice.Perm(len(w.cast))[:friendsEach] {
			friends = append(friends, w.cast[i].handle)
		}
		if _, err := w.db.Member(p.handle).SetFriends(ctx, friends); err != nil {
			return err
		}
		for back := range pastDays + 1 {
			steps := 8000 * math.Exp(0.25*p.form(w.dice))
			if back == 0 {
				steps *= 0.6 // the day is not over
			}
			totals = append(totals, laurel.Submission{Member: p.handle, Score: laurel.Int(int64(steps)), At: momentOn(w.dice, now, back)})
		}
	}
	if err := submitAll(ctx, board, totals); err != nil {
		return err
	}
	for i := range likedDays * likesPerDay {
		keener := pick(w.dice, w.cast)
		if other := pick(w.dice, w.cast); other.skill > keener.skill {
			keener = other
		}
		if err := w.like(ctx, board, keener.handle, now.Add(-time.Duration(i%likedDays)*day)); err != nil {
			return err
		}
	}
	return nil
}

func (w *walk) step(ctx context.Context, board laurel.Board, now time.Time) error {
	walker := pick(w.dice, w.cast).handle
	today, err := board.Entry(ctx, walker, laurel.View{Period: dayID(now)})
	if err != nil && !errors.Is(err, laurel.ErrEntryNotFound) {
		return err
	}
	steps, _ := today.Score.Int64() // 0 at the start of a day
	total := laurel.Submission{Member: walker, Score: laurel.Int(steps + 20 + w.dice.Int64N(120)), At: now, SkipRanks: true}
	if _, err := board.Submit(ctx, total); err != nil || w.dice.IntN(4) > 0 {
		return err
	}
	return w.like(ctx, board, walker, now)
}

// like has someone else like a walker's day.
func (w *walk) like(ctx context.Context, board laurel.Board, walker string, on time.Time) error {
	liker := pick(w.dice, w.cast).handle
	if liker == walker {
		return nil
	}
	_, err := board.Like(ctx, walker, liker, dayID(on))
	return err
}

func dayID(t time.Time) string { return t.UTC().Format(time.DateOnly) }
