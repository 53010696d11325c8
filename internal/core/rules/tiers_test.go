package rules_test

import "testing"

func TestAnEntryIsInTheFirstTierWhoseConditionItMeets(t *testing.T) {
	const tiers = `"tiers": [{"name": "top", "rank": 2}, {"name": "gold", "percent": 7}, {"name": "fair", "score": 50}, {"name": "rest"}]`
	highWins, lowWins := create(t, tiers), create(t, tiers+`, "order": "asc"`)
	equal(t, highWins.TierOf(2, 100, 0), "top")
	equal(t, highWins.TierOf(3, 100, 0), "gold")
	equal(t, highWins.TierOf(8, 100, 50), "fair")
	equal(t, highWins.TierOf(8, 100, 49), "rest")
	equal(t, lowWins.TierOf(8, 100, 49), "fair")
	equal(t, lowWins.TierOf(8, 100, 50), "fair")
	equal(t, lowWins.TierOf(8, 100, 51), "rest")
	equal(t, create(t, `"tiers": [{"name": "top", "rank": 2}]`).TierOf(3, 100, 0), "")
}

func TestAPercentageIsExactAndRoundsUp(t *testing.T) {
	tier := create(t, `"tiers": [{"name": "gold", "percent": 7}]`).Tiers[0]
	for total, want := range map[int]int{0: 0, 1: 1, 100: 7, 101: 8, 1_000_000_000: 70_000_000} {
		equal(t, tier.LastRank(total), want)
	}
	equal(t, create(t, `"tiers": [{"name": "gold", "percent": 1e-20}]`).Tiers[0].LastRank(100), 1)
}
