package redis

import (
	"testing"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestAPromotionIsSeenAfterItsSlotHasMovedOn(t *testing.T) {
	t.Parallel()
	cluster := testenv.Cluster(t, 1)
	s := open(t, cluster.URL)
	must(t, put(t, s, "row", "1"))
	if recovery, err := s.Recovery(t.Context(), here); recovery.Promoted || err != nil {
		t.Fatalf("before any failover: %+v, %v", recovery, err)
	}

	key := cluster.Keys("*")[0]
	master := cluster.MasterOf(key)
	master.AwaitReplicas()
	master.Kill()
	testenv.Eventually(t, "a replica takes over", func() bool { return put(t, s, "row", "2") == nil })
	cluster.MoveSlot(cluster.Slot(key))
	testenv.Eventually(t, "the promotion is seen", func() bool {
		recovery, err := s.Recovery(t.Context(), here)
		return recovery.Promoted && err == nil
	})
}
