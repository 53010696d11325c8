package suite

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// snapshot returns a function that takes a partition back to how it is now, as a failover does.
func (s *site) snapshot(p store.Partition) (rollBack func()) {
	ctx := s.t.Context()
	var rows store.Change
	for tables, err := range store.TablePages(ctx, s.store, p, "") {
		succeed(s.t, err)
		for _, table := range tables {
			for page, err := range store.RowPages(ctx, s.store, p, table) {
				succeed(s.t, err)
				for _, row := range page {
					rows = append(rows, store.Set(table, row.Key, row.Content))
				}
			}
		}
	}
	return func() {
		succeed(s.t, store.DropTables(ctx, s.store, p, ""))
		must(store.Apply(ctx, s.store, p, rows...))(s.t)
	}
}

// loss is some work, of which one partition loses the last writes.
type loss struct {
	rules     string
	inCatalog bool // or else in the board's last shard
	prepare   func(s *site, srv server, b board)
	work      func(s *site, srv server, b board)
	check     func(srv server, b board)
}

const eightInTwoDays = "1 m7 16, 2 m6 14, 3 m5 12, 4 m4 10, 5 m3 8, 6 m2 6, 7 m1 4, 8 m0 2"

func fillTwoDays(b board) {
	for i := range 8 {
		b.send(fmt.Sprintf(`{"member": "m%d", "score": %d}`, i, i+1), fmt.Sprintf(`{"member": "m%d", "score": %d, "at": "2026-03-26T10:00:00Z"}`, i, i+1))
	}
}

// followsTheBans wants a member in every ranking unless a list of bans has them.
func followsTheBans(srv server, b board) {
	ctx := b.t.Context()
	banned := slices.Concat(must(srv.Bans(ctx, laurel.Paging{}))(b.t).Items, must(b.Bans(ctx, laurel.Paging{}))(b.t).Items)
	for _, period := range []string{"day", "2026-03-26"} {
		entries := b.page(laurel.View{Period: period}).Entries
		equal(b.t, len(entries), 8-len(banned))
		equal(b.t, slices.ContainsFunc(entries, func(e laurel.Entry) bool { return slices.Contains(banned, e.Member) }), false)
	}
}

func globalBanAndPardon(inCatalog bool) loss {
	return loss{
		rules: `{"periods": ["day"]}`, inCatalog: inCatalog,
		prepare: func(_ *site, srv server, b board) {
			fillTwoDays(b)
			succeed(b.t, srv.Member("m1").Ban(b.t.Context()))
		},
		work: func(_ *site, srv server, b board) {
			succeed(b.t, srv.Member("m2").Ban(b.t.Context()))
			succeed(b.t, srv.Member("m1").Unban(b.t.Context()))
		},
		check: followsTheBans,
	}
}

func changeOfRules(from, to string, check func(board)) loss {
	return loss{
		rules:   from,
		prepare: func(_ *site, _ server, b board) { fillTwoDays(b) },
		work:    func(_ *site, _ server, b board) { b.put(to) },
		check:   func(_ server, b board) { check(b) },
	}
}

var losses = map[string]loss{
	"a board's half of a global ban":     globalBanAndPardon(false),
	"the catalog's half of a global ban": globalBanAndPardon(true),
	"the sweep of a board's ban": {
		rules:   `{"periods": ["day"]}`,
		prepare: func(_ *site, _ server, b board) { fillTwoDays(b) },
		work:    func(_ *site, _ server, b board) { succeed(b.t, b.Ban(b.t.Context(), "m2")) },
		check:   followsTheBans,
	},
	"the build of a window": changeOfRules(
		`{"operator": "sum", "periods": ["day"], "shards": 2}`, `{"operator": "sum", "periods": ["day", "last:7d"], "shards": 2}`,
		func(b board) { b.shows("last:7d", eightInTwoDays) }),
	"a rollup's backfill": changeOfRules(
		`{"operator": "latest", "rollup": true, "periods": ["day", "all"]}`, `{"operator": "latest", "rollup": true, "periods": ["day", "all", "week"]}`,
		func(b board) { b.shows("week", eightInTwoDays) }),
	"a trim": changeOfRules(`{"periods": ["day"]}`, `{"periods": ["day"], "capacity": 1}`, func(b board) { b.shows("2026-03-26", "1 m7 8") }),
	"a change of rules": {
		rules: `{"periods": ["day"]}`, inCatalog: true,
		prepare: func(_ *site, _ server, b board) { fillTwoDays(b) },
		work:    func(_ *site, _ server, b board) { b.put(`{"periods": ["day"], "max_score": 9}`) },
		check:   func(_ server, b board) { b.add("m0", 9) },
	},
	"the settling of a league": {
		rules: `{"periods": ["day"], "shards": 2, "leagues": {"size": 3, ` + threeDivisions + `}}`,
		prepare: func(_ *site, _ server, b board) {
			for i, member := range numbered("m", 8) {
				b.add(member, i+1)
			}
		},
		work: func(s *site, srv server, _ board) {
			s.advance(day)
			srv.runJobs()
		},
		check: func(server, board) {},
	},
}

