package rating

// League gives points for a win, a draw and a loss between two sides.
type League struct {
	fromZero
	Win, Draw, Loss float64
}

// Play implements [System].
func (l League) Play(sides []Side, weight float64) [][]Rating {
	return award(sides, weight, func(side Side) float64 {
		switch {
		case side.IsTied:
			return l.Draw
		case side.Place == 1:
			return l.Win
		}
		return l.Loss
	})
}

// Series gives points by place. Sides that tie each get those of their shared place.
type Series struct {
	fromZero
	Places []float64 // the points of each, from the first
}

// Play implements [System].
func (s Series) Play(sides []Side, weight float64) [][]Rating {
	return award(sides, weight, func(side Side) float64 {
		if side.Place > len(s.Places) {
			return 0
		}
		return s.Places[side.Place-1]
	})
}

// award gives each side that finished its points. They depend on no other side, so any sides may be left out.
func award(sides []Side, weight float64, pointsOf func(Side) float64) [][]Rating {
	after := make([][]Rating, len(sides))
	for i, side := range sides {
		points := 0.0
		if !side.Unfinished {
			points = weight * pointsOf(side)
		}
		after[i] = shifted(side, points)
	}
	return after
}

// fromZero is what the systems of points have in common.
type fromZero struct{}

// Start implements [System].
func (fromZero) Start() Rating { return Rating{} }

// Score implements [System].
func (fromZero) Score(r Rating) float64 { return r.Mean }
