package rating

import (
	"math"
	"math/rand/v2"
	"testing"
)

func side(place int, ratings ...Rating) Side { return Side{Place: place, Ratings: ratings} }

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestPoints(t *testing.T) {
	had := Rating{Mean: 10}
	tied := Side{Place: 1, IsTied: true, Ratings: []Rating{had}}
	unfinished := Side{Place: 2, Unfinished: true, Ratings: []Rating{had}}
	league, series := League{Win: 3, Draw: 2, Loss: 1}, Series{Places: []float64{9, 6, 4}}
	for name, c := range map[string]struct {
		system System
		side   Side
		want   float64
	}{
		"a win": {league, side(1, had), 16}, "a draw": {league, tied, 14}, "a loss": {league, side(2, had), 12},
		"a forfeit": {league, unfinished, 10}, "a shared first": {series, tied, 28}, "the last place that scores": {series, side(3, had), 18},
		"beyond the list": {series, side(4, had), 10}, "a retirement": {series, unfinished, 10},
	} {
		near(t, name, c.system.Play([]Side{c.side}, 2)[0][0].Mean, c.want, 0)
	}
}

func TestElo(t *testing.T) {
	elo := Elo{Newcomer: 1500, K: 22}
	strong, weak := Rating{Mean: 1900}, Rating{Mean: 1500} // so the odds are ten to one
	atHome := side(1, weak)
	atHome.Advantage = 400
	for name, c := range map[string]struct {
		first, second Side
		weight, gain  float64
	}{
		"the favourite wins": {side(1, strong), side(2, weak), 1, 2},
		"an upset":           {side(2, strong), side(1, weak), 1, -20},
		"a draw":             {side(1, strong), side(1, weak), 1, -9},
		"a weight":           {side(1, strong), side(2, weak), 1.5, 3},
		"an advantage":       {atHome, side(2, strong), 1, 11},
		"a pair at its mean": {side(1, Rating{Mean: 2000}, Rating{Mean: 1800}), side(2, weak), 1, 2},
	} {
		after := elo.Play([]Side{c.first, c.second}, c.weight)
		for i, before := range c.first.Ratings {
			near(t, name, after[0][i].Mean-before.Mean, c.gain, 1e-9)
		}
		near(t, name+", for the other side", after[1][0].Mean-c.second.Ratings[0].Mean, -c.gain, 1e-9)
	}
}

// The figures are those of Glickman's paper, which rounds on the way.
func TestGlicko2GivesThePapersExample(t *testing.T) {
	after := Glicko2{Tau: 0.5}.Play([]Side{
		side(2, Rating{1500, 200, 0.06}), side(3, Rating{1400, 30, 0.06}), side(1, Rating{1550, 100, 0.06}), side(1, Rating{1700, 300, 0.06}),
	}, 1)[0][0]
	near(t, "the rating", after.Mean, 1464.06, 0.01)
	near(t, "the deviation", after.Deviation, 151.52, 0.01)
	near(t, "the volatility", after.Volatility, 0.059995, 0.000005)
}

func TestGlicko2RaisesVolatilityAfterAnUpset(t *testing.T) {
	after := Glicko2{Tau: 0.5}.Play([]Side{side(1, Rating{1000, 50, 0.06}), side(2, Rating{2000, 50, 0.06})}, 1)
	if after[0][0].Volatility <= 0.06 || after[0][0].Volatility > 0.061 {
		t.Errorf("the winner has %+v", after[0][0])
	}
}

// Between two sides the model comes down to a logistic curve, which is worked out here by itself.
func TestOpenSkillBetweenTwoSides(t *testing.T) {
	system := OpenSkill{Beta: 4, Tau: 3}
	pair, single := []Rating{{Mean: 20, Deviation: 4}, {Mean: 10, Deviation: 0}}, Rating{Mean: 25, Deviation: 4} // variances 25, 9 and 25
	c := math.Sqrt(25 + 9 + 25 + 2*16)
	chance := 1 / (1 + math.Exp((25-30)/c))
	shrink := math.Sqrt(34) / c * 25 / (c * c) * chance * (1 - chance)
	for outcome, places := range map[float64][2]int{1: {1, 2}, 0.5: {1, 1}, 0: {2, 1}} {
		after := system.Play([]Side{side(places[0], pair...), side(places[1], single)}, 1)
		near(t, "the less known of the pair", after[0][0].Mean, 20+25/c*(outcome-chance), 1e-9)
		near(t, "the better known", after[0][1].Mean, 10+9/c*(outcome-chance), 1e-9)
		near(t, "their opponent", after[1][0].Mean, 25-25/c*(outcome-chance), 1e-9)
		near(t, "a deviation", after[0][0].Deviation, 5*math.Sqrt(1-shrink), 1e-9)
	}
	near(t, "the score", system.Score(single), 13, 0)
}

// Among three equals, the first place is a draw from three and the second from two.
func TestOpenSkillAmongThree(t *testing.T) {
	equal := Rating{Mean: 25, Deviation: 3}
	step := 9 / math.Sqrt(3*(9+16))
	after := OpenSkill{Beta: 4}.Play([]Side{side(3, equal), side(1, equal), side(2, equal)}, 1)
	for i, surprise := range []float64{-1.0/3 - 1.0/2, 2.0 / 3, -1.0/3 + 1.0/2} {
		near(t, "a mean", after[i][0].Mean, 25+step*surprise, 1e-9)
	}
}

func TestAbsurdRatingsGiveNumbers(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	absurd := func(place int) Side {
		return side(place, Rating{1e6 * (2*dice.Float64() - 1), math.Pow(10, 12*dice.Float64()-6), math.Pow(10, 7*dice.Float64()-6)})
	}
	for _, system := range []System{Elo{K: 1e6}, Glicko2{Tau: 1e-6}, Glicko2{Tau: 10}, OpenSkill{Beta: 1e-6}} {
		for range 2000 {
			sides := []Side{absurd(1), absurd(1 + dice.IntN(2))}
			r := system.Play(sides, 1)[0][0]
			if sum := r.Mean + r.Deviation + r.Volatility; math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Fatalf("%+v makes %+v of %+v", system, r, sides)
			}
		}
	}
}
