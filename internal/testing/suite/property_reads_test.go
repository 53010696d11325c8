package suite

import (
	"slices"

	"github.com/laurelrank/laurel"
)

func (r *trial) checkSomething() {
	v := r.drawCompare(r.drawView())
	r.Logf("read %+v", v)
	oneOf(r.T, "read",
		r.checkSomePages, r.checkSomePages, r.checkEntry, r.checkAround, r.checkLookup, r.checkFriends, r.checkRankOf,
		r.checkStats, r.checkSegments, r.checkPeriodsAndHistory, r.checkLikes, r.checkRankings, r.checkMemberEntries,
	)(v)
	r.checkCompetition(v)
	r.checkLeague(v)
}

// drawView names its period by id, and is mostly of a ranking that somebody has entered.
func (r *trial) drawView() laurel.View {
	chosen := oneOf(r.T, "ranking", append(r.keptRankings(), ranking{r.periodAt(r.rules.Periods[0], r.now).ID, ""})...)
	return laurel.View{Period: chosen.period, Segment: chosen.segment, Likes: oneIn(r.T, "likes", 2), LikedBy: oneOf(r.T, "liked by", "", "a", "B")}
}

func rankingOf(v laurel.View) ranking { return ranking{v.Period, v.Segment} }

func window[T any](list []T, offset, count int) []T {
	return list[min(offset, len(list)):min(offset+count, len(list))]
}

func (r *trial) pageOf(v laurel.View, list []placed, total int) laurel.Page {
	return laurel.Page{Board: "b", Period: r.period(v.Period), Segment: v.Segment, By: v.By, Total: total, Entries: r.entries(v, list)}
}

// walk follows a list's cursors to its end. Every page but the last must be full, and the last not needlessly empty.
func walk[T any](t reporter, limit int, list func(laurel.Paging) (laurel.List[T], error)) (items []T) {
	t.Helper()
	for paging := (laurel.Paging{Limit: limit}); ; {
		page := must(list(paging))(t)
		if size := len(page.Items); size > limit || page.NextCursor != "" && size < limit || paging.Cursor != "" && size == 0 {
			t.Fatalf("a page of %d items, with limit %d and next cursor %q", size, limit, page.NextCursor)
		}
		if items, paging.Cursor = append(items, page.Items...), page.NextCursor; paging.Cursor == "" {
			return items
		}
	}
}

func (r *trial) checkSomePages(v laurel.View) {
	size := len(r.listed(rankingOf(v)))
	q := laurel.PageQuery{
		Limit: 1 + size/5 + pick(r.T, "limit", 3), Offset: oneOf(r.T, "offset", 0, pick(r.T, "any offset", size+2)),
		FromBottom: oneIn(r.T, "from bottom", 2), Tier: r.drawTierName(),
	}
	for _, bound := range []*laurel.Number{&q.GTE, &q.GT, &q.LTE, &q.LT} {
		if oneIn(r.T, "bounded", 4) {
			*bound = r.number(0, int64(pick(r.T, "bound", 9)-3))
		}
	}
	r.checkPages(v, q)
}

// checkPages reads a page, and all that its cursor leads to.
func (r *trial) checkPages(v laurel.View, q laurel.PageQuery) {
	q.View = v
	r.Logf("pages %+v", q)
	var none laurel.Number
	everyone := r.listed(rankingOf(v))
	total, isBounded := len(everyone), q.GTE != none || q.GT != none || q.LTE != none || q.LT != none
	list := slices.DeleteFunc(slices.Clone(everyone), func(p placed) bool {
		s := r.number(0, p.columns[0]).Float64()
		return isBounded && r.partsOf(p.row) < r.partsOf(everyone[0].row) || q.GTE != none && s < q.GTE.Float64() || q.GT != none && s <= q.GT.Float64() ||
			q.LTE != none && s > q.LTE.Float64() || q.LT != none && s >= q.LT.Float64() ||
			q.Tier != "" && r.tierIn(everyone, p.member) != q.Tier
	})
	if q.FromBottom {
		slices.Reverse(list)
	}
	for offset, more := q.Offset, true; more; offset += q.Limit {
		got, want := must(r.board.Entries(r.ctx, q))(r), r.pageOf(v, window(list, offset, q.Limit), total)
		if isBounded || q.Tier != "" {
			want.Matched = new(len(list))
		}
		more = offset+q.Limit < len(list)
		equal(r, got.NextCursor != "", more)
		q.Offset, q.Cursor, got.NextCursor = 0, got.NextCursor, ""
		equal(r, got, want)
	}
}

