package rules

import (
	"math"
	"math/bits"
	"slices"

	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/number"
	"github.com/laurelrank/laurel/laureltype"
)

const maxTiers = 20

// A percentage is held as the decimal that was written, since in floats 7% of 100 is more than 7.
var percentColumn = number.Column{Kind: number.Decimal, Decimals: 16}

const hundredPercent = 1e18 // in percentColumn

var tiers = feature{
	used:         func(r *laureltype.Rules) bool { return len(r.Tiers) > 0 },
	fillDefaults: func(r *laureltype.Rules) { r.Tiers = append([]laureltype.Tier(nil), r.Tiers...) },
	check:        checkTiers,
	conflicts: func(r *laureltype.Rules) []conflict {
		byPercent := slices.ContainsFunc(r.Tiers, func(t laureltype.Tier) bool { return t.Percent != 0 })
		return []conflict{
			{byPercent && r.Capacity != 0, "tiers", "tiers by percent cannot go with capacity, which forgets the total; use rank or score"},
			{byPercent && r.Ranks == laureltype.RanksDense, "tiers", `tiers by percent cannot go with ranks "dense"; use rank or score`},
		}
	},
	compile: func(s *Set) error {
		for i := range s.Rules.Tiers {
			if err := s.compileScore(input.Item("tiers", i)+".score", &s.Rules.Tiers[i].Score, new(int64)); err != nil {
				return err
			}
		}
		s.compileTiers(s.Rules.Tiers)
		return nil
	},
}

func checkTiers(r *laureltype.Rules) error {
	names := lists.Map(r.Tiers, func(t laureltype.Tier) string { return t.Name })
	if err := input.NamesOf("tiers", names, maxTiers); err != nil {
		return err
	}
	for i, tier := range r.Tiers {
		field, name := input.Item("tiers", i), fault.Quote(tier.Name)
		conditions := conditionsOf(tier)
		switch {
		case conditions > 1:
			return fault.Invalid(field, "tiers: %s has more than one of rank, percent and score; give it one", name)
		case conditions == 0 && i < len(r.Tiers)-1:
			return fault.Invalid(field, "tiers: %s needs a rank, a percent or a score; only the last tier may take the rest", name)
		case tier.Rank < 0:
			return fault.Invalid(field+".rank", "%s.rank is %d; use 1 or more", field, tier.Rank)
		case tier.Percent < 0 || tier.Percent > 100 || math.IsNaN(tier.Percent):
			return fault.Invalid(field+".percent", "%s.percent is %v; use a number above 0, up to 100", field, tier.Percent)
		}
	}
	return nil
}

func conditionsOf(tier laureltype.Tier) (count int) {
	for _, given := range []bool{tier.Rank != 0, tier.Percent != 0, !tier.Score.IsZero()} {
		if given {
			count++
		}
	}
	return count
}

// Tier is a tier for the rankings of one [Shape].
type Tier struct {
	Name    string
	ByScore bool
	Score   int64 // the worst that meets the condition

	rank  int
	share uint64 // of hundredPercent
}

// compileTiers takes tiers that have been checked.
func (s *Shape) compileTiers(tiers []laureltype.Tier) {
	s.Tiers = lists.Map(tiers, func(given laureltype.Tier) Tier {
		tier := Tier{Name: given.Name, ByScore: !given.Score.IsZero(), rank: given.Rank}
		switch {
		case tier.ByScore:
			tier.Score, _ = s.Columns[0].Parse(given.Score.String())
		case given.Percent != 0:
			share, _, _ := percentColumn.ParseFloor(number.FormatFloat(given.Percent))
			tier.share = uint64(max(share, 1))
		case given.Rank == 0:
			tier.rank = math.MaxInt
		}
		return tier
	})
}

// LastRank is the worst rank that meets the condition of a tier which does not go by score.
func (t Tier) LastRank(total int) int {
	if t.share == 0 {
		return t.rank
	}
	high, low := bits.Mul64(t.share, uint64(total))
	rank, remainder := bits.Div64(high, low, hundredPercent)
	return int(rank + min(remainder, 1))
}

// TiersNeedTotal reports whether an entry's tier can depend on the size of its ranking.
func (s *Shape) TiersNeedTotal() bool {
	return slices.ContainsFunc(s.Tiers, func(t Tier) bool { return t.share != 0 })
}

// TiersNeedParts reports whether an entry's tier can depend on whether it has as many parts as the first one.
func (s *Shape) TiersNeedParts() bool {
	return s.Codec.MaxParts != 0 && slices.ContainsFunc(s.Tiers, func(t Tier) bool { return t.ByScore })
}

// TierByPlace is [Shape.TierOf] for an entry with fewer parts than the first one, whose score earns it no tier.
func (s *Shape) TierByPlace(rank, total int) string {
	for _, tier := range s.Tiers {
		if !tier.ByScore && rank <= tier.LastRank(total) {
			return tier.Name
		}
	}
	return ""
}

// TierOf names the tier of a listed entry, if it is in any.
func (s *Shape) TierOf(rank, total int, score int64) string {
	for _, tier := range s.Tiers {
		if tier.ByScore && s.isAsGood(score, tier.Score) || !tier.ByScore && rank <= tier.LastRank(total) {
			return tier.Name
		}
	}
	return ""
}

func (s *Shape) isAsGood(score, other int64) bool {
	return score == other || score > other == s.Codec.Descending[0]
}

// FindTier returns the index of the tier that a caller named.
func (s *Shape) FindTier(name string) (int, error) {
	names := lists.Map(s.Tiers, func(t Tier) string { return t.Name })
	i := slices.Index(names, name)
	if i < 0 {
		return 0, fault.Invalid("tier", "the board has no tier %s; its tiers are: %s", fault.Quote(name), fault.List(names))
	}
	return i, nil
}
