//go:build linux

package e2e

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

var (
	binary string
	client = &http.Client{Timeout: 40 * time.Second, Transport: &http.Transport{MaxIdleConnsPerHost: 64}}
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "6") // these tests mostly wait; the command line still has the last word
	flag.Parse()
	if testenv.SkipsSlowPackage() {
		return
	}
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	dir, err := os.MkdirTemp("", "laurel-e2e-")
	if err != nil {
		return err
	}
	binary = filepath.Join(dir, "laurel")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, "../cmd/laurel").CombinedOutput(); err != nil {
		return errors.Join(fmt.Errorf("build laurel: %w\n%s", err, output), os.RemoveAll(dir))
	}
	m.Run()
	return os.RemoveAll(dir)
}

// command runs laurel, deaf to the LAUREL_ variables of whoever runs the tests.
func command(args ...string) *exec.Cmd { return commandOf(binary, args...) }

func commandOf(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "LAUREL_") })
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// server is a "laurel serve" process, which keeps its address when it is started again.
type server struct {
	t       *testing.T
	program string
	addr    string
	flags   []string
	cmd     *exec.Cmd
	log     sharedBuffer
}

func serve(t *testing.T, store string, flags ...string) *server {
	t.Helper()
	return serveProgram(t, binary, store, flags...)
}

func serveProgram(t *testing.T, program, store string, flags ...string) *server {
	t.Helper()
	s := &server{t: t, program: program, addr: "127.0.0.1:" + testenv.FreePort(t), flags: append([]string{"--store", store}, flags...)}
	t.Cleanup(func() {
		s.kill()
		if log := s.log.String(); t.Failed() {
			t.Logf("the end of the log of %s:\n%s", s.addr, log[max(0, len(log)-3000):])
		}
	})
	s.start()
	return s
}

func (s *server) start() {
	s.t.Helper()
	s.cmd = commandOf(s.program, append([]string{"serve", "--listen", s.addr}, s.flags...)...)
	s.cmd.Stderr = &s.log
	must(s.t, s.cmd.Start())
	s.awaitReady()
}

func (s *server) kill() {
	_, _ = s.cmd.Process.Kill(), s.cmd.Wait() // it may have ended already
}

// terminate stops the server as an operator would, and wants a clean exit.
func (s *server) terminate() {
	s.t.Helper()
	must(s.t, s.cmd.Process.Signal(syscall.SIGTERM))
	must(s.t, s.cmd.Wait())
}

func (s *server) awaitReady() {
	s.t.Helper()
	testenv.Eventually(s.t, s.addr+" is ready", func() bool { return s.call("GET", "/readyz", "").status == http.StatusOK })
}

// reply has the status 0 if the connection failed.
type reply struct {
	status int
	header http.Header
	body   []byte
}

func (r reply) String() string { return fmt.Sprintf("%d %s", r.status, r.body) }

// unavailable reports whether the reply is the refusal that tells a caller to come back.
func (r reply) unavailable() bool {
	var problem struct {
		Code string `json:"code"`
	}
	wait, _ := strconv.Atoi(r.header.Get("Retry-After"))
	return r.status == http.StatusServiceUnavailable && wait > 0 &&
		json.Unmarshal(r.body, &problem) == nil && problem.Code == "unavailable"
}

func (s *server) call(method, path, body string) reply {
	request, err := http.NewRequest(method, "http://"+s.addr+path, strings.NewReader(body))
	if err != nil {
		return reply{body: []byte(err.Error())}
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return reply{body: []byte(err.Error())}
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return reply{body: []byte(err.Error())}
	}
	return reply{response.StatusCode, response.Header, text}
}

func (s *server) ok(method, path, body string) []byte {
	s.t.Helper()
	r := s.call(method, path, body)
	if r.status/100 != 2 {
		s.t.Fatalf("%s %s: %v", method, path, r)
	}
	return r.body
}

type entry struct {
	Member string `json:"member"`
	Score  int64  `json:"score"`
	Rank   int    `json:"rank"`
}

// totals reads a whole ranking, and checks that it is in order.
func (s *server) totals(board, period, segment string) map[string]int64 {
	s.t.Helper()
	totals, err := s.tryTotals(board, period, segment)
	must(s.t, err)
	return totals
}

// tryTotals is totals for a ranking that may be changing, whose shards are not read at one instant.
func (s *server) tryTotals(board, period, segment string) (map[string]int64, error) {
	path := "/v1/boards/" + board + "/entries?limit=1000&period=" + period
	if segment != "" {
		path += "&segment=" + segment
	}
	totals := map[string]int64{}
	var last entry
	for next := path; ; {
		var page struct {
			Entries []entry `json:"entries"`
			Total   int     `json:"total"`
			Cursor  string  `json:"next_cursor"`
		}
		reply := s.call("GET", next, "")
		if reply.status != http.StatusOK {
			return nil, fmt.Errorf("GET %s: %v", next, reply)
		}
		if err := json.Unmarshal(reply.body, &page); err != nil {
			return nil, err
		}
		for _, e := range page.Entries {
			if e.Rank != last.Rank+1 || e.Rank > 1 && e.Score > last.Score {
				return nil, fmt.Errorf("%s: %+v follows %+v", path, e, last)
			}
			totals[e.Member], last = e.Score, e
		}
		if next = path + "&cursor=" + page.Cursor; page.Cursor == "" {
			if page.Total != len(totals) {
				return nil, fmt.Errorf("%s: %d members, and a total of %d", path, len(totals), page.Total)
			}
			return totals, nil
		}
	}
}

func (s *server) metric(name string) float64 {
	s.t.Helper()
	_, rest, _ := strings.Cut(string(s.ok("GET", "/metrics", "")), "\n"+name+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(text, 64)
	must(s.t, err)
	return value
}

// doctor wants no finding but the expected ones.
func doctor(t *testing.T, store string, expected ...string) {
	t.Helper()
	output, err := command("doctor", "--store", store).CombinedOutput()
	findings := slices.DeleteFunc(slices.Collect(strings.Lines(string(output))), func(line string) bool {
		isIn := func(part string) bool { return strings.Contains(line, part) }
		return slices.ContainsFunc(expected, isIn)
	})
	if err != nil || !slices.Equal(findings, []string{"No damage found.\n"}) {
		t.Errorf("laurel doctor: %v\n%s", err, output)
	}
}

type sharedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *sharedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *sharedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
