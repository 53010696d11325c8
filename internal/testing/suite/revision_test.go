package suite

import (
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

// keeper holds on to a page for as long as its revision stays the same.
type keeper struct {
	board    board
	query    laurel.PageQuery
	page     laurel.Page
	revision uint64
}

// refresh checks that the page is not stale, and reports whether it was kept.
func (k *keeper) refresh() (wasKept bool) {
	t := k.board.t
	t.Helper()
	page, revision, err := k.board.EntriesIfChanged(t.Context(), k.query, k.revision)
	succeed(t, err)
	if wasKept = revision != 0 && revision == k.revision; wasKept {
		equal(t, page, laurel.Page{})
	} else {
		k.page, k.revision = page, revision
	}
	equal(t, k.page, must(k.board.Entries(t.Context(), k.query))(t))
	return wasKept
}

func TestAPageIsKeptUntilItsRankingChanges(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().create("b", `{"segments": ["city"]}`)
	b.send(`{"member": "ana", "score": 10, "segments": {"city": "x"}}`)
	top := keeper{board: b, query: laurel.PageQuery{View: laurel.View{Segment: "city:x"}}}
	equal(t, top.refresh(), false)
	b.send(`{"member": "ana", "score": 5, "segments": {"city": "x"}}`, `{"member": "bo", "score": 20}`)
	equal(t, top.refresh(), true)
	b.send(`{"member": "ana", "score": 15, "segments": {"city": "x"}}`)
	equal(t, top.refresh(), false)
}

func TestAKeptPageIsNeverStale(t *testing.T) {
	const rules = `{"operator": "sum", "periods": ["day", "last:3d"], "close_after": "0s", "segments": ["city"]`
	onBothStores(t, func(t *testing.T, s *site) {
		writer, reader := s.server(), s.server()
		b, decaying := writer.create("b", rules+`}`), writer.create("decaying", `{"operator": "decay", "half_life": "1h"}`)
		b.send(`{"member": "ana", "score": 30, "segments": {"city": "x"}}`, `{"member": "bo", "score": 20}`, `{"member": "cy", "score": 10}`)
		decaying.add("ana", 8)

		keepers := []*keeper{{board: reader.board("decaying")}}
		for _, query := range []laurel.PageQuery{
			{Limit: 1}, {Limit: 1, GTE: laurel.Int(15)}, {Limit: 1, Offset: 1}, {FromBottom: true},
			{View: laurel.View{Period: "2026-03-27"}}, {View: laurel.View{Period: "last:3d"}}, {View: laurel.View{Period: "day-9"}},
			{View: laurel.View{Profiles: true}}, {View: laurel.View{Segment: "city:x", Likes: true}},
		} {
			keepers = append(keepers, &keeper{board: reader.board("b"), query: query})
		}
		for _, change := range []func(){
			func() {},
			func() { b.add("cy", 6) },
			func() { b.add("di", 1) },
			func() { b.send(`{"member": "ana", "score": 0, "data": {"v": 1}}`) },
			func() { must(b.Like(t.Context(), "ana", "bo", ""))(t) },
			func() { succeed(t, writer.Member("ana").SetProfile(t.Context(), laurel.Profile{Name: "Ana"})) },
			func() { b.put(rules + `, "tiers": [{"name": "gold", "rank": 1}]}`) },
			func() { s.advance(time.Hour) },
			func() { s.advance(day) },
			func() { must(b.Remove(t.Context(), "ana", laurel.Scope{}))(t) },
		} {
			change()
			for _, k := range keepers {
				k.refresh()
			}
		}
	})
}
