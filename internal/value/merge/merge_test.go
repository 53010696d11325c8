package merge

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/value/number"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

var (
	pointsThenTime = Rule{Codec: sortkey.Codec{Descending: []bool{true, false}}, Columns: make([]number.Column, 2)}
	trending       = Rule{Codec: sortkey.Codec{Descending: []bool{true}}, Columns: []number.Column{{Kind: number.Float}}, HalfLife: HalfLife(time.Hour)}
)

func entry(score, tiebreak, at, seen int64) sortkey.Entry {
	return sortkey.Entry{Columns: [sortkey.MaxColumns]int64{score, tiebreak}, At: at, Seen: seen}
}

func TestOperatorsTakeWholeRowsAndKeepLikes(t *testing.T) {
	stored := entry(5, 50, 10, 20)
	stored.Likes = 3
	for name, test := range map[string]struct {
		operator      Operator
		offered, want sortkey.Entry
	}{
		"best, a better score with a worse tiebreak": {Best, entry(6, 99, 30, 0), entry(6, 99, 30, 30)},
		"best, a worse score with a better tiebreak": {Best, entry(4, 1, 30, 0), stored},
		"best, settled by the tiebreak":              {Best, entry(5, 49, 15, 0), entry(5, 49, 15, 20)},
		"first, older":                               {First, entry(1, 1, 9, 0), entry(1, 1, 9, 20)},
		"first, as old":                              {First, entry(9, 1, 10, 0), stored},
		"latest, older than what was seen":           {Latest, entry(9, 1, 19, 0), stored},
		"latest, only the tiebreak differs":          {Latest, entry(5, 51, 20, 0), entry(5, 51, 20, 20)},
		"latest, a repeat":                           {Latest, entry(5, 50, 30, 0), entry(5, 50, 10, 30)},
		"sum, only the tiebreak":                     {Sum, entry(0, -1, 30, 0), entry(5, 49, 30, 30)},
		"sum, nothing":                               {Sum, entry(0, 0, 30, 0), entry(5, 50, 10, 30)},
	} {
		test.want.Likes = stored.Likes
		if got, err := pointsThenTime.Apply(&stored, &Offer{test.offered, test.operator, true}); err != nil || got != test.want {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, test.want)
		}
	}
}

func TestOverflow(t *testing.T) {
	full, one, huge := entry(0, math.MaxInt64, 0, 0), entry(0, 1, 0, 0), &Offer{entry(number.FromFloat(math.MaxFloat64), 0, 0, 0), Decay, true}
	heavy, err := trending.Apply(nil, huge)
	if err != nil {
		t.Fatal(err)
	}
	_, sum := pointsThenTime.Apply(&full, &Offer{one, Sum, true})
	_, roll := pointsThenTime.Retotal(&full, nil, &one)
	_, decay := trending.Apply(&heavy, huge)
	for name, err := range map[string]error{"sum": sum, "rollup": roll, "decay": decay} {
		if !errors.Is(err, ErrOverflow) {
			t.Errorf("%s: got %v, want ErrOverflow", name, err)
		}
	}
}

func TestRetotalReplacesADaysShare(t *testing.T) {
	week, before, after := entry(100, 10, 5, 5), entry(30, 3, 4, 4), entry(20, 4, 6, 6)
	if got, err := pointsThenTime.Retotal(&week, &before, &after); err != nil || got != entry(90, 11, 6, 6).Columns {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAFreshScoreShowsAsItWasSentAndItsWeightIsFound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		rule := trending
		rule.HalfLife = HalfLife(time.Minute + time.Duration(random.Int64N(1<<random.IntN(55))))
		score, now := float64(1+random.IntN(999_999_999)), random.Int64N(1<<53)-1<<51
		e, err := rule.Apply(nil, &Offer{entry(number.FromFloat(score), 0, now, 0), Decay, true})
		if shown := rule.HalfLife.Value(e.Columns[0], now); err != nil || shown != score {
			t.Fatalf("%v shows as %v, %v", score, shown, err)
		}
		least := rule.HalfLife.Weight(score, now)
		if least > e.Columns[0] || rule.HalfLife.Value(least, now) != score || rule.HalfLife.Value(least-1, now) >= score {
			t.Fatalf("%d is not the least weight worth %v", least, score)
		}
	}
}

func BenchmarkApply(b *testing.B) {
	for operator, name := range []string{Best: "best", Latest: "latest", First: "first", Sum: "sum", Decay: "decay"} {
		b.Run(name, func(b *testing.B) {
			rule, stored, offer := pointsThenTime, entry(5, 50, 10, 10), Offer{entry(number.FromFloat(6), 1, 20, 0), Operator(operator), true}
			if offer.Operator == Decay {
				rule = trending
			}
			b.ReportAllocs()
			for b.Loop() {
				if _, err := rule.Apply(&stored, &offer); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
