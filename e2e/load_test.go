//go:build linux

package e2e

import (
	"bytes"
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

const (
	callersPerBoard = 4
	bulkSize        = 5 * writesPerMember
	retryPause      = 20 * time.Millisecond
	writePause      = time.Millisecond // leaves the processor to the failover that a test is waiting for
)

// load is callers that write to a plain board and a sharded one. They retry each id, on one server after another,
// until it is acknowledged, and send some again even then.
type load struct {
	t       *testing.T
	servers []*server
	ledgers []*ledger

	quota    atomic.Int64 // until a board has acknowledged so many writes, its callers send them in bulk
	stopping atomic.Bool
	callers  sync.WaitGroup

	refused, cutOff, duplicates atomic.Int64

	moderated atomic.Int64 // turns that the moderator has taken
	banned    []string     // by the moderator, oldest first
}

func startLoad(t *testing.T, servers ...*server) *load {
	t.Helper()
	l := &load{t: t, servers: servers, ledgers: []*ledger{newLedger("plain"), newLedger("sharded")}}
	servers[0].ok("PUT", "/v1/boards/plain", sumRules(1))
	servers[0].ok("PUT", "/v1/boards/sharded", sumRules(4))
	l.addSuspects()
	t.Cleanup(l.callers.Wait)
	l.callers.Go(func() { l.keepModerating(t.Context()) })
	for _, ledger := range l.ledgers {
		for caller := range callersPerBoard {
			l.callers.Go(func() { l.keepWriting(t.Context(), ledger, caller) })
		}
	}
	l.advance()
	return l
}

func (l *load) keepWriting(ctx context.Context, ledger *ledger, caller int) {
	for turn := 0; !l.stopping.Load() && ctx.Err() == nil; turn++ {
		size := 1
		switch {
		case l.isShort(ledger):
			size = bulkSize
		case turn%8 == 7:
			size = 5
		}
		writes := ledger.issue(size)
		l.deliver(ctx, ledger.board, writes, caller)
		ledger.acknowledge(writes)
		if turn%5 == 4 {
			l.deliver(ctx, ledger.board, writes, caller+1)
		}
		time.Sleep(writePause)
	}
}

func (l *load) isShort(ledger *ledger) bool { return int64(ledger.acknowledged()) < l.quota.Load() }

// meetQuota waits for as long as writes flow.
func (l *load) meetQuota() {
	l.t.Helper()
	for slices.ContainsFunc(l.ledgers, l.isShort) {
		l.advance()
	}
}

func (l *load) deliver(ctx context.Context, board string, writes []write, firstServer int) {
	path, body := "/scores", writes[0].body()
	if len(writes) > 1 {
		var bodies []string
		for _, w := range writes {
			bodies = append(bodies, w.body())
		}
		path, body = "/batch", `{"scores": [`+strings.Join(bodies, ",")+`]}`
	}
	for i := firstServer; ctx.Err() == nil; i++ {
		switch r := l.servers[i%len(l.servers)].call("POST", "/v1/boards/"+board+path, body); {
		case r.status == http.StatusOK && !bytes.Contains(r.body, []byte(`"code"`)):
			if bytes.Contains(r.body, []byte(`"duplicate":true`)) {
				l.duplicates.Add(1)
			}
			return
		case r.status == 0:
			l.cutOff.Add(1)
		case r.unavailable():
			l.refused.Add(1)
		default:
			l.t.Errorf("board %s, writes %v: %v", board, writes, r)
			l.stopping.Store(true)
			return
		}
		time.Sleep(retryPause)
	}
}

// advance returns once each board has acknowledged two members' worth of further writes.
func (l *load) advance() {
	l.t.Helper()
	for _, ledger := range l.ledgers {
		goal := ledger.acknowledged() + 2*writesPerMember
		testenv.Eventually(l.t, "board "+ledger.board+" takes writes", func() bool {
			if l.t.Failed() {
				l.t.FailNow()
			}
			return ledger.acknowledged() >= goal
		})
	}
}

// recovered returns once every server is ready, and writes flow.
func (l *load) recovered() {
	l.t.Helper()
	for _, s := range l.servers {
		s.awaitReady()
	}
	l.advance()
}

func (l *load) awaitRefusal() {
	l.t.Helper()
	before := l.refused.Load()
	testenv.Eventually(l.t, "callers are refused", func() bool { return l.refused.Load() > before })
}

// awaitOutage returns once callers have been refused, and every server has said that it is not ready.
func (l *load) awaitOutage() {
	l.t.Helper()
	l.awaitRefusal()
	for _, s := range l.servers {
		testenv.Eventually(l.t, "/readyz tells of the outage", func() bool { return s.call("GET", "/readyz", "").unavailable() })
		s.ok("GET", "/healthz", "")
	}
}

// finish lets the callers end and checks every ranking. It then sends the lost writes again, which must make the
// totals whole, and returns how many there were.
func (l *load) finish() (lostWrites int) {
	l.t.Helper()
	l.stopping.Store(true)
	var ended atomic.Bool
	go func() { l.callers.Wait(); ended.Store(true) }()
	testenv.Eventually(l.t, "every write is acknowledged", ended.Load)

	written, exposed := 0, 0
	for _, ledger := range l.ledgers {
		counted, lost, err := ledger.audit(l.servers[0].totals(ledger.board, "all", ""))
		must(l.t, err)
		l.expect(ledger.board, counted)
		for again := range slices.Chunk(lost, bulkSize) {
			l.deliver(l.t.Context(), ledger.board, again, 0)
		}
		if len(lost) > 0 {
			l.expect(ledger.board, append(counted, lost...))
		}
		written, exposed, lostWrites = written+int(ledger.issued), exposed+len(ledger.exposed), lostWrites+len(lost)
	}
	l.t.Logf("%d writes, none counted twice; %d lost, of %d exposed to a failover; %d calls refused, %d cut off, %d answered as duplicates",
		written, lostWrites, exposed, l.refused.Load(), l.cutOff.Load(), l.duplicates.Load())
	return lostWrites
}

// expect wants every ranking of a board to hold exactly these writes, so none is in some rankings and not in others.
func (l *load) expect(board string, writes []write) {
	l.t.Helper()
	turn := 0
	for r, want := range standingsOf(writes) {
		turn++
		if got := l.servers[turn%len(l.servers)].totals(board, r.period, r.segment); !maps.Equal(got, want) {
			l.t.Fatalf("board %s, %+v (-want +got):\n%s", board, r, cmp.Diff(want, got))
		}
	}
}

// awaitRecord returns once the SQL record holds every write of a load that has finished.
func (l *load) awaitRecord(url string) {
	l.t.Helper()
	for _, s := range l.servers {
		s.awaitCopied()
	}
	ctx := l.t.Context()
	conn, err := pgx.Connect(ctx, url)
	must(l.t, err)
	defer conn.Close(ctx)
	for _, ledger := range l.ledgers {
		writes := make([]write, ledger.issued)
		for i := range writes {
			writes[i] = write(i)
		}
		want := standingsOf(writes)
		testenv.EventuallyAfter(l.t, recopying(), "the record of board "+ledger.board+" catches up", func() bool {
			rows, err := conn.Query(ctx,
				`SELECT period, coalesce(segment, ''), member, score::bigint FROM laurel_entries WHERE board = $1`, ledger.board)
			must(l.t, err)
			var (
				r   ranking
				e   entry
				got = standings{}
			)
			_, err = pgx.ForEachRow(rows, []any{&r.period, &r.segment, &e.Member, &e.Score}, func() error {
				got.add(r, e.Member, e.Score)
				return nil
			})
			must(l.t, err)
			return maps.EqualFunc(got, want, maps.Equal)
		})
	}
	for _, s := range l.servers {
		if s.metric("laurel_record_stopped") != 0 {
			l.t.Errorf("%s has stopped the record", s.addr)
		}
	}
}
