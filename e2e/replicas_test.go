//go:build linux

package e2e

import (
	"bytes"
	"net/http"
	"testing"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestNoSubmissionIsAcknowledgedBeforeItIsReplicated(t *testing.T) {
	t.Parallel()
	master := testenv.Redis(t)
	replica := master.AddReplica()
	careful, careless := serve(t, master.URL), serve(t, master.URL, "--min-replicas", "0")
	careful.ok("PUT", "/v1/boards/b", `{}`)

	const scores, once = "/v1/boards/b/scores", `{"member": "ana", "score": 5, "id": "once"}`
	thaw := replica.Freeze()
	careless.ok("POST", scores, once)
	for name, submission := range map[string]string{
		"a duplicate": once, "a score short of the best": `{"member": "ana", "score": 1}`, "a change": `{"member": "bo", "score": 1}`,
	} {
		if r := careful.call("POST", scores, submission); !r.unavailable() || !bytes.Contains(r.body, []byte("too few replicas")) {
			t.Errorf("%s, which the replica lacks: %v", name, r)
		}
	}
	careful.ok("GET", "/v1/boards/b/entries/ana", "")
	careful.ok("GET", "/readyz", "")

	thaw()
	testenv.Eventually(t, "the duplicate is acknowledged", func() bool { return careful.call("POST", scores, once).status == http.StatusOK })
}

func TestFrozenRedisIsAnsweredWithinTheStoreTimeout(t *testing.T) {
	t.Parallel()
	redis := testenv.Redis(t)
	s := serve(t, redis.URL, "--store-timeout", "1500ms")
	s.ok("PUT", "/v1/boards/b", `{}`)

	thaw := redis.Freeze()
	if r := s.call("GET", "/v1/boards/b/entries", ""); !r.unavailable() || !bytes.Contains(r.body, []byte("did not answer")) {
		t.Errorf("a read: %v", r)
	}
	testenv.Eventually(t, "the log names the timeout", func() bool { return bytes.Contains([]byte(s.log.String()), []byte("timeout is 1.5s")) })
	thaw()
	testenv.Eventually(t, "reads go on", func() bool { return s.call("GET", "/v1/boards/b/entries", "").status == http.StatusOK })
}
