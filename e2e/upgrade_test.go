//go:build linux

package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/laurelrank/laurel/internal/testing/released"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// firstRelease builds the program that wrote format 1, from the project's history.
func firstRelease(t *testing.T) string {
	t.Helper()
	source, err := exec.Command(testenv.Program(t, "git"), "-C", "..", "archive", string(released.First)).Output()
	if err != nil {
		testenv.Missing(t, "commit "+string(released.First)+" in the project's history")
	}
	dir := t.TempDir()
	unpack, build := exec.Command("tar", "-x"), exec.Command("go", "build", "-buildvcs=false", "./cmd/laurel")
	unpack.Stdin, build.Env = bytes.NewReader(source), append(os.Environ(), "GOWORK=off")
	for _, cmd := range []*exec.Cmd{unpack, build} {
		cmd.Dir = dir
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", cmd.Args, err, output)
		}
	}
	return filepath.Join(dir, "laurel")
}

func TestUpgradeBesideOldAndNewServers(t *testing.T) {
	t.Parallel()
	old := firstRelease(t)
	t.Run("redis", func(t *testing.T) { testUpgrade(t, old, testenv.Redis(t).URL) })
	t.Run("cluster", func(t *testing.T) { testUpgrade(t, old, testenv.Cluster(t, 0).URL) })
	t.Run("a new store", func(t *testing.T) {
		url := testenv.Redis(t).URL
		serve(t, url)
		wantRefusalToStart(t, old, url)
	})
}

func wantRefusalToStart(t *testing.T, program, url string) {
	t.Helper()
	output, err := commandOf(program, "doctor", "--store", url).CombinedOutput()
	if err == nil || !strings.Contains(string(output), "upgrade Laurel") {
		t.Errorf("the old program opened the store: %v\n%s", err, output)
	}
}

const upgradedMembers = 300 // enough to be packed

// scorer adds one point after another through a server, until it is refused or stopped.
type scorer struct {
	accepted atomic.Int64
	refusal  atomic.Pointer[reply]
}

func (s *scorer) run(through *server, stopped *atomic.Bool) {
	for i := 0; !stopped.Load(); i++ {
		r := through.call("POST", "/v1/boards/b/scores", fmt.Sprintf(`{"member": "m%d", "score": 1}`, i%upgradedMembers))
		if r.status != http.StatusOK {
			s.refusal.Store(&r)
			return
		}
		s.accepted.Add(1)
	}
}

func testUpgrade(t *testing.T, oldProgram, url string) {
	old := serveProgram(t, oldProgram, url)
	old.ok("PUT", "/v1/boards/b", `{"operator": "sum", "shards": 2}`)
	old.ok("PUT", "/v1/boards/idle", `{}`)
	old.ok("POST", "/v1/boards/idle/scores", `{"member": "ana", "score": 1}`)
	old.ok("PUT", "/v1/members/ana", `{"name": "Ana"}`)
	old.ok("PUT", "/v1/members/ana/friends", `{"friends": ["bo"]}`)
	current := serve(t, url)

	var oldScorer, newScorer scorer
	var stopped atomic.Bool
	var scorers sync.WaitGroup
	stop := func() {
		stopped.Store(true)
		scorers.Wait()
	}
	defer stop()
	scorers.Go(func() { oldScorer.run(old, &stopped) })
	scorers.Go(func() { newScorer.run(current, &stopped) })
	testenv.Eventually(t, "both servers score", func() bool {
		return min(oldScorer.accepted.Load(), newScorer.accepted.Load()) > upgradedMembers
	})
	if hits := current.metric("laurel_mirror_hits_total"); hits > 0 {
		t.Errorf("%v reads came from a mirror that an old server writes behind", hits)
	}

	for range 2 {
		if output, err := command("upgrade", "--store", url).CombinedOutput(); err != nil {
			t.Fatalf("laurel upgrade: %v\n%s", err, output)
		}
	}
	testenv.Eventually(t, "the old server fails", func() bool { return oldScorer.refusal.Load() != nil })
	testenv.Eventually(t, "the new server mirrors", func() bool { return current.metric("laurel_mirror_hits_total") > 0 })
	stop()
	if refusal := newScorer.refusal.Load(); refusal != nil {
		t.Errorf("the new server answered %v", refusal)
	}
	var total int64
	for _, points := range current.totals("b", "all", "") {
		total += points
	}
	if accepted := oldScorer.accepted.Load() + newScorer.accepted.Load(); total != accepted {
		t.Errorf("the board has %d points, and %d were accepted", total, accepted)
	}

	wantNoWrite(t, old, current)
	wantRefusalToStart(t, oldProgram, url)
	doctor(t, url)
}

func wantNoWrite(t *testing.T, old, current *server) {
	t.Helper()
	look := func() (seen string) {
		for _, path := range []string{"boards", "boards/idle/entries?include=likes", "boards/idle/bans", "members/ana", "members/ana/friends"} {
			seen += string(current.ok("GET", "/v1/"+path, ""))
		}
		return seen
	}
	before := look()
	for _, call := range [][3]string{
		{"POST", "boards/idle/scores", `{"member": "bo", "score": 2}`},
		{"PUT", "boards/idle/entries/ana/likes/bo", ""},
		{"PUT", "boards/idle/bans/ana", ""},
		{"DELETE", "boards/idle/entries/ana", ""},
		{"PATCH", "boards/idle", `{"title": "Old"}`},
		{"DELETE", "boards/idle", ""},
		{"PUT", "boards/another", `{}`},
		{"PUT", "members/ana", `{"name": "Old"}`},
		{"PUT", "members/ana/friends", `{"friends": ["cy"]}`},
		{"DELETE", "members/ana", ""},
	} {
		if r := old.call(call[0], "/v1/"+call[1], call[2]); !r.unavailable() {
			t.Errorf("the old server answered %v with %v", call, r)
		}
	}
	if after := look(); after != before {
		t.Errorf("the old server changed\n%s\nto\n%s", before, after)
	}
}