func TestEveryCopyIsRealignedAfterALossAtAnyWrite(t *testing.T) {
	t.Parallel()
	for name, l := range losses {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wasFound := false
			for kept := 0; ; kept++ {
				s := embeddedSite(t)
				if !l.suffer(s, kept) {
					break
				}
				srv := s.server()
				isDamaged := len(damageIn(t, srv)) > 0
				if isDamaged && !wasFound {
					must(srv.Repair(t.Context()))(t)
				} else {
					succeed(t, srv.engine.Realign(t.Context()))
				}
				wasFound = wasFound || isDamaged
				equal(t, damageIn(t, srv), nil)
				l.check(srv, srv.board("b"))
			}
			equal(t, wasFound, true)
		})
	}
}

// suffer does the work, and takes the partition back to how it was after so many of the work's writes. It reports false
// if there were no more than those.
func (l loss) suffer(s *site, kept int) bool {
	srv := s.server()
	b := srv.create("b", l.rules)
	l.prepare(s, srv, b)
	srv.runJobs()
	p := layout.Catalog
	if loaded := must(srv.engine.Catalog.Load(s.t.Context(), "b"))(s.t); !l.inCatalog {
		p = loaded.Partition(loaded.Shards() - 1)
	}

	var mu sync.Mutex
	var rollBack func()
	srv.tap.before.Store(new(func(store.Batch) bool {
		mu.Lock()
		defer mu.Unlock()
		if kept--; kept == -1 {
			rollBack = s.snapshot(p)
		}
		return true
	}))
	l.work(s, srv, b)
	if rollBack != nil {
		rollBack()
		s.advance(time.Minute)
		s.server().runJobs() // those that the catalog has got back
	}
	return rollBack != nil
}

func TestAWindowWhoseBuildSpansALossIsBuiltAgain(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	builder, other := s.server(), s.server()
	b := builder.create("b", `{"operator": "sum", "periods": ["day"]}`)
	fillTwoDays(b)
	rollBack := s.snapshot(must(other.engine.Catalog.Load(t.Context(), "b"))(t).Partition(0))
	builder.tap.interpose("period/window", func() {
		builder.tap.interpose("boards", func() { // just before the frame is marked as ready
			rollBack()
			succeed(t, other.engine.Realign(t.Context()))
		})
	})
	b.put(`{"operator": "sum", "periods": ["day", "last:7d"]}`)
	b.shows("last:7d", eightInTwoDays)
}

func TestARestoreIsWholeWhenItReturns(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	for scan, reached := 1, true; reached; scan++ {
		s := embeddedSite(t)
		s.setClock(time.Now()) // a restore takes no other clock
		live := s.server()
		b := live.create("b", `{"operator": "sum", "segments": ["clan"], "teams": {"clan": {}}, "periods": ["all", "day", "last:2d"]}`)
		b.send(`{"member": "ana", "score": 1, "segments": {"clan": "x"}}`, `{"member": "cheat", "score": 1, "segments": {"clan": "x"}}`)
		reached = false
		tapped := &scanTap{Store: s.store, countdown: scan, meanwhile: func() {
			reached = true
			b.send(`{"member": "ana", "score": 5, "segments": {"clan": "x"}}`, `{"member": "bo", "score": 2, "segments": {"clan": "x"}}`)
			succeed(t, live.Member("cheat").Ban(ctx))
		}}
		file := backupOf(t, server{rigged: must(openOver(ctx, s.store, tapped, s.options()))(t)})

		folder := t.TempDir()
		succeed(t, restoreFrom(ctx, folder, file, nil))
		equal(t, damageIn(t, openRestored(t, folder, laurel.Options{ReadOnly: true, Now: s.now})), nil)
	}
}
