//go:build linux

package e2e

import (
	"fmt"
	"testing"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestAFullRedisStillDeletesAndIsCopied(t *testing.T) {
	t.Parallel()
	redis, record := testenv.Redis(t), testenv.Postgres(t)
	s := serve(t, redis.URL, "--record", record.URL)
	s.awaitCopied()
	record.Stop()
	for _, board := range []string{"kept", "doomed"} {
		s.ok("PUT", "/v1/boards/"+board, `{"operator": "sum", "segments": ["city"], "segments_per_member": 5}`)
		for _, member := range []string{"ana", "bo", "cy", "di"} {
			s.ok("POST", "/v1/boards/"+board+"/scores", fmt.Sprintf(`{"member": %q, "score": 1, "actor": "ana", "segments": {"city": "lima"}}`, member))
			s.ok("PUT", "/v1/boards/"+board+"/entries/"+member+"/likes/ana", "")
		}
	}
	s.ok("PUT", "/v1/members/ana", `{"name": "Ana"}`)
	s.ok("PUT", "/v1/members/ana/friends", `{"friends": ["bo"]}`)
	s.ok("PUT", "/v1/members/cy/friends", `{"friends": ["ana", "bo"]}`)

	redis.Do("CONFIG", "SET", "maxmemory", "1")
	s.kill()
	s.start()
	if r := s.call("POST", "/v1/boards/kept/scores", `{"member": "new", "score": 1}`); !r.unavailable() {
		t.Fatalf("a score for a full Redis: %v", r)
	}
	s.ok("DELETE", "/v1/boards/kept/entries/bo", "")
	s.ok("DELETE", "/v1/members/ana", "")
	s.ok("POST", "/v1/boards/kept/pop", `{"count": 1, "from": "bottom"}`)
	s.ok("DELETE", "/v1/members/cy/friends/bo", "")
	s.ok("DELETE", "/v1/boards/doomed", "")
	s.shows("kept", "", map[string]int64{"cy": 1})

	record.Start()
	s.awaitCopied()
	awaitSQL(t, record.URL, `SELECT board, member FROM laurel_entries WHERE segment = ''`, "kept cy")
	testenv.Eventually(t, "nothing is left of the deleted board", func() bool { return len(redis.List("KEYS", "*doomed*")) == 0 })
}
