//go:build linux

package e2e

import (
	"bufio"
	"fmt"
	"maps"
	"net"
	"net/http"
	"syscall"
	"testing"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestWriteThatTheDiskRefusesIsNeverShown(t *testing.T) {
	t.Parallel()
	for _, sync := range []string{"always", "interval"} {
		t.Run(sync, func(t *testing.T) {
			s := serve(t, t.TempDir(), "--sync", sync)
			s.ok("PUT", "/v1/boards/b", sumRules(1))
			s.ok("POST", "/v1/boards/b/scores", write(0).body())
			expect := func(when string, writes ...write) {
				t.Helper()
				if got, want := s.totals("b", "all", ""), standingsOf(writes)[ranking{period: "all"}]; !maps.Equal(got, want) {
					t.Errorf("%s: %v, want %v", when, got, want)
				}
			}

			restore := s.refuseDisk()
			for _, w := range []write{1, writesPerMember} {
				if r := s.call("POST", "/v1/boards/b/scores", w.body()); !r.unavailable() {
					t.Errorf("a write that the disk refuses: %v", r)
				}
			}
			expect("while the disk refuses", 0)
			restore()
			s.awaitReady()
			expect("once it takes writes again", 0)
			s.kill()
			s.start()
			expect("after a crash", 0)
			s.ok("POST", "/v1/boards/b/scores", write(1).body())
			expect("after a retry with the same id", 0, 1)
		})
	}
}

func TestSIGTERMFinishesRequestsInFlight(t *testing.T) {
	t.Parallel()
	s := serve(t, t.TempDir())
	s.ok("PUT", "/v1/boards/b", sumRules(1))
	conn, err := net.Dial("tcp", s.addr)
	must(t, err)
	defer conn.Close()
	replies := bufio.NewReader(conn)
	exchange := func(text string, want int) {
		t.Helper()
		_, err := conn.Write([]byte(text))
		must(t, err)
		response, err := http.ReadResponse(replies, nil)
		must(t, err)
		defer response.Body.Close()
		if response.StatusCode != want {
			t.Fatalf("status %d, want %d", response.StatusCode, want)
		}
	}

	// The server says "continue" once its handler asks for the body, which proves that the request is in flight.
	body := write(0).body()
	exchange(fmt.Sprintf("POST /v1/boards/b/scores HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\n"+
		"Content-Length: %d\r\nExpect: 100-continue\r\n\r\n", s.addr, len(body)), http.StatusContinue)
	must(t, s.cmd.Process.Signal(syscall.SIGTERM))
	testenv.Eventually(t, "the server stops listening", func() bool { return s.call("GET", "/healthz", "").status == 0 })
	exchange(body, http.StatusOK)
	must(t, s.cmd.Wait())

	s.start()
	if totals := s.totals("b", "all", ""); write(0).timesIn(totals) != 1 {
		t.Errorf("after a restart: %v", totals)
	}
}
