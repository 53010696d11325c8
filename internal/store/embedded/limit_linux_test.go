package embedded

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
)

// TestKernelRefuses makes a write fail half-way through a commit. The limit binds a whole process, so it runs in one
// of its own.
func TestKernelRefuses(t *testing.T) {
	const inChild = "LAUREL_TEST_FILE_LIMIT"
	if os.Getenv(inChild) == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), inChild+"=1")
		if out, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	s, want := open(t, t.TempDir(), Options{}), map[string]string{}
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 300_000, Max: usual.Max}))
	var err error
	for i := 0; i < 100 && err == nil; i++ {
		key, value := fmt.Sprint(i), strings.Repeat("x", 10_000)
		if _, err = s.Write(t.Context(), board, change(store.Put(plain, key, value))); err == nil {
			want[key] = value
		}
	}
	failsWith(t, err, "the disk refused")
	must(t, s.Ping(t.Context()))
	expectValues(t, s, plain, want)

	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	want["after"] = ""
	write(t, s, store.Put(plain, "after", ""))
	expectValues(t, reopen(t, s), plain, want)
}
