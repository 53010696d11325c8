package demo

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/laurelrank/laurel"
)

const (
	searchHalfLife = 2 * time.Minute
	fashionLasts   = 10 * time.Minute
)

var terms = []string{
	"sourdough starter", "meteor shower", "night trains", "chess openings", "mechanical keyboards", "tide tables",
	"cold brew", "northern lights", "balcony tomatoes", "marathon training", "origami crane", "used bicycles",
	"kimchi recipe", "lunar eclipse", "pottery classes", "board games for two", "rain radar", "film cameras",
	"ラーメン", "벚꽃 개화", "火锅", "crème brûlée", "houseplant care", "learn go", "bird songs", "sudoku tips",
	"standing desk", "tiny houses", "bouldering shoes", "crossword help",
}

// searches is a trending board, on which each term comes into fashion and goes out again.
type searches struct{ dice *rand.Rand }

func (*searches) rules() (string, laurel.Rules) {
	return "searches", laurel.Rules{
		Title:    "Hot searches",
		Operator: laurel.OperatorDecay,
		HalfLife: laurel.Duration(searchHalfLife),
	}
}

func (s *searches) seed(ctx context.Context, board laurel.Board, now time.Time) error {
	var scores []laurel.Submission
	for at := now.Add(-3 * searchHalfLife); at.Before(now); at = at.Add(tick) {
		scores = append(scores, s.burst(at)...)
	}
	return submitAll(ctx, board, scores)
}

func (s *searches) step(ctx context.Context, board laurel.Board, now time.Time) error {
	return submitAll(ctx, board, s.burst(now))
}

// burst is the searches of one tick.
func (s *searches) burst(at time.Time) []laurel.Submission {
	scores := make([]laurel.Submission, 3)
	for i := range scores {
		term := s.dice.IntN(len(terms))
		phase := float64(at.Unix())/fashionLasts.Seconds() + float64(term)/float64(len(terms))
		count := math.Exp(2+1.5*math.Sin(2*math.Pi*phase)) * 2 * s.dice.Float64()
		scores[i] = laurel.Submission{Member: terms[term], Score: laurel.Int(1 + int64(count)), At: at}
	}
	return scores
}
