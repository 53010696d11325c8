package demo

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/laurelrank/laurel"
)

const (
	ladderPlayers = 40
	pastDuels     = 300
)

// ladder is an Elo ladder that remembers who has moved up today.
type ladder struct {
	dice  *rand.Rand
	cast  []player
	made  time.Time
	duels int
}

// rules start the board's day at the next minute, since movement shows nothing until a day has begun under it.
func (l *ladder) rules() (string, laurel.Rules) {
	return "ladder", laurel.Rules{
		Title:    "Duel ladder",
		Matches:  &laurel.MatchRules{System: laurel.SystemElo, MinMatches: 3},
		Movement: laurel.PeriodDay,
		DayStart: l.made.UTC().Add(time.Minute + 5*time.Second).Format("15:04"),
	}
}

func (l *ladder) seed(ctx context.Context, board laurel.Board, now time.Time) error {
	for left := pastDuels; left > 0; left-- {
		if err := l.step(ctx, board, now.Add(-time.Duration(left)*pastDays*day/pastDuels)); err != nil {
			return err
		}
	}
	return nil
}

// step has two players duel over three rounds.
func (l *ladder) step(ctx context.Context, board laurel.Board, now time.Time) error {
	const rounds = 3
	order := l.dice.Perm(len(l.cast))
	one, other := l.cast[order[0]], l.cast[order[1]]
	var won int64
	for range rounds {
		if one.form(l.dice) > other.form(l.dice) {
			won++
		}
	}
	l.duels++
	_, err := board.PutMatch(ctx, fmt.Sprint("duel-", l.duels), laurel.Match{At: now, Sides: []laurel.Side{
		{Member: one.handle, Score: laurel.Int(won)},
		{Member: other.handle, Score: laurel.Int(rounds - won)},
	}})
	return err
}