// someone is now and then a member who is not in the list.
func (r *trial) someone(list []placed) string {
	if i := pick(r.T, "whom", len(list)+1); i < len(list) {
		return list[i].member
	}
	return r.member()
}

func (r *trial) checkEntry(v laurel.View) {
	list := r.listed(rankingOf(v))
	member := r.someone(list)
	got, err := r.board.Entry(r.ctx, member, v)
	i := indexOf(list, member)
	if i < 0 {
		refused(r, err, laurel.ErrEntryNotFound)
		return
	}
	want := laurel.Standing{Entry: r.entries(v, list[i:i+1])[0], Total: len(list)}
	if r.rules.Capacity == 0 {
		rank := list[i].competition
		if r.rules.Ranks == laurel.RanksOrdinal {
			rank = i + 1
		}
		want.TopPercent = float64(100*rank) / float64(len(list))
	}
	equal(r, must(got, err)(r), want)
}

func (r *trial) checkAround(v laurel.View) {
	list := r.listed(rankingOf(v))
	member, q := r.someone(list), laurel.AroundQuery{View: v, Radius: pick(r.T, "radius", 4), Fill: oneIn(r.T, "fill", 2)}
	got, err := r.board.Around(r.ctx, member, q)
	i := indexOf(list, member)
	if i < 0 {
		refused(r, err, laurel.ErrEntryNotFound)
		return
	}
	from, to := i-q.Radius, i+q.Radius+1
	if q.Fill {
		from, to = from-max(0, to-len(list)), to+max(0, -from)
	}
	equal(r, must(got, err)(r), r.pageOf(v, list[max(0, from):min(to, len(list))], len(list)))
}

func (r *trial) drawMembers(v laurel.View) (members []string) {
	list := r.listed(rankingOf(v))
	for range pick(r.T, "members", 8) {
		members = append(members, r.someone(list))
	}
	return members
}

func (r *trial) pageAmong(v laurel.View, members []string) laurel.Page {
	found := r.among(rankingOf(v), func(member string) bool { return slices.Contains(members, member) })
	page, everyone := r.pageOf(v, found, len(found)), r.listed(rankingOf(v))
	for i, e := range page.Entries {
		page.Entries[i].OverallRank = rankIn(everyone, e.Member)
	}
	return page
}

func (r *trial) checkLookup(v laurel.View) {
	members, everyone := r.drawMembers(v), r.listed(rankingOf(v))
	want := r.pageAmong(v, members)
	want.Missing = []string{}
	for _, member := range members {
		if indexOf(everyone, member) < 0 && !slices.Contains(want.Missing, member) {
			want.Missing = append(want.Missing, member)
		}
	}
	equal(r, must(r.board.Lookup(r.ctx, members, v))(r), want)
}

func (r *trial) checkFriends(v laurel.View) {
	member, friends, limit := r.member(), r.drawMembers(v), 1+pick(r.T, "limit", 5)
	must(r.db.Member(member).SetFriends(r.ctx, friends))(r)
	want := r.pageAmong(v, append(friends, member))
	for _, e := range want.Entries {
		if e.Member == member {
			want.Me = &e
		}
	}
	for _, friend := range slices.Compact(slices.Sorted(slices.Values(friends))) {
		if friend != member && rankIn(r.listed(rankingOf(v)), friend) == 0 {
			want.Missing = append(want.Missing, friend)
		}
	}
	want.Entries, want.Missing = window(want.Entries, 0, limit), window(want.Missing, 0, limit)
	equal(r, must(r.board.Friends(r.ctx, member, laurel.FriendsQuery{View: v, Limit: limit}))(r), want)
}

