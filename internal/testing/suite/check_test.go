package suite

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

func TestCheckFindsDamageDoneToRedis(t *testing.T) {
	t.Parallel()
	s := redisSite(t)
	home := layout.Shard("ana", 2)
	key := func(name string) string {
		return s.redis.List("KEYS", fmt.Sprintf("*board/b/*{%d}:%s", home, name))[0]
	}
	// rewrite stores ana's entry again, as the store would have been asked to by a faulty program.
	rewrite := func(shard int, suffix string) {
		for written := range s.written.Range {
			p := written.(store.Partition)
			if tables := must(s.store.Tables(t.Context(), p, store.Prefixed("period/all/all/rank", 1)))(t); len(tables) > 0 && p.Shard == home {
				row := must(store.GetRow(t.Context(), s.store, p, tables[0], "ana"))(t)
				must(store.Apply(t.Context(), s.store, store.Partition{Name: p.Name, Shard: shard}, store.Put(tables[0], "ana", row.Value+suffix)))(t)
			}
		}
	}
	put := func(p store.Partition, table store.Table, key, value string) {
		must(store.Apply(t.Context(), s.store, p, store.Put(table, key, value)))(t)
	}
	for _, test := range []struct {
		finding string
		damage  func()
	}{
		{"missing from the order", func() { s.redis.Do("DEL", key("order:period/all/all/rank")) }},
		{"no listed row matches", func() { s.redis.Do("HDEL", key("rows:period/all/all/rank"), "ana") }},
		{"malformed", func() { s.redis.Do("HSET", key("rows:period/all/all/rank"), "ana", "") }},
		{"directory is wrong", func() { s.redis.Do("DEL", key("tables")) }},
		{"no fence", func() { s.redis.Do("DEL", key("rows:control"), key("order:control")) }},
		{`entry of "ana" cannot be read`, func() { rewrite(home, "\x07cut") }},
		{fmt.Sprintf(`"ana" belongs in shard %d`, home), func() { rewrite(1-home, "") }},
		{`rules of board "c" cannot be read`, func() { put(layout.Catalog, layout.Boards, "c", "{") }},
		{`job "j" is damaged`, func() { put(layout.Catalog, layout.Jobs, "j", "12345678") }},
		{`profile of "ana" cannot be read`, func() { put(layout.People(layout.Shard("ana", layout.PeopleShards)), layout.Profiles, "ana", "{") }},
	} {
		s.redis.Do("FLUSHALL")
		srv := s.server()
		srv.create("b", `{"shards":2}`).add("ana", 1)
		equal(t, damageIn(t, srv), nil)
		test.damage()
		if found := damageIn(t, srv); !strings.Contains(strings.Join(found, "\n"), test.finding) {
			t.Errorf("no finding says %q: %q", test.finding, found)
		}
	}
}

func TestCheckWarns(t *testing.T) {
	t.Parallel()
	s := redisSite(t)
	s.redis.Do("CONFIG", "SET", "maxmemory-policy", "allkeys-lru", "appendonly", "no")
	srv := s.server()
	srv.create("forever", `{}`)
	srv.create("kept", `{"periods":["all","day"],"keep":{"day":0}}`)
	srv.create("growing", `{"periods":["day","week"],"keep":{"week":4}}`)

	warnsOf(t, srv, "allkeys-lru", "CONFIG SET appendonly yes", `"growing" has no keep for day,`)
}

func warnsOf(t *testing.T, srv server, wanted ...string) {
	t.Helper()
	findings := must(srv.Check(t.Context()))(t)
	if !slices.EqualFunc(findings, wanted, func(f laurel.Finding, text string) bool { return !f.Damage && strings.Contains(f.Detail, text) }) {
		t.Errorf("got %+v, want warnings of %q", findings, wanted)
	}
}

func TestCheckFindsNothingInAStoreThatIsInUse(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		srv := s.server()
		busy := srv.create("busy", `{"operator":"sum","shards":2}`)
		checking, done := context.WithCancel(t.Context())
		var found []laurel.Finding
		concurrently(t, 2, func(caller int) error {
			if caller == 0 {
				defer done()
				for range 4 {
					findings, err := srv.Check(t.Context())
					if found = append(found, findings...); err != nil {
						return err
					}
				}
				return nil
			}
			for i := 0; checking.Err() == nil; i++ {
				busy.add(fmt.Sprint("m", i%20), i)
				brief := srv.create("brief", `{}`)
				brief.add("ana", i)
				if err := brief.Delete(t.Context()); err != nil {
					return err
				}
			}
			return nil
		})
		equal(t, slices.DeleteFunc(found, func(f laurel.Finding) bool { return !f.Damage }), nil)
	})
}
