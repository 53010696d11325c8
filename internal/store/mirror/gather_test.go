package mirror

import (
	"fmt"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestGatheringIsFreshWhereverEachPartitionIs(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	other := open(t, server.URL)
	there, unread := store.Partition{Name: "there"}, store.Partition{Name: "unread"}
	fill(t, other, 0, 3)
	_, err := store.Apply(t.Context(), other, there, score("far", 1))
	must(t, err)
	m := loaded(t, open(t, server.URL), Options{})

	wantSizes := func(want string, wantHits uint64) {
		t.Helper()
		hits := m.Stats().Hits
		results, err := m.Gather(t.Context(), []store.Partition{there, here, unread}, [][]store.Query{{everyScore}, {everyScore}, nil})
		must(t, err)
		got := fmt.Sprint(len(results[0][0].Rows), len(results[1][0].Rows), len(results[2]))
		if gotHits := m.Stats().Hits - hits; got != want || gotHits != wantHits {
			t.Errorf("got sizes %s with %d from memory, want %s with %d", got, gotHits, want, wantHits)
		}
	}
	apply(t, other, score("new", 9))
	wantSizes("1 4 0", 1)

	server.Do("DEL", keyOf(server, "log"))
	apply(t, other, score("unlogged", 9))
	wantSizes("1 5 0", 0)
}
