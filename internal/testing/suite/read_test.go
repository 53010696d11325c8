package suite

import (
	"slices"
	"testing"

	"github.com/laurelrank/laurel"
)

func TestBadQueriesAreRefusedByName(t *testing.T) {
	t.Parallel()
	db, ctx := embeddedSite(t).server(), t.Context()
	b, other := db.create("b", `{"segments": ["city"], "periods": ["day", "week"]}`), db.create("other", `{"periods": ["day"]}`)
	b.add("ana", 1)
	b.add("bo", 2)
	cursor := must(b.Entries(ctx, laurel.PageQuery{Limit: 1}))(t).NextCursor
	entries := func(q laurel.PageQuery) error { return errOf(b.Entries(ctx, q)) }
	type query = laurel.PageQuery
	var whole laurel.View

	for _, test := range []struct {
		names string
		err   error
	}{
		{"limit", entries(query{Limit: 1001})},
		{"limit", entries(query{Limit: -1})},
		{"offset", entries(query{Offset: -1})},
		{"offset", entries(query{Offset: 1, Cursor: cursor})},
		{"gte", entries(query{GTE: laurel.Text("high")})},
		{"cursor", entries(query{Cursor: "nonsense"})},
		{"cursor", entries(query{Cursor: cursor[:len(cursor)-2]})},
		{"cursor", entries(query{Cursor: cursor, FromBottom: true})},
		{"cursor", entries(query{Cursor: cursor, View: laurel.View{Segment: "city:x"}})},
		{"cursor", entries(query{Cursor: cursor, View: laurel.View{Period: "2026-03-26"}})},
		{"cursor", entries(query{Cursor: cursor, View: laurel.View{Period: "week"}})},
		{"cursor", errOf(other.Entries(ctx, query{Cursor: cursor}))},
		{"cursor", errOf(b.Bans(ctx, laurel.Paging{Cursor: cursor}))},
		{"month", entries(query{View: laurel.View{Period: "month"}})},
		{"all", entries(query{View: laurel.View{Period: "all"}})},
		{"2026-W54", entries(query{View: laurel.View{Period: "2026-W54"}})},
		{"day+1", entries(query{View: laurel.View{Period: "day+1"}})},
		{"town", entries(query{View: laurel.View{Segment: "town:x"}})},
		{"name:value", entries(query{View: laurel.View{Segment: "city"}})},
		{"member", errOf(b.Entry(ctx, "", whole))},
		{"radius", errOf(b.Around(ctx, "ana", laurel.AroundQuery{Radius: 101}))},
		{"1000", errOf(b.Lookup(ctx, numbered("m", 1001), whole))},
		{"members", errOf(b.Lookup(ctx, []string{"ana", ""}, whole))},
		{"limit", errOf(b.Friends(ctx, "ana", laurel.FriendsQuery{Limit: 1001}))},
		{"score", errOf(b.RankOf(ctx, laurel.Number{}, whole))},
		{"buckets", errOf(b.Stats(ctx, 1001, whole))},
		{"kind", errOf(b.Periods(ctx, laurel.PeriodYear, "", laurel.Paging{}))},
		{"kind", errOf(b.History(ctx, "ana", laurel.HistoryQuery{Kind: "fortnight"}))},
		{"count", errOf(b.Pop(ctx, laurel.PopQuery{Count: 1001}))},
		{"town", errOf(b.Remove(ctx, "ana", laurel.Scope{Segment: "town:x"}))},
		{"liker", errOf(b.Like(ctx, "ana", "", ""))},
		{"member", b.Ban(ctx, "")},
	} {
		t.Run(test.names, func(t *testing.T) { refused(t, test.err, laurel.ErrInvalid, test.names) })
	}
	b.shows("", "1 bo 2, 2 ana 1")
}

func TestDefaultSizes(t *testing.T) {
	t.Parallel()
	db, ctx := embeddedSite(t).server(), t.Context()
	b := db.create("b", `{"periods": ["day"], "segments": ["city"]}`)
	var scores []laurel.Submission
	for i, id := range numbered("m", 210) {
		today, earlier := score(id, i%40), score("ana", i)
		today.Segments, earlier.At = laurel.Segments{"city": {id}}, friday.AddDate(0, 0, -1-i)
		scores = append(scores, today, earlier)
	}
	must(b.SubmitBatch(ctx, scores))(t)
	must(db.Member("ana").SetFriends(ctx, numbered("m", 210)))(t)

	equal(t, len(must(b.Entries(ctx, laurel.PageQuery{}))(t).Entries), 10)
	equal(t, len(must(b.Friends(ctx, "ana", laurel.FriendsQuery{}))(t).Entries), 200)
	equal(t, len(must(b.History(ctx, "ana", laurel.HistoryQuery{}))(t).Items), 30)
	equal(t, len(must(b.Periods(ctx, "", "", laurel.Paging{}))(t).Items), 100)
	equal(t, len(must(b.Segments(ctx, "", laurel.Paging{}))(t).Items), 100)
	equal(t, len(must(b.Stats(ctx, 0, laurel.View{}))(t).Histogram), 20)
	equal(t, len(must(b.Pop(ctx, laurel.PopQuery{}))(t).Entries), 1)

	// Today's segments alone are more than one read of the directory.
	equal(t, len(must(b.Periods(ctx, "", "", laurel.Paging{Limit: 1000}))(t).Items), 211)
}

func TestACursorNeitherRepeatsNorSkipsWhileOthersMove(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b, stayers := s.server().create("b", `{"operator": "latest", "ties": "member", "shards": 3}`), numbered("m", 12)
		for _, member := range stayers {
			b.add(member, 5)
		}
		pages := 0
		seen := walk(t, 3, func(p laurel.Paging) (laurel.List[string], error) {
			page := must(b.Entries(t.Context(), laurel.PageQuery{Limit: p.Limit, Cursor: p.Cursor}))(t)
			list := laurel.List[string]{NextCursor: page.NextCursor}
			for _, e := range page.Entries {
				list.Items = append(list.Items, e.Member)
			}
			pages++
			b.add(cast[pages], 9)
			must(b.Remove(t.Context(), list.Items[len(list.Items)-1], laurel.Scope{}))(t)
			return list, nil
		})
		equal(t, seen, stayers)
	})
}

func TestStatsSpanTheWholeOfInt64(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().create("b", `{}`)
	b.send(`{"member": "a", "score": 9223372036854775807}`, `{"member": "b", "score": -9223372036854775808}`, `{"member": "c", "score": 5}`)
	stats := must(b.Stats(t.Context(), 2, laurel.View{}))(t)
	equal(t, []int{stats.Histogram[0].Count, stats.Histogram[1].Count}, []int{1, 2})
	equal(t, stats.Median, laurel.Int(5))
	for _, q := range []laurel.PageQuery{{GT: stats.Best}, {LT: stats.Worst}} {
		equal(t, *must(b.Entries(t.Context(), q))(t).Matched, 0)
	}
	all := must(b.Entries(t.Context(), laurel.PageQuery{GTE: stats.Worst, LTE: stats.Best}))(t)
	equal(t, slices.IndexFunc(all.Entries, func(e laurel.Entry) bool { return e.Member == "b" }), 2)
}
