package rating

import "math"

const (
	// kappa is the least part of a player's variance that one match leaves.
	kappa = 0.0001

	// leastExponent keeps the strength of a far weaker side above zero.
	leastExponent = -700
)

// OpenSkill is the Plackett–Luce model of Weng and Lin, "A Bayesian Approximation Method for Online Ranking" (2011),
// whose letters this file follows. It takes any number of sides, of any size.
type OpenSkill struct {
	Newcomer Rating
	Beta     float64 // the deviation of a side's performance from its skill
	Tau      float64 // the deviation that each player gains before a match, so that no rating sets hard
}

// Start implements [System].
func (o OpenSkill) Start() Rating { return o.Newcomer }

// Score implements [System]. It is a skill that the player almost surely has.
func (OpenSkill) Score(r Rating) float64 { return r.Mean - 3*r.Deviation }

// contender is a side as the model sees it.
type contender struct {
	place          int
	mean, variance float64

	strength float64 // exp(mean / c), as a part of the strongest side's
	field    float64 // the strength of the sides that did no better, this one included
	ties     float64 // how many have its place, this one included
}

// Play implements [System].
func (o OpenSkill) Play(sides []Side, _ float64) [][]Rating {
	contenders, c := o.contenders(sides)
	after := make([][]Rating, len(sides))
	for i, side := range contenders {
		// The places are filled from the first, each by a draw among the sides that are left.
		var surprise, information float64
		for _, q := range contenders {
			if q.place <= side.place {
				chance := side.strength / q.field
				surprise -= chance / q.ties
				information += chance * (1 - chance) / q.ties
			}
		}
		surprise += 1 / side.ties

		gamma := math.Sqrt(side.variance) / c
		omega := side.variance / c * surprise
		delta := gamma * side.variance / square(c) * information
		for _, player := range sides[i].Ratings {
			variance := o.variance(player)
			share := variance / side.variance
			after[i] = append(after[i], Rating{Mean: player.Mean + share*omega, Deviation: math.Sqrt(variance * max(1-share*delta, kappa))})
		}
	}
	return after
}

// contenders also returns c, the deviation of the whole match.
func (o OpenSkill) contenders(sides []Side) (contenders []contender, c float64) {
	contenders = make([]contender, len(sides))
	highest, variance := math.Inf(-1), 0.0
	for i, side := range sides {
		contenders[i] = contender{place: side.Place, mean: sumOfMeans(side)}
		for _, player := range side.Ratings {
			contenders[i].variance += o.variance(player)
		}
		highest = max(highest, contenders[i].mean)
		variance += contenders[i].variance + square(o.Beta)
	}
	c = math.Sqrt(variance)

	for i := range contenders {
		side := &contenders[i]
		side.strength = math.Exp(max((side.mean-highest)/c, leastExponent))
		for q := range contenders {
			other := &contenders[q]
			if other.place <= side.place {
				other.field += side.strength
			}
			if other.place == side.place {
				other.ties++
			}
		}
	}
	return contenders, c
}

func (o OpenSkill) variance(player Rating) float64 { return square(player.Deviation) + square(o.Tau) }
