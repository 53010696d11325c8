// Package rating holds the systems that turn the result of a match into points or ratings. Each is a pure function,
// written from its paper, and knows nothing of members, boards or time.
package rating

// Rating is what a system holds of one player. Under points, Mean is the points.
type Rating struct {
	Mean       float64
	Deviation  float64 // under Glicko-2 and OpenSkill
	Volatility float64 // under Glicko-2
}

// Side is some players who share a result.
type Side struct {
	Ratings []Rating // before the match

	Place      int     // 1 more than the number of sides that did better
	IsTied     bool    // another side has the same place
	Unfinished bool    // such sides share the last place
	Advantage  float64 // under Elo
}

// System is a way of scoring matches.
type System interface {
	// Start is a newcomer's rating.
	Start() Rating

	// Play returns, for each side, its players' ratings after the match.
	Play(sides []Side, weight float64) [][]Rating

	// Score is the number that a player is ranked by.
	Score(r Rating) float64
}

// outcome is 1 if a side beat another, 0.5 if they tied, and otherwise 0.
func outcome(side, other Side) float64 {
	switch {
	case side.Place < other.Place:
		return 1
	case side.Place == other.Place:
		return 0.5
	}
	return 0
}

// shifted returns a side's ratings with the same amount added to each.
func shifted(side Side, change float64) []Rating {
	after := make([]Rating, len(side.Ratings))
	for i, before := range side.Ratings {
		after[i].Mean = before.Mean + change
	}
	return after
}

func sumOfMeans(side Side) (sum float64) {
	for _, r := range side.Ratings {
		sum += r.Mean
	}
	return sum
}

func square(x float64) float64 { return x * x }
