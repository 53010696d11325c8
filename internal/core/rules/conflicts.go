package rules

import (
	"slices"

	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// conflict is a mix of rules that is refused. Its detail names both.
type conflict struct {
	found  bool
	field  string
	detail string
}

// checkTogether checks that rules which are each valid also fit one another.
func checkTogether(r *laureltype.Rules) error {
	for i, column := range columnsOf(r) {
		if column.Decimals == 0 || column.Type == laureltype.TypeDecimal {
			continue
		}
		field := "decimals"
		if i > 0 {
			field = input.Item("tiebreaks", i-1) + ".decimals"
		}
		return fault.Invalid(field, `decimals is %d, but %s has type %q; set type to "decimal", or leave decimals out`, column.Decimals, column.Name, column.Type)
	}
	for _, kind := range periodKinds {
		_, kept := r.Keep[kind]
		if kept && !slices.Contains(r.Periods, kind) {
			return fault.Invalid("keep."+string(kind), "keep names %q, which is not among the board's periods (%s); add it there", kind, fault.List(r.Periods))
		}
	}

	conflicts := basicConflicts(r)
	for _, feature := range featuresOf(r) {
		if feature.conflicts != nil {
			conflicts = append(conflicts, feature.conflicts(r)...)
		}
	}
	for _, c := range conflicts {
		if c.found {
			return fault.Invalid(c.field, "%s", c.detail)
		}
	}
	return nil
}

func basicConflicts(r *laureltype.Rules) []conflict {
	decays := r.Operator == laureltype.OperatorDecay
	fitsDecay := r.Type == laureltype.TypeFloat && r.Order == laureltype.OrderDesc && r.Ranks == laureltype.RanksOrdinal && len(r.Tiebreaks) == 0
	hasSeasons := slices.Contains(r.Periods, laureltype.PeriodSeason)
	return []conflict{
		{decays && r.HalfLife == 0, "half_life", `operator "decay" needs a half_life, such as "6h"`},
		{!decays && r.HalfLife != 0, "half_life", `half_life goes with operator "decay" only; set that, or leave half_life out`},
		{decays && !fitsDecay, "operator", `operator "decay" implies type "float", order "desc", ranks "ordinal" and no tiebreaks; leave those out`},
		{len(r.Seasons) > 0 && !hasSeasons, "seasons", `seasons are given, but periods lacks "season"; add it there`},
		{r.Shards > 1 && r.Capacity != 0, "shards", "shards cannot go with capacity; leave one out"},
		{r.Shards > 1 && r.Ranks == laureltype.RanksDense, "shards", `shards cannot go with ranks "dense"; leave one out`},
	}
}
