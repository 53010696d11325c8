package demo

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/laurelrank/laurel"
)

const warriors = 120

var clanNames = []string{"Comets", "Embers", "Ferns", "Glaciers", "Meadows", "Pebbles", "Ripples", "Thistles"}

func (p player) clan() string { return clanNames[p.home%len(clanNames)] }

// war is a board whose players win points for their clans. Only a clan's best ten count, so size is no advantage.
type war struct {
	dice *rand.Rand
	cast []player
}

func (*war) rules() (string, laurel.Rules) {
	return "clans", laurel.Rules{
		Title:    "Clan war",
		Operator: laurel.OperatorSum,
		Periods:  []laurel.PeriodKind{laurel.PeriodDay, laurel.PeriodWeek},
		Keep:     map[laurel.PeriodKind]int{laurel.PeriodDay: 30, laurel.PeriodWeek: 8},
		Segments: []string{"clan"},
		Teams:    map[string]laurel.Team{"clan": {Best: 10, MinMembers: 3}},
	}
}

func (w *war) seed(ctx context.Context, board laurel.Board, now time.Time) error {
	var scores []laurel.Submission
	for back := range pastDays + 1 {
		for _, p := range w.cast {
			scores = append(scores, w.raid(p, momentOn(w.dice, now, back)))
		}
	}
	return submitAll(ctx, board, scores)
}

func (w *war) step(ctx context.Context, board laurel.Board, now time.Time) error {
	return submitAll(ctx, board, []laurel.Submission{w.raid(pick(w.dice, w.cast), now)})
}

func (w *war) raid(p player, at time.Time) laurel.Submission {
	return laurel.Submission{
		Member:   p.handle,
		Score:    laurel.Int(int64(100 * math.Exp(0.3*p.form(w.dice)))),
		At:       at,
		Segments: laurel.Segments{"clan": {p.clan()}},
	}
}
