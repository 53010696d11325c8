package layout

import (
	"testing"

	"github.com/laurelrank/laurel/internal/store"
)

func TestLookupsAreRetriesAndActors(t *testing.T) {
	period := PeriodOf("day", "2026-01-02")
	for table, want := range map[store.Table]bool{
		Retries: true, period.Actors().Forward: true, period.Actors().Backward: true,
		Control: false, period.Likes().Forward: false, {Name: period.RankingName("actors")}: false,
	} {
		if IsLookup(table) != want {
			t.Errorf("IsLookup(%q) is %v", table.Name, !want)
		}
	}
}
