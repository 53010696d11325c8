package rating

import "math"

// eloScale is the lead at which a side is expected to score ten times as much as the other.
const eloScale = 400

// Elo is Arpad Elo's system, with the logistic curve, for two sides. A side of several plays at their mean, and each
// of them gets the same change.
type Elo struct {
	Newcomer float64
	K        float64 // the most that one match can change a rating
}

// Start implements [System].
func (e Elo) Start() Rating { return Rating{Mean: e.Newcomer} }

// Score implements [System].
func (Elo) Score(r Rating) float64 { return r.Mean }

// Play implements [System].
func (e Elo) Play(sides []Side, weight float64) [][]Rating {
	first, second := sides[0], sides[1]
	lead := eloStrength(first) - eloStrength(second)
	expected := 1 / (1 + math.Pow(10, -lead/eloScale))
	change := weight * e.K * (outcome(first, second) - expected)
	return [][]Rating{shifted(first, change), shifted(second, -change)}
}

func eloStrength(side Side) float64 {
	return sumOfMeans(side)/float64(len(side.Ratings)) + side.Advantage
}
