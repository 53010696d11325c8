package demo

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/laurelrank/laurel"
)

// game is a board on which each player's best counts, in the whole board and where they live.
type game struct {
	id     string
	rules  laurel.Rules
	places []string // the values of its one segment

	attempt func(form float64) laurel.Number
	beat    func(score, effort float64) laurel.Number // effort is from 0 to 1
}

var arcade = game{
	id: "arcade",
	rules: laurel.Rules{
		Title:    "Arcade high scores",
		Periods:  []laurel.PeriodKind{laurel.PeriodDay, laurel.PeriodWeek, laurel.PeriodAll},
		Keep:     map[laurel.PeriodKind]int{laurel.PeriodDay: 30, laurel.PeriodWeek: 8},
		Segments: []string{"region"},
		Log:      laurel.Duration(time.Hour),
		Tiers: []laurel.Tier{
			{Name: "diamond", Rank: 3}, {Name: "gold", Percent: 3}, {Name: "silver", Percent: 25}, {Name: "bronze"},
		},
	},
	places:  []string{"africa", "americas", "asia", "europe", "oceania"},
	attempt: func(form float64) laurel.Number { return points(48_000 * math.Exp(0.35*form)) },
	beat:    func(score, effort float64) laurel.Number { return points(score + 10 + 2500*effort) },
}

var laps = game{
	id: "laps",
	rules: laurel.Rules{
		Title:    "City lap times",
		Format:   laurel.FormatTime,
		Periods:  []laurel.PeriodKind{laurel.PeriodDay, laurel.PeriodAll},
		Keep:     map[laurel.PeriodKind]int{laurel.PeriodDay: 30},
		Segments: []string{"city"},
		Capacity: 100,
	},
	places:  []string{"lagos", "lima", "lisbon", "osaka", "oslo", "seoul"},
	attempt: func(form float64) laurel.Number { return lapTime(104 * math.Exp(-0.04*form)) },
	beat:    func(score, effort float64) laurel.Number { return lapTime(score - 0.001 - 0.05*effort) },
}

func points(score float64) laurel.Number { return laurel.Int(int64(score/10) * 10) }

func lapTime(seconds float64) laurel.Number {
	const fastest = 30
	return laurel.Float(math.Round(max(seconds, fastest)*1000) / 1000)
}

// race plays a game.
type race struct {
	dice *rand.Rand
	cast []player
	game game
}

func (r *race) rules() (string, laurel.Rules) { return r.game.id, r.game.rules }

func (r *race) seed(ctx context.Context, board laurel.Board, now time.Time) error {
	var scores []laurel.Submission
	for back := range pastDays + 1 {
		for _, p := range r.cast {
			if back == 0 || p.skill+r.dice.NormFloat64() > 0.5 { // the keenest play on most days
				scores = append(scores, r.submission(p, r.game.attempt(p.form(r.dice)), momentOn(r.dice, now, back)))
			}
		}
	}
	return submitAll(ctx, board, scores)
}

// step has anyone make an attempt, and now and then a leader overtake a rival: attempts alone would rarely reach the
// first page.
func (r *race) step(ctx context.Context, board laurel.Board, now time.Time) error {
	anyone := pick(r.dice, r.cast)
	scores := []laurel.Submission{r.submission(anyone, r.game.attempt(anyone.form(r.dice)), now)}
	leaders, err := board.Entries(ctx, laurel.PageQuery{Limit: 20})
	if err != nil {
		return err
	}
	if n := len(leaders.Entries); n > 1 && r.dice.IntN(2) == 0 {
		place := 1 + r.dice.IntN(n-1)
		rival := leaders.Entries[max(place-1-r.dice.IntN(3), 0)]
		if i := slices.IndexFunc(r.cast, func(p player) bool { return p.handle == leaders.Entries[place].Member }); i >= 0 {
			scores = append(scores, r.submission(r.cast[i], r.game.beat(rival.Score.Float64(), r.dice.Float64()), now))
		}
	}
	return submitAll(ctx, board, scores)
}

func (r *race) submission(p player, score laurel.Number, at time.Time) laurel.Submission {
	home := r.game.places[p.home%len(r.game.places)]
	return laurel.Submission{Member: p.handle, Score: score, At: at, Segments: laurel.Segments{r.game.rules.Segments[0]: {home}}}
}
