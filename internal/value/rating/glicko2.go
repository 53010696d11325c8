package rating

import "math"

// The constants of Mark Glickman's "Example of the Glicko-2 system", whose steps and letters this file follows.
const (
	glickoScale     = 173.7178
	glickoTolerance = 0.000001
)

// These keep a match between absurd ratings from dividing by zero, or from searching for ever.
const (
	leastChance   = 1e-9
	maxIterations = 100
)

// Glicko2 is for sides of one player. A match is one rating period, in which each side meets each other.
type Glicko2 struct {
	Newcomer Rating
	Tau      float64 // how fast volatility may change
}

// Start implements [System].
func (g Glicko2) Start() Rating { return g.Newcomer }

// Score implements [System].
func (Glicko2) Score(r Rating) float64 { return r.Mean }

// Play implements [System].
func (g Glicko2) Play(sides []Side, _ float64) [][]Rating {
	after := make([][]Rating, len(sides))
	for i := range sides {
		after[i] = []Rating{g.rate(sides, i)}
	}
	return after
}

func (g Glicko2) rate(sides []Side, own int) Rating {
	player := sides[own].Ratings[0]

	// Steps 3 and 4: how much the games tell, and by how much the player did better than expected.
	var information, surprise float64
	for i, side := range sides {
		if i == own {
			continue
		}
		opponent := side.Ratings[0]
		trust := 1 / math.Sqrt(1+3*square(opponent.Deviation/glickoScale/math.Pi))
		expected := 1 / (1 + math.Exp(-trust*(player.Mean-opponent.Mean)/glickoScale))
		expected = min(max(expected, leastChance), 1-leastChance)
		information += square(trust) * expected * (1 - expected)
		surprise += trust * (outcome(sides[own], side) - expected)
	}

	// Steps 5 to 8.
	phi := player.Deviation / glickoScale
	sigma := g.volatility(player.Volatility, phi, 1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(square(phi)+square(sigma))+information)
	return Rating{Mean: player.Mean + glickoScale*square(phi)*surprise, Deviation: glickoScale * phi, Volatility: sigma}
}

// volatility is step 5: it finds the root of f by the Illinois method.
func (g Glicko2) volatility(sigma, phi, v, delta float64) float64 {
	start := math.Log(square(sigma))
	excess := square(delta) - square(phi) - v
	f := func(x float64) float64 {
		variance := math.Exp(x)
		return variance*(excess-variance)/(2*square(square(phi)+v+variance)) - (x-start)/square(g.Tau)
	}

	a, b := start, start-g.Tau
	if excess > 0 {
		b = math.Log(excess)
	}
	for excess <= 0 && f(b) < 0 {
		b -= g.Tau
	}

	fa, fb := f(a), f(b)
	for i := 0; i < maxIterations && math.Abs(b-a) > glickoTolerance; i++ {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}
