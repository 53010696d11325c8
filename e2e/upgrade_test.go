//go:build linux

package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/laurelrank/laurel/internal/store/redis"
	"github.com/laurelrank/laurel/internal/testing/released"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// buildRelease builds a released program from the project's history.
func buildRelease(t *testing.T, release released.Release) string {
	t.Helper()
	source, err := exec.Command(testenv.Program(t, "git"), "-C", "..", "archive", string(release)).Output()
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

func TestUpgradeOfAStoreInUse(t *testing.T) {
	t.Parallel()
	released.Each(t, func(t *testing.T, release released.Release) {
		old := buildRelease(t, release)
		t.Run("redis", func(t *testing.T) { testUpgrade(t, old, testenv.Redis(t).URL) })
		t.Run("cluster", func(t *testing.T) { testUpgrade(t, old, testenv.Cluster(t, 0).URL) })
		t.Run("a new store", func(t *testing.T) {
			url := testenv.Redis(t).URL
			serve(t, url)
			wantFailure(t, commandOf(old, "doctor", "--store", url), "upgrade Laurel")
		})
	})
}

func wantFailure(t *testing.T, cmd *exec.Cmd, saying string) {
	t.Helper()
	output, err := cmd.CombinedOutput()
	if err == nil || !strings.Contains(string(output), saying) {
		t.Fatalf("%v should fail and say %q: %v\n%s", cmd.Args, saying, err, output)
	}
}

func upgrade(t *testing.T, url string) {
	t.Helper()
	if output, err := command("upgrade", "--store", url).CombinedOutput(); err != nil {
		t.Fatalf("laurel upgrade: %v\n%s", err, output)
	}
}

// The second release packed the rows of both the ranking and the boards' jobs, at these sizes.
const (
	upgradedMembers = 3000
	upgradedBoards  = 140
)

func fillOld(old *server) {
	for i := range upgradedBoards {
		old.ok("PUT", fmt.Sprintf("/v1/boards/idle%d", i), `{"periods": ["year"], "keep": {"year": 1}}`)
	}
	scoreAll(old, "b")
}

func scoreAll(old *server, board string) {
	old.ok("PUT", "/v1/boards/"+board, `{"operator": "sum", "shards": 2}`)
	var scores []string
	for i := range upgradedMembers {
		scores = append(scores, fmt.Sprintf(`{"member": "m%d", "score": %d}`, i, i))
	}
	for batch := range slices.Chunk(scores, 1000) {
		old.ok("POST", "/v1/boards/"+board+"/batch", `{"scores": [`+strings.Join(batch, ",")+`]}`)
	}
}

func testUpgrade(t *testing.T, oldProgram, url string) {
	old := serveProgram(t, oldProgram, url)
	fillOld(old)
	wantFailure(t, command("doctor", "--store", url), "laurel upgrade")
	wantFailure(t, command("upgrade", "--store", url), "still using the store")
	old.ok("POST", "/v1/boards/b/scores", `{"member": "m7", "score": 100}`)
	before := old.totals("b", "all", "")

	must(t, old.cmd.Process.Signal(syscall.SIGSTOP)) // so that the upgrade cannot notice it
	killUpgrade(t, oldProgram, url)
	upgrade(t, url)
	upgrade(t, url)
	must(t, old.cmd.Process.Signal(syscall.SIGCONT))
	wantNoWrite(t, old)
	scoreAll(old, "late")
	late := old.totals("late", "all", "")
	old.kill()
	wantFailure(t, command("doctor", "--store", url), "laurel upgrade")
	upgrade(t, url)

	current := serve(t, url)
	if diff := cmp.Diff(late, current.totals("late", "all", "")); diff != "" {
		t.Errorf("the board that was made after the upgrade changed (-before +after):\n%s", diff)
	}
	if diff := cmp.Diff(before, current.totals("b", "all", "")); diff != "" {
		t.Errorf("the board changed (-before +after):\n%s", diff)
	}
	doctor(t, url)
}

// killUpgrade kills an upgrade as soon as it has begun to change the store.
func killUpgrade(t *testing.T, oldProgram, url string) {
	s, err := redis.Connect(t.Context(), url, redis.Options{Prefix: "laurel", Timeout: time.Minute})
	must(t, err)
	defer s.Close()
	cmd := command("upgrade", "--store", url)
	must(t, cmd.Start())
	testenv.Eventually(t, "the upgrade begins", func() bool {
		version, err := s.ReadLayout(t.Context())
		return err == nil && version == redis.Layout
	})
	_, _ = cmd.Process.Kill(), cmd.Wait() // it may have ended by now
	wantFailure(t, commandOf(oldProgram, "doctor", "--store", url), "upgrade Laurel")
}

func wantNoWrite(t *testing.T, old *server) {
	t.Helper()
	for _, call := range [][3]string{
		{"POST", "/scores", `{"member": "m7", "score": 2}`},
		{"PUT", "/entries/m7/likes/bo", ""},
		{"PUT", "/bans/m7", ""},
		{"DELETE", "/entries/m7", ""},
		{"PATCH", "", `{"title": "Old"}`},
	} {
		if r := old.call(call[0], "/v1/boards/b"+call[1], call[2]); r.status < http.StatusBadRequest {
			t.Errorf("the old server answered %v with %v", call, r)
		}
	}
}
