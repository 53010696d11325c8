package number

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func floats(values ...float64) (edges []int64) {
	for _, value := range values {
		edges = append(edges, FromFloat(value))
	}
	return edges
}

func TestEdgesAreRound(t *testing.T) {
	cents, seconds := Column{Kind: Decimal, Decimals: 2}, Column{Clock: true}
	for name, tt := range map[string]struct {
		column  Column
		buckets int
		want    []int64
	}{
		"one value":             {integer, 20, []int64{7, 7}},
		"one bucket":            {integer, 1, []int64{-3, 8}},
		"a bucket for each":     {integer, 20, []int64{1, 2, 3, 4, 5, 5}},
		"just as many buckets":  {integer, 5, []int64{1, 2, 3, 4, 5, 5}},
		"one bucket too few":    {integer, 4, []int64{1, 2, 4, 5}},
		"ragged ends":           {integer, 5, []int64{13, 20, 40, 60, 80, 97}},
		"across zero":           {integer, 4, []int64{-7, -5, 0, 5, 6}},
		"every integer":         {integer, 2, []int64{math.MinInt64, 0, math.MaxInt64}},
		"money":                 {cents, 4, []int64{199, 200, 250, 300, 349}},
		"minutes":               {seconds, 4, []int64{1690, 1740, 1800, 1860, 1900}},
		"days of seconds":       {seconds, 3, []int64{5, 100_000, 200_000, 250_000}},
		"tenths, as they print": {float, 4, floats(0.1, 0.2, 0.3, 0.3)},
		"every float":           {float, 2, floats(-math.MaxFloat64, 0, math.MaxFloat64)},
	} {
		got := tt.column.Edges(tt.want[0], tt.want[len(tt.want)-1], tt.buckets)
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %v, want %v", name, got, tt.want)
		}
	}
}

func TestEdgesCutAnyRange(t *testing.T) {
	dice := rand.New(rand.NewPCG(4, 4))
	for range 1000 {
		c := []Column{integer, float, {Kind: Decimal, Decimals: 3, Clock: true}}[dice.IntN(3)]
		a, b, buckets := anyValue(dice, c), anyValue(dice, c), 1+dice.IntN(40)
		lo, hi := min(a, b), max(a, b)
		edges := c.Edges(lo, hi, buckets)

		starts := edges[:len(edges)-1]
		covers := edges[0] == lo && edges[len(edges)-1] == hi
		ascends := slices.IsSorted(edges) && len(slices.Compact(slices.Clone(starts))) == len(starts)
		if !covers || !ascends || len(starts) > buckets {
			t.Fatalf("%+v from %d to %d in %d: %v", c, lo, hi, buckets, edges)
		}
		for i := 2; c.Kind != Float && i+1 < len(starts); i++ {
			if edges[i+1]-edges[i] != edges[2]-edges[1] {
				t.Fatalf("%+v has uneven buckets: %v", c, edges)
			}
		}
	}
}
