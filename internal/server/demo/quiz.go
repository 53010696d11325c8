package demo

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/laurelrank/laurel"
)

const (
	quizPlayers = 60
	roundLength = 90 * time.Second
	mostRounds  = 1000 // that a board can list
)

var quizDivisions = []laurel.Division{{Name: "bronze", Promote: 3}, {Name: "silver", Promote: 3, Demote: 3}, {Name: "gold", Demote: 3}}

// quiz is a board with leagues whose periods are seasons, short enough to watch one turn.
type quiz struct {
	dice *rand.Rand
	cast []player
	made time.Time

	round laurel.Season // the one being played
}

func (q *quiz) rules() (string, laurel.Rules) {
	return "quiz", laurel.Rules{
		Title:    "Quiz league",
		Operator: laurel.OperatorSum,
		Periods:  []laurel.PeriodKind{laurel.PeriodSeason},
		Seasons:  []laurel.Season{roundFrom(1, q.made.Truncate(time.Second))},
		Keep:     map[laurel.PeriodKind]int{laurel.PeriodSeason: 10},
		Leagues:  &laurel.Leagues{Size: 10, Divisions: quizDivisions},
	}
}

func roundFrom(number int, start time.Time) laurel.Season {
	return laurel.Season{Name: "round-" + strconv.Itoa(number), StartsAt: start, EndsAt: start.Add(roundLength)}
}

// seed spreads the players over the divisions, whatever their skill, so that the first rounds have many to move.
func (q *quiz) seed(ctx context.Context, board laurel.Board, now time.Time) error {
	for i, p := range q.cast {
		if err := board.SetDivision(ctx, p.handle, quizDivisions[i%len(quizDivisions)].Name); err != nil {
			return err
		}
	}
	return q.step(ctx, board, now)
}

// step has a few players answer a question. At the start of a round all do, which seats them.
func (q *quiz) step(ctx context.Context, board laurel.Board, now time.Time) error {
	answering := 8
	if !now.Before(q.round.EndsAt) {
		if err := q.findRound(ctx, board, now); err != nil {
			return err
		}
		answering = len(q.cast)
	}
	var scores []laurel.Submission
	for _, i := range q.dice.Perm(len(q.cast))[:answering] {
		points := max(1, int64(20+8*q.cast[i].form(q.dice)))
		scores = append(scores, laurel.Submission{Member: q.cast[i].handle, Score: laurel.Int(points)})
	}
	return submitAll(ctx, board, scores)
}

// findRound adds a season to the board unless its last is still running. A board whose list is full starts afresh.
func (q *quiz) findRound(ctx context.Context, board laurel.Board, now time.Time) error {
	info, err := board.Info(ctx)
	if err != nil {
		return err
	}
	rounds := info.Seasons
	if len(rounds) == mostRounds {
		if err := board.Delete(ctx); err != nil {
			return err
		}
		rounds = nil
	}
	if len(rounds) == 0 || !now.Before(rounds[len(rounds)-1].EndsAt) {
		info.Seasons = append(slices.Clip(rounds), roundFrom(len(rounds)+1, now.Truncate(time.Second)))
		if _, _, err := board.Put(ctx, info.Rules); err != nil {
			return err
		}
	}
	q.round = info.Seasons[len(info.Seasons)-1]
	return nil
}