func (r *trial) checkRankOf(v laurel.View) {
	list, asked := r.withMostParts(r.listed(rankingOf(v))), int64(pick(r.T, "score", 9)-3)
	want := laurel.ScoreRank{Rank: 1, Total: len(list)}
	for i, p := range list {
		repeat := r.rules.Ranks == laurel.RanksDense && i > 0 && p.columns == list[i-1].columns
		if better(r.rules.Order, p.columns[0], asked) < 0 && !repeat {
			want.Rank++
		}
	}
	equal(r, must(r.board.RankOf(r.ctx, r.number(0, asked), v))(r), want)
}

// checkStats leaves the choice of edges to the board, and checks what lies between them.
func (r *trial) checkStats(v laurel.View) {
	entries, buckets := r.entries(v, r.withMostParts(r.listed(rankingOf(v)))), 1+pick(r.T, "buckets", 6)
	got, n := must(r.board.Stats(r.ctx, buckets, v))(r), len(entries)
	if n == 0 {
		equal(r, got, laurel.Stats{})
		return
	}
	want := laurel.Stats{Total: n, Best: entries[0].Score, Worst: entries[n-1].Score, Median: entries[(n+1)/2-1].Score}
	from, counted := got.Histogram[0].From, 0
	for i, bucket := range window(got.Histogram, 0, buckets) {
		count := 0
		for _, e := range entries {
			s := e.Score.Float64()
			if s >= from.Float64() && s < bucket.To.Float64() || i == len(got.Histogram)-1 && e.Score == bucket.To {
				count++
			}
		}
		want.Histogram = append(want.Histogram, laurel.Bucket{From: from, To: bucket.To, Count: count})
		from, counted = bucket.To, counted+count
	}
	equal(r, got, want)
	equal(r, counted, n)
}

func (r *trial) checkSegments(v laurel.View) {
	var want []laurel.SegmentTotal
	for _, k := range r.keptRankings() {
		if total := len(r.listed(k)); k.period == v.Period && k.segment != "" && total > 0 {
			want = append(want, laurel.SegmentTotal{Segment: k.segment, Total: total})
		}
	}
	equal(r, walk(r, 1+pick(r.T, "limit", 3), func(p laurel.Paging) (laurel.List[laurel.SegmentTotal], error) {
		return r.board.Segments(r.ctx, v.Period, p)
	}), want)
}

func (r *trial) checkPeriodsAndHistory(v laurel.View) {
	kind, member, limit := oneOf(r.T, "kind", r.rules.Periods...), r.member(), 1+pick(r.T, "limit", 3)
	var periods []laurel.Period
	var history []laurel.PastEntry
	for _, k := range slices.Backward(r.keptRankings()) {
		list := r.listed(k)
		if k.segment != v.Segment || !r.isKind(k.period, kind) || len(list) == 0 {
			continue
		}
		periods = append(periods, r.period(k.period))
		if i := indexOf(list, member); i >= 0 {
			entry := r.entries(laurel.View{Period: k.period, Segment: k.segment, Likes: v.Likes}, list[i:i+1])[0]
			history = append(history, laurel.PastEntry{Period: r.period(k.period), Entry: entry})
		}
	}
	equal(r, walk(r, limit, func(p laurel.Paging) (laurel.List[laurel.Period], error) {
		return r.board.Periods(r.ctx, kind, v.Segment, p)
	}), periods)
	equal(r, walk(r, limit, func(p laurel.Paging) (laurel.List[laurel.PastEntry], error) {
		return r.board.History(r.ctx, member, laurel.HistoryQuery{Paging: p, Kind: kind, Segment: v.Segment, Likes: v.Likes})
	}), history)
}

func (r *trial) checkLikes(v laurel.View) {
	list := r.listed(ranking{period: v.Period})
	member := r.someone(list)
	if indexOf(list, member) < 0 {
		refused(r, errOf(r.board.Likes(r.ctx, member, v.Period, laurel.Paging{})), laurel.ErrEntryNotFound)
		return
	}
	want := r.likers(v.Period, member)
	equal(r, walk(r, 1, func(p laurel.Paging) (laurel.List[string], error) {
		page := must(r.board.Likes(r.ctx, member, v.Period, p))(r)
		equal(r, page.Likes, len(want))
		return laurel.List[string]{Items: page.Members, NextCursor: page.NextCursor}, nil
	}), want)
}
