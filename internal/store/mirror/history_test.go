package mirror

import (
	"errors"
	"fmt"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// snapshot returns a function that sets Redis back to this moment, as a failover to a replica that lags does.
func snapshot(server *testenv.Server) (setBack func()) {
	dumps := map[string]string{}
	for _, key := range server.List("KEYS", "*") {
		dumps[key] = server.Do("DUMP", key)
	}
	return func() {
		server.Do("FLUSHALL")
		for key, dump := range dumps {
			server.Do("RESTORE", key, "0", dump)
		}
	}
}

func keyOf(server *testenv.Server, suffix string) string { return server.List("KEYS", "*:"+suffix)[0] }

func TestAFailoverThatLosesWrites(t *testing.T) {
	t.Parallel()
	for writesSince := range 4 { // the numbers of the two lost writes are unused, reused or passed
		t.Run(fmt.Sprint(writesSince), func(t *testing.T) {
			server := testenv.Redis(t)
			other := open(t, server.URL)
			fill(t, other, 0, 10)
			reader, writer := loaded(t, open(t, server.URL), Options{}), loaded(t, open(t, server.URL), Options{})
			setBack := snapshot(server)
			apply(t, writer, score("lost", 1))
			apply(t, writer, score("lost", 2))
			wantFresh(t, reader, fromMemory)

			setBack()
			for i := range writesSince {
				apply(t, other, score("kept", i))
			}
			wantFresh(t, reader, fromStore)
			outcome, err := writer.Write(t.Context(), here, store.Batch{
				Changes: []store.Change{{score("new", 5)}}, Then: []store.Query{{Table: scores, Key: "lost"}},
			})
			if must(t, err); !outcome.Applied[0] || outcome.Results[0].Row.State != store.Absent {
				t.Errorf("a write after the failover gave %+v", outcome)
			}

			must(t, reader.load(t.Context(), here, scores))
			wantFresh(t, reader, fromMemory)
		})
	}
}

func TestALogThatIsLost(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(*testing.T, *testenv.Server, store.Feed){
		"deleted": func(_ *testing.T, server *testenv.Server, _ store.Feed) { server.Do("DEL", keyOf(server, "log")) },
		"lapsed":  func(_ *testing.T, server *testenv.Server, _ store.Feed) { server.Do("DEL", keyOf(server, "lease")) },
		"trimmed": func(t *testing.T, _ *testenv.Server, other store.Feed) {
			_, err := other.Watch(t.Context(), here, 1)
			must(t, err)
		},
		"begun again": func(t *testing.T, server *testenv.Server, other store.Feed) {
			server.Do("DEL", keyOf(server, "log"))
			_, err := other.Watch(t.Context(), here, 0)
			must(t, err)
		},
		"a write failed half-way": func(t *testing.T, server *testenv.Server, other store.Feed) {
			server.Do("SET", keyOf(server, "order:scores")+"2", "of the wrong type")
			if _, err := store.Apply(t.Context(), other, here, score("half", 1), store.Put(store.Table{Name: "scores2"}, "a", "")); err == nil {
				t.Fatal("the write did not fail")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			server := testenv.Redis(t)
			other := open(t, server.URL)
			fill(t, other, 0, 10)
			m := loaded(t, open(t, server.URL), Options{})
			apply(t, other, score("before", 1))
			lose(t, server, other)
			apply(t, other, score("after", 2))
			wantFresh(t, m, fromStore)
			if used := m.Stats().Bytes; used != 0 {
				t.Errorf("%d bytes are still in use", used)
			}
		})
	}
}

func TestFarBehind(t *testing.T) {
	t.Parallel()
	url := testenv.Redis(t).URL
	other := open(t, url)
	fill(t, other, 0, 10)
	m := loaded(t, open(t, url), Options{})
	for i := range 2 * rememberedStamps {
		apply(t, other, score(fmt.Sprint("m", i%20), i))
	}
	apply(t, m, score("mine", 1))
	wantFresh(t, m, fromMemory)
}

func TestAWriteSeesTheStateThatItLeft(t *testing.T) {
	t.Parallel()
	url := testenv.Redis(t).URL
	other, feed := open(t, url), &pausing{Feed: open(t, url)}
	fill(t, other, 1, 10)
	m := loaded(t, feed, Options{})
	apply(t, other, score("earlier", 0))
	feed.afterWrite = func() {
		apply(t, other, score("later", 0))
		wantFresh(t, m, fromMemory)
	}
	outcome, err := m.Write(t.Context(), here, store.Batch{
		Changes: []store.Change{{score("mine", 99)}}, Then: []store.Query{{Table: scores, Key: "mine", Want: store.WantIndex}},
	})
	if must(t, err); outcome.Results[0].Index != 10 {
		t.Errorf("the write's row has index %d, want 10", outcome.Results[0].Index)
	}
}

func TestAWriteSharesItsQueriesWithTheStore(t *testing.T) {
	t.Parallel()
	url := testenv.Redis(t).URL
	other, feed := open(t, url), &pausing{Feed: open(t, url)}
	fill(t, other, 1, 10)
	m := loaded(t, feed, Options{})
	cold := scores
	cold.Name = "cold"
	putBoth := func(member string, points int) store.Change {
		inCold := score(member, points)
		inCold.Table = cold
		return store.Change{score(member, points), inCold}
	}
	feed.afterWrite = func() { apply(t, other, putBoth("later", 0)...) }
	place := func(t store.Table) store.Query { return store.Query{Table: t, Key: "mine", Want: store.WantTotal} }
	outcome, err := m.Write(t.Context(), here, store.Batch{
		Changes: []store.Change{putBoth("mine", 99)}, Then: []store.Query{place(scores), place(cold), place(cold), place(scores)},
	})
	must(t, err)
	var totals []int
	for _, result := range outcome.Results {
		totals = append(totals, result.Total)
	}
	if fmt.Sprint(totals) != "[10 1 1 10]" || feed.afterWrite != nil {
		t.Errorf("the totals are %v; the write went through the mirror: %t", totals, feed.afterWrite == nil)
	}
}

func TestLoadingBesideWrites(t *testing.T) {
	t.Parallel()
	const members = 3000 // several pages
	url := testenv.Redis(t).URL
	other, feed := open(t, url), &pausing{Feed: open(t, url)}
	fill(t, other, 0, members)
	m := mirrorOf(t, feed, Options{})
	changeAll := func() {
		wantFresh(t, m, fromStore)
		var edits []store.Edit
		for i := 0; i < members; i += 2 {
			edits = append(edits, score(fmt.Sprint("m", i), members-i), store.Delete(scores, fmt.Sprint("m", i+1)))
		}
		apply(t, other, edits...)
	}
	feed.afterScan = func() {
		feed.afterScan = func() { // this page holds rows that the log then brings too
			must(t, m.replicaOf(here).catchUp(t.Context()))
			fill(t, other, members/2, 2*members)
		}
		changeAll()
	}
	must(t, m.load(t.Context(), here, scores))
	wantFresh(t, m, fromMemory)
}

func TestLoadingWhatIsThenLost(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	other, feed := open(t, server.URL), &pausing{Feed: open(t, server.URL)}
	fill(t, other, 0, 10)
	m := mirrorOf(t, feed, Options{})
	_, err := m.follow(t.Context(), here)
	must(t, err)

	feed.afterScan = snapshot(server)
	apply(t, other, score("lost", 1))
	if err := m.load(t.Context(), here, scores); !errors.Is(err, errDiverged) {
		t.Errorf("a load that met a lost write gave %v", err)
	}

	apply(t, other, store.Put(store.Table{Name: "other"}, "keeps", "the partition"))
	feed.afterScan = func() {
		_, err := other.Write(t.Context(), here, store.Batch{Drops: []store.Table{scores}})
		must(t, err)
	}
	if err := m.load(t.Context(), here, scores); !errors.Is(err, errDropped) {
		t.Errorf("a load of a table that was dropped gave %v", err)
	}
	wantFresh(t, m, fromStore)
}
