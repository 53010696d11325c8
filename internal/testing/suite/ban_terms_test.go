package suite

import (
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// banner is a board's own bans of "ana", or those from every board.
type banner struct {
	ban  func(laurel.BanTerms) error
	list func() []laurel.Ban
}

func banners(db server, b board) map[string]banner {
	ctx := db.t.Context()
	return map[string]banner{
		"here": {
			func(terms laurel.BanTerms) error { return b.BanWith(ctx, "ana", terms) },
			func() []laurel.Ban { return must(b.BanDetails(ctx, laurel.Paging{}))(db.t).Items },
		},
		"everywhere": {
			func(terms laurel.BanTerms) error { return db.Member("ana").BanWith(ctx, terms) },
			func() []laurel.Ban { return must(db.BanDetails(ctx, laurel.Paging{}))(db.t).Items },
		},
	}
}

// loseJobs deletes the jobs whose keys begin so, as a failover or a backup can.
func (s *site) loseJobs(prefix string) {
	for rows, err := range store.RowPages(s.t.Context(), s.store, layout.Catalog, layout.Jobs) {
		succeed(s.t, err)
		for _, row := range rows {
			if strings.HasPrefix(row.Key, prefix) {
				must(store.Apply(s.t.Context(), s.store, layout.Catalog, store.Delete(layout.Jobs, row.Key)))(s.t)
			}
		}
	}
}

func TestABanLiftsItselfOnTheTermsThatItLastGot(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db, other := s.server(), s.server()
		b := db.create("b", `{"shards": 2}`)
		b.add("ana", 1)
		after := func(d time.Duration, want string) {
			t.Helper()
			s.advance(d)
			other.runJobs()
			b.shows("", want)
		}
		for _, bans := range banners(db, b) {
			refused(t, bans.ban(laurel.BanTerms{Until: s.now()}), laurel.ErrInvalid, "until")
			refused(t, bans.ban(laurel.BanTerms{Reason: strings.Repeat("x", 1025)}), laurel.ErrInvalid, "reason")

			terms := laurel.BanTerms{Reason: "speed\x00hack\x01", By: "kim", Until: s.now().Add(3 * day)}
			succeed(t, bans.ban(terms))
			must(b.Remove(t.Context(), "ana", laurel.Scope{}))(t) // which writes to the same status
			b.add("ana", 1)
			equal(t, bans.list(), []laurel.Ban{{Member: "ana", At: s.now(), By: "kim", Reason: terms.Reason, Until: terms.Until}})
			after(3*day-time.Second, "")
			after(time.Second, "1 ana 1")
			equal(t, bans.list(), nil)

			for _, later := range []laurel.BanTerms{{}, {Until: s.now().Add(30 * day)}} {
				succeed(t, bans.ban(laurel.BanTerms{Until: s.now().Add(time.Hour)}))
				after(0, "")
				succeed(t, bans.ban(later))
				after(2*time.Hour, "")
			}
			succeed(t, bans.ban(laurel.BanTerms{Until: s.now().Add(time.Minute)}))
			after(time.Minute, "1 ana 1")
			equal(t, s.traces("end-ban"), nil)
		}
	})
}

func TestABanThatIsSetAsAnotherEndsStays(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{}`)
		b.add("ana", 1)
		for kind, table := range map[string]string{"here": layout.Statuses.Name, "everywhere": layout.GlobalBans.Name} {
			bans, lifter := banners(db, b)[kind], s.server()
			succeed(t, bans.ban(laurel.BanTerms{Until: s.now().Add(time.Hour)}))
			s.advance(time.Hour)
			lifter.tap.interpose(table, func() { succeed(t, bans.ban(laurel.BanTerms{Reason: "again"})) })
			lifter.runJobs()
			equal(t, bans.list(), []laurel.Ban{{Member: "ana", At: s.now(), Reason: "again"}})
		}
		b.shows("", "")
	})
}

func TestABanEndsWhereverACrashCutsItOrItsEndShort(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		survivor := s.server()
		b := survivor.create("b", `{}`)
		b.add("ana", 1)
		for kind, bans := range banners(survivor, b) {
			for writes, crashed := 1, true; crashed; writes++ {
				victim := s.server()
				hasCrashed := victim.tap.crashAfter(writes)
				_ = banners(victim, victim.board("b"))[kind].ban(laurel.BanTerms{Until: s.now().Add(time.Second)})
				s.advance(time.Second)
				_ = victim.RunDueJobs(t.Context())
				crashed = hasCrashed.Load()

				for range 2 { // one job may leave another behind it
					s.advance(time.Minute)
					survivor.runJobs()
				}
				b.shows("", "1 ana 1")
				equal(t, bans.list(), nil)
			}
		}
	})
}
