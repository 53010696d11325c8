package demo

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/laurelrank/laurel"
)

const ladderPlayers = 40

// ladder is a board whose players gain and lose points, and that remembers who has moved up today.
type ladder struct {
	dice *rand.Rand
	cast []player
	made time.Time
}

// rules start the board's day at the next minute, since movement shows nothing until a day has begun under it.
func (l *ladder) rules() (string, laurel.Rules) {
	return "ladder", laurel.Rules{
		Title:    "Duel ladder",
		Operator: laurel.OperatorSum,
		Movement: laurel.PeriodDay,
		DayStart: l.made.UTC().Add(time.Minute + 5*time.Second).Format("15:04"),
	}
}

func (l *ladder) seed(ctx context.Context, board laurel.Board, now time.Time) error {
	var scores []laurel.Submission
	for _, p := range l.cast {
		scores = append(scores, laurel.Submission{Member: p.handle, Score: laurel.Int(int64(1500 + 80*p.skill)), At: now})
	}
	return submitAll(ctx, board, scores)
}

// step has the winner of one duel take points from the loser.
func (l *ladder) step(ctx context.Context, board laurel.Board, now time.Time) error {
	winner, loser := pick(l.dice, l.cast), pick(l.dice, l.cast)
	if winner.form(l.dice) < loser.form(l.dice) {
		winner, loser = loser, winner
	}
	stake := 1 + l.dice.Int64N(16)
	return submitAll(ctx, board, []laurel.Submission{
		{Member: winner.handle, Score: laurel.Int(stake), At: now},
		{Member: loser.handle, Score: laurel.Int(-stake), At: now},
	})
}
