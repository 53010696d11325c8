//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// failover is a server with a record, whose Redis is about to lose all that is written from now on.
type failover struct {
	*server
	record  string
	replica *testenv.Server
}

// cutReplica has a replica stop following, once the record and it have all that prepare has written.
func cutReplica(t *testing.T, prepare func(*server)) *failover {
	master, record := testenv.Redis(t), testenv.Postgres(t).URL
	replica := master.AddReplica()
	s := serve(t, master.URL, "--record", record, "--min-replicas", "0")
	prepare(s)
	s.awaitCopied()
	master.AwaitReplicas()
	replica.Do("REPLICAOF", "NO", "ONE")
	return &failover{s, record, replica}
}

// promote moves the server to the replica, once the record has what the replica lacks.
func (f *failover) promote() {
	f.awaitCopied()
	f.kill()
	f.server = serve(f.t, f.replica.URL, "--record", f.record)
	f.awaitCopied()
}

func (s *server) add(board, member string, score int, id string) {
	s.t.Helper()
	s.ok("POST", "/v1/boards/"+board+"/scores", fmt.Sprintf(`{"member": %q, "score": %d, "id": %q, "segments": {"city": "lima"}}`, member, score, id))
}

const (
	recorded    = `SELECT member, score FROM laurel_entries WHERE segment = '' ORDER BY 1`
	lostEntries = `SELECT board, member, score, state, deletion FROM laurel_lost WHERE segment = '' ORDER BY 1, 2`
)

func TestRecordOutlastsAFailoverAndReplaysWhatItLost(t *testing.T) {
	t.Parallel()
	f := cutReplica(t, func(s *server) {
		s.ok("PUT", "/v1/boards/b", `{"operator": "sum", "segments": ["city"], "shards": 2}`)
		for _, member := range []string{"ana", "bo", "gone"} {
			s.add("b", member, 1, "kept")
		}
	})
	for _, member := range []string{"ana", "bo", "cy", "erased"} {
		f.add("b", member, 10, "lost")
	}
	f.ok("DELETE", "/v1/boards/b/entries/gone", "")
	f.ok("PUT", "/v1/members/cy", `{"name": "Cy"}`)
	f.ok("PUT", "/v1/boards/young", `{"segments": ["city"]}`)
	f.add("young", "di", 7, "lost")
	f.promote()

	awaitSQL(t, f.record, recorded, "ana 1, bo 1, gone 1")
	f.add("b", "bo", 100, "later")
	f.ok("DELETE", "/v1/members/erased", "")
	awaitSQL(t, f.record, lostEntries, "b ana 11 waiting f, b bo 11 changed f, b cy 10 waiting f, b gone 1 waiting t, young di 7 manual f")
	if f.metric("laurel_record_stopped") != 0 || f.metric("laurel_record_lost_rows") == 0 {
		t.Error("the metrics do not show a record that goes on, and keeps lost rows")
	}
	mentions(t, runs(t, "doctor", "--store", f.replica.URL), "laurel record lost")
	mentions(t, runs(t, "record", "lost", "--record", f.record), "deletion of entry")
	if listed := runs(t, "record", "lost", "young", "--record", f.record); strings.Contains(listed, "ana") || !strings.Contains(listed, "di") {
		t.Errorf("the lost rows of one board:\n%s", listed)
	}

	runs(t, "record", "replay", "--record", f.record)
	f.add("b", "ana", 10, "lost") // its id has come back too
	for _, segment := range []string{"", "city:lima"} {
		f.shows("b", segment, map[string]int64{"ana": 11, "bo": 101, "cy": 10})
	}
	mentions(t, string(f.ok("GET", "/v1/members/cy", "")), "Cy")
	awaitSQL(t, f.record, recorded, "ana 11, bo 101, cy 10")
	awaitSQL(t, f.record, lostEntries, "b bo 11 changed f, young di 7 manual f")

	runs(t, "record", "discard", "--record", f.record)
	f.awaitMetric("laurel_record_lost_rows", 0)
	doctor(t, f.replica.URL)
}

func TestAReplayBringsBackBansFromEveryBoard(t *testing.T) {
	t.Parallel()
	f := cutReplica(t, func(s *server) {
		s.ok("PUT", "/v1/boards/b", `{"segments": ["city"]}`)
		for _, member := range []string{"cheat", "busy", "pardoned"} {
			s.add("b", member, 1, "kept")
		}
		s.ok("PUT", "/v1/bans/pardoned", "")
	})
	f.ok("PUT", "/v1/bans/cheat", "")
	f.ok("PUT", "/v1/bans/busy", "")
	f.ok("DELETE", "/v1/bans/pardoned", "")
	f.promote()
	f.add("b", "busy", 2, "later") // so the board's half of this ban is not replayed
	mentions(t, runs(t, "record", "lost", "--record", f.record), "deletion of ban from every board")

	runs(t, "record", "replay", "--record", f.record)
	mentions(t, string(f.ok("GET", "/v1/bans", "")), `["busy","cheat"]`)
	awaitSQL(t, f.record, recorded, "pardoned 1")
	doctor(t, f.replica.URL, "laurel record lost")
}

func TestRecordStopsIfThePromotedReplicaWasEmptied(t *testing.T) {
	t.Parallel()
	f := cutReplica(t, func(s *server) {
		s.ok("PUT", "/v1/boards/b", `{"segments": ["city"]}`)
		s.add("b", "ana", 1, "kept")
	})
	f.kill()
	f.replica.Do("FLUSHALL")
	serve(t, f.replica.URL, "--record", f.record).awaitMetric("laurel_record_stopped", 1)
	awaitSQL(t, f.record, recorded, "ana 1")
}
