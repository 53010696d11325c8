package catalog

import (
	"strconv"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/store"
)

func TestTheCacheForgetsTheBoardsLoadedLongestAgo(t *testing.T) {
	var c cache
	for i := range maxCachedBoards + 1 {
		c.put(strconv.Itoa(i), cached{board: &Board{}})
	}
	if c.get("0").board != nil || c.get("1").board == nil {
		t.Errorf("the cache has %d boards, and not the last %d", c.byID.Len(), maxCachedBoards)
	}
}

func TestTheCacheNeverGoesBackToAnOlderRead(t *testing.T) {
	var c cache
	now, newer := time.Now(), &Board{Row: store.Row{Content: store.Listing("newer")}}
	c.put("b", cached{newer, now})
	c.put("b", cached{&Board{}, now.Add(-time.Second)})
	if c.get("b").board != newer {
		t.Error("a slow read replaced a later one")
	}
}
