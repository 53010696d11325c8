package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
)

// outcome is what a command printed, and how it ended.
type outcome struct {
	out, log string
	err      error
}

func invoke(t *testing.T, stdin string, args ...string) outcome {
	var out, log strings.Builder
	err := run(t.Context(), args, &streams{strings.NewReader(stdin), &out, &log})
	return outcome{out.String(), log.String(), err}
}

func (o outcome) succeeds(t *testing.T) string {
	t.Helper()
	if o.err != nil {
		t.Fatalf("%v\n%s", o.err, o.log)
	}
	return o.out
}

func (o outcome) failsWith(t *testing.T, want string) {
	t.Helper()
	if o.err == nil || !strings.Contains(o.err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", o.err, want)
	}
}

// running is `laurel serve` or `laurel demo` on a free loopback port.
type running struct {
	t    *testing.T
	url  string
	stop func()
}

func launch(t *testing.T, args ...string) *running {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	announced, ended := make(addressWatcher, 1), make(chan error, 1)
	go func() {
		ended <- run(ctx, append(args, "--listen", "127.0.0.1:0"), &streams{nil, announced, io.MultiWriter(t.Output(), announced)})
	}()
	select {
	case err := <-ended:
		cancel()
		t.Fatalf("%s ended at once: %v", args[0], err)
		return nil
	case url := <-announced:
		stop := sync.OnceFunc(func() {
			cancel()
			if err := <-ended; err != nil {
				t.Errorf("%s did not stop cleanly: %v", args[0], err)
			}
		})
		t.Cleanup(stop)
		return &running{t, url, stop}
	}
}

func launchServer(t *testing.T, flags ...string) *running {
	t.Helper()
	return launch(t, append([]string{"serve", "--store", t.TempDir()}, flags...)...)
}

const adminKey = "an-admin-key-for-the-tests"

// launchKeyedServer also gives the admin key to the test's commands.
func launchKeyedServer(t *testing.T, flags ...string) *running {
	t.Helper()
	t.Setenv("LAUREL_KEY", adminKey)
	return launchServer(t, append(flags, "--admin-key", adminKey)...)
}

// try runs a command against the server.
func (r *running) try(args ...string) outcome {
	return invoke(r.t, "", append(args, "--url", r.url)...)
}

func (r *running) must(args ...string) string {
	r.t.Helper()
	return r.try(args...).succeeds(r.t)
}

// addressWatcher receives the first address that is written to it.
type addressWatcher chan string

func (w addressWatcher) Write(line []byte) (int, error) {
	if url := regexp.MustCompile(`https?://127\.0\.0\.1:\d+`).Find(line); url != nil {
		select {
		case w <- string(url):
		default:
		}
	}
	return len(line), nil
}

func fileWith(t *testing.T, content string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if want = strings.TrimPrefix(want, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
