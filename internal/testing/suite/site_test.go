package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// friday is when every test begins: in week 2026-W13, two days before Europe's clocks go forward.
var friday = instant("2026-03-27T10:00:00Z")

// site is one installation: a real store, a clock that only the test moves, and any number of servers.
type site struct {
	t        testing.TB
	location string
	redis    *testenv.Server // nil on the embedded store
	store    store.Store
	micros   atomic.Int64
	written  sync.Map // the partitions that any server has written to
}

// onBothStores runs a test on the embedded store and on Redis.
func onBothStores(t *testing.T, test func(*testing.T, *site)) {
	t.Parallel()
	t.Run("embedded", func(t *testing.T) { test(t, embeddedSite(t)) })
	t.Run("redis", func(t *testing.T) { test(t, redisSite(t)) })
}

func embeddedSite(t testing.TB) *site { return (&site{t: t, location: t.TempDir()}).start() }

func redisSite(t testing.TB) *site {
	redis := testenv.Redis(t)
	return (&site{t: t, location: redis.URL, redis: redis}).start()
}

func (s *site) start() *site {
	s.setClock(friday)
	s.store = s.connect()
	return s
}

func (s *site) connect() store.Store {
	bare := must(openStore(s.t.Context(), s.location, s.options()))(s.t)
	s.t.Cleanup(func() { succeed(s.t, bare.Close()) })
	return bare
}

func openStore(ctx context.Context, location string, options *laurel.Options) (store.Store, error) {
	return engine.OpenStore(ctx, location, engine.Options(*cmp.Or(options, &laurel.Options{})))
}

// rigged is a DB whose jobs run only when a test says so.
type rigged struct {
	*laurel.DB
	engine *engine.Engine
}

// openOver returns a DB that reaches a store through front.
func openOver(ctx context.Context, bare, front store.Store, options *laurel.Options) (*rigged, error) {
	rig := &engine.Rig{Bare: bare, Front: front}
	db, err := laurel.Open(engine.WithRig(ctx, rig), "", options)
	return &rigged{db, rig.Engine}, err
}

// RunDueJobs returns once no background work is due.
func (db *rigged) RunDueJobs(ctx context.Context) error { return db.engine.Jobs.Drain(ctx) }

func (s *site) options() *laurel.Options {
	return &laurel.Options{Now: s.now, SyncEverySecond: true, Logger: slog.New(slog.DiscardHandler)}
}

func (s *site) now() time.Time          { return time.UnixMicro(s.micros.Load()).UTC() }
func (s *site) setClock(now time.Time)  { s.micros.Store(now.UnixMicro()) }
func (s *site) advance(d time.Duration) { s.micros.Add(d.Microseconds()) }

// server stands for one process. Servers share nothing but the store, which on Redis each connects to by itself.
type server struct {
	*rigged
	tap *tap
	t   testing.TB
}

func (s *site) server(adjust ...func(*laurel.Options)) server {
	bare, options := s.store, s.options()
	if s.redis != nil {
		bare = s.connect()
	}
	for _, f := range adjust {
		f(options)
	}
	front := &tap{Store: bare, site: s}
	return server{must(openOver(s.t.Context(), bare, front, options))(s.t), front, s.t}
}

func (s server) runJobs() {
	s.t.Helper()
	succeed(s.t, s.RunDueJobs(s.t.Context()))
}

// rows is allRows without the audit, which outlasts what it speaks of.
func (s *site) rows() []string {
	return slices.DeleteFunc(s.allRows(), func(row string) bool { return strings.HasPrefix(row, "catalog#0 "+layout.Audit.Name) })
}

// allRows is everything in the store, one sorted line a row: partition, table, key and value.
func (s *site) allRows() []string {
	var lines []string
	for key := range s.written.Range {
		p := key.(store.Partition)
		for tables, err := range store.TablePages(s.t.Context(), s.store, p, "") {
			succeed(s.t, err)
			for _, table := range tables {
				for rows, err := range store.RowPages(s.t.Context(), s.store, p, table) {
					succeed(s.t, err)
					for _, row := range rows {
						lines = append(lines, fmt.Sprintf("%s#%d %s %q %q", p.Name, p.Shard, table.Name, row.Key, row.Value))
					}
				}
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// traces are the rows, and on Redis also the keys, in which some text occurs.
func (s *site) traces(text string) []string {
	found := s.rows()
	if s.redis != nil {
		isAudit := func(key string) bool { return strings.Contains(key, ":"+layout.Audit.Name) }
		found = append(found, slices.DeleteFunc(s.redis.List("KEYS", "*"), isAudit)...)
	}
	return slices.DeleteFunc(found, func(line string) bool {
		return !strings.Contains(escapedByte.ReplaceAllString(line, "?"), text)
	})
}

// escapedByte is left out of a search, or the random bytes "\xfa" and "n" would spell "fan".
var escapedByte = regexp.MustCompile(`\\x[0-9a-f]{2}`)

// tap is a server's way to the real store, on which a test can stop or delay writes.
type tap struct {
	store.Store
	site   *site
	before atomic.Pointer[func(store.Batch) (proceed bool)]
}

var errCrashed = errors.New("the server has crashed")

func (t *tap) Write(ctx context.Context, p store.Partition, batch store.Batch) (store.Outcome, error) {
	t.site.written.Store(p, true)
	for _, edit := range slices.Concat(batch.Changes...) {
		if layout.KindOf(p, edit.Table) == nil && !strings.HasPrefix(edit.Table.Name, layout.Bookkeeping) {
			t.site.t.Errorf("table %q is not in the registry", edit.Table.Name)
		}
	}
	if before := t.before.Load(); before != nil && !(*before)(batch) {
		return store.Outcome{}, errCrashed
	}
	return t.Store.Write(ctx, p, batch)
}

// crashAfter lets some more writes through, and then none. The flag tells whether it came to that.
func (t *tap) crashAfter(writes int) *atomic.Bool {
	var seen atomic.Int64
	crashed := new(atomic.Bool)
	t.before.Store(new(func(store.Batch) bool {
		if seen.Add(1) <= int64(writes) {
			return true
		}
		crashed.Store(true)
		return false
	}))
	return crashed
}

// interpose runs meanwhile, once, just before the store gets the next write to a table whose name holds some text.
func (t *tap) interpose(table string, meanwhile func()) {
	var ran atomic.Bool
	t.site.t.Cleanup(func() {
		if !ran.Load() {
			t.site.t.Errorf("nothing was written to a table like %q, so the race never happened", table)
		}
	})
	t.before.Store(new(func(batch store.Batch) bool {
		for _, edit := range slices.Concat(batch.Changes...) {
			if edit.Write && strings.Contains(edit.Table.Name, table) && ran.CompareAndSwap(false, true) {
				var apart sync.WaitGroup // a check that fails ends its goroutine, which must not be the server's
				apart.Go(meanwhile)
				apart.Wait()
			}
		}
		return true
	}))
}
