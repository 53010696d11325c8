package layout

import (
	"testing"

	"github.com/laurelrank/laurel/internal/store"
)

func TestEveryKindSaysHowItIsTreated(t *testing.T) {
	partitions := map[Home]store.Partition{InCatalog: Catalog, InPeople: People(3), InBoard: Board("b", "g", 0), InPeriod: Board("b", "g", 0)}
	for i, kind := range Kinds {
		if kind.Home == 0 || kind.Key == 0 || kind.Erasure == 0 || kind.Copy == 0 || kind.Value == 0 {
			t.Errorf("%q leaves something out: %+v", kind.Table.Name, kind)
		}
		if kind.Key != NoMember && kind.Erasure == NothingPersonal {
			t.Errorf("%q has rows of members that no erasure reaches", kind.Table.Name)
		}
		table := kind.Table
		if kind.Home == InPeriod {
			table.Name = string(PeriodOf("day", "2026-01-02")) + table.Name
		}
		if KindOf(partitions[kind.Home], table) != &Kinds[i] {
			t.Errorf("%q is taken for a table of another kind", table.Name)
		}
	}
}
