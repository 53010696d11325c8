package demo

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/laurelrank/laurel"
)

const leaguePlayers = 90

// league is a board whose players collect points each week, in a small group of their division and for their clan.
type league struct {
	dice *rand.Rand
	cast []player
}

func (l *league) rules() (string, laurel.Rules) {
	return "league", laurel.Rules{
		Title:    "Weekly league",
		Operator: laurel.OperatorSum,
		Periods:  []laurel.PeriodKind{laurel.PeriodWeek},
		Segments: []string{"clan"},
		Teams:    map[string]laurel.Team{"clan": {Best: 5}},
		Leagues: &laurel.Leagues{Size: 15, Divisions: []laurel.Division{
			{Name: "bronze", Promote: 4},
			{Name: "silver", Promote: 3, Demote: 3},
			{Name: "gold", Demote: 4},
		}},
	}
}

// seed puts the players in their divisions by hand, since a league takes no scores for the weeks before.
func (l *league) seed(ctx context.Context, board laurel.Board, now time.Time) error {
	var scores []laurel.Submission
	for i, p := range l.cast {
		division := []string{"bronze", "bronze", "bronze", "silver", "silver", "gold"}[i%6]
		if err := board.SetDivision(ctx, p.handle, division); err != nil {
			return err
		}
		scores = append(scores, l.submission(p, 400, now))
	}
	return submitAll(ctx, board, scores)
}

func (l *league) step(ctx context.Context, board laurel.Board, now time.Time) error {
	return submitAll(ctx, board, []laurel.Submission{l.submission(pick(l.dice, l.cast), 20, now)})
}

func (l *league) submission(p player, usualPoints float64, at time.Time) laurel.Submission {
	return laurel.Submission{
		Member:   p.handle,
		Score:    laurel.Int(int64(usualPoints * math.Exp(0.5*p.form(l.dice)))),
		At:       at,
		Segments: laurel.Segments{"clan": {p.clan()}},
	}
}
