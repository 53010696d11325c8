package record

import (
	"testing"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

func TestALostPruneIsNotKeptButALostIDIs(t *testing.T) {
	shard, row := layout.Board("b", "g", 0), store.Listing("x")
	for _, table := range []store.Table{layout.Retries, layout.Pops, layout.Popped} {
		prune, write := lostRow{table: table, found: row}, lostRow{table: table, lost: row}
		if prune.worthKeeping(shard) || !write.worthKeeping(shard) {
			t.Errorf("of %s, a lost prune is kept or a lost write is not", table.Name)
		}
	}
}
