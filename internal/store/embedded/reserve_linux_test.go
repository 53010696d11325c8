package embedded

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// onSmallDisk runs the test again in a process that has a file system of its own. There it returns that one's folder.
func onSmallDisk(t *testing.T) (dir string, isThere bool) {
	const inChild = "LAUREL_TEST_SMALL_DISK"
	if dir := os.Getenv(inChild); dir != "" {
		if err := syscall.Mount("none", dir, "tmpfs", 0, "size=24m"); err != nil {
			t.Skipf("no file system can be mounted: %v", err)
		}
		return dir, true
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), inChild+"="+t.TempDir())
	child.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	out, err := child.CombinedOutput()
	switch {
	case child.ProcessState == nil:
		t.Skipf("no user namespace can be made: %v", err)
	case err != nil:
		t.Fatalf("%v\n%s", err, out)
	}
	return "", false
}

func TestAFullDiskStillDeletes(t *testing.T) {
	t.Parallel()
	dir, isThere := onSmallDisk(t)
	if !isThere {
		return
	}
	s, ctx := open(t, filepath.Join(dir, "data"), Options{}), t.Context()
	write(t, s, store.Put(plain, "kept", "1"))
	for round := range 3 {
		doomed := store.Table{Name: fmt.Sprint("doomed", round)}
		var err error
		for i := 0; err == nil; i++ {
			_, err = store.Apply(ctx, s, board, store.Put(doomed, fmt.Sprint(i), strings.Repeat("x", 100_000)))
		}
		failsWith(t, err, "disk is full")
		failsWith(t, appendNoise(filepath.Join(dir, "other"), 24<<20), "no space")
		must(t, s.Ping(ctx))

		_, err = s.Write(store.Freeing(ctx), board, store.Batch{
			Changes: []store.Change{{store.Put(scores, "note", strings.Repeat("n", 110_000))}}, Drops: []store.Table{doomed},
		})
		must(t, err)
		must(t, s.Scrub(ctx))
		testenv.Eventually(t, "the room is used again", func() bool {
			_, err := store.Apply(ctx, s, board, store.Put(plain, "after", strings.Repeat(fmt.Sprint(round), 100_000)))
			return err == nil
		})
	}
	equal(t, "directory", directory(t, reopen(t, s)), []store.Table{plain, scores})
}
