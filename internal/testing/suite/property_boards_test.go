package suite

import (
	"slices"

	"github.com/laurelrank/laurel"
)

// bans are the two lists, each in byte order, that together keep members out of the model's rankings.
type bans struct{ here, everywhere []string }

func toggled(list []string, member string) []string {
	i, found := slices.BinarySearch(list, member)
	if found {
		return slices.Delete(list, i, i+1)
	}
	return slices.Insert(list, i, member)
}

func (r *trial) ban() { r.switchBan(oneOf(r.T, "member", cast[:3]...)) }

// switchBan sets or lifts one of a member's two bans.
func (r *trial) switchBan(member string) {
	if oneIn(r.T, "everywhere", 2) {
		r.toggleGlobalBan(member)
	} else {
		r.toggleOwnBan(member)
	}
	r.Logf("bans are now %q", r.bans)
	r.banned[member] = slices.Contains(r.bans.here, member) || slices.Contains(r.bans.everywhere, member)
	r.trimAll()
	equal(r, walk(r, 2, func(p laurel.Paging) (laurel.List[string], error) { return r.board.Bans(r.ctx, p) }), r.bans.here)
	equal(r, walk(r, 2, func(p laurel.Paging) (laurel.List[string], error) { return r.db.Bans(r.ctx, p) }), r.bans.everywhere)
}

func (r *trial) toggleOwnBan(member string) {
	call := r.board.Ban
	if slices.Contains(r.bans.here, member) {
		call = r.board.Unban
	}
	succeed(r, call(r.ctx, member))
	r.bans.here = toggled(r.bans.here, member)
}

func (r *trial) toggleGlobalBan(member string) {
	handle := r.db.Member(member)
	r.Cleanup(func() { succeed(r, handle.Unban(r.ctx)) }) // or the next trial's board would inherit it
	call := handle.Ban
	if slices.Contains(r.bans.everywhere, member) {
		call = handle.Unban
	}
	succeed(r, call(r.ctx))
	r.bans.everywhere = toggled(r.bans.everywhere, member)
}

// checkRankings holds a member's rankings to the model's rows, and their ranks to the single reads.
func (r *trial) checkRankings(v laurel.View) {
	member := r.member()
	var segments []string
	for ranking, rows := range r.rankings {
		if _, isEntered := rows[member]; isEntered && ranking.period == v.Period {
			segments = append(segments, ranking.segment)
		}
	}
	slices.Sort(segments)

	var want []laurel.SegmentEntry
	for _, segment := range segments {
		in := laurel.View{Period: v.Period, Segment: segment, Likes: v.Likes, LikedBy: v.LikedBy}
		entry := r.entries(in, []placed{{row: r.rankings[rankingOf(in)][member]}})[0]
		if !r.banned[member] {
			entry = must(r.board.Entry(r.ctx, member, in))(r).Entry
		}
		want = append(want, laurel.SegmentEntry{Segment: segment, Entry: entry, Total: len(r.listed(rankingOf(in)))})
	}
	got := walk(r, 1+pick(r.T, "limit", 3), func(p laurel.Paging) (laurel.List[laurel.SegmentEntry], error) {
		page, err := r.board.Rankings(r.ctx, member, laurel.RankingsQuery{Paging: p, Period: v.Period, Likes: v.Likes, LikedBy: v.LikedBy})
		equal(r, page.Banned, r.banned[member])
		return laurel.List[laurel.SegmentEntry]{Items: page.Rankings, NextCursor: page.NextCursor}, err
	})
	equal(r, got, want)
}

func (r *trial) checkMemberEntries(v laurel.View) {
	member, whole := r.member(), laurel.View{Period: v.Period, Likes: v.Likes, LikedBy: v.LikedBy}
	var want []laurel.BoardStanding
	if rankIn(r.listed(rankingOf(whole)), member) > 0 {
		standing := must(r.board.Entry(r.ctx, member, whole))(r)
		want = append(want, laurel.BoardStanding{Board: "b", Period: r.period(v.Period), Standing: standing})
	}
	query := laurel.MemberEntriesQuery{Period: v.Period, Likes: v.Likes, LikedBy: v.LikedBy}
	equal(r, must(r.db.Member(member).Entries(r.ctx, query))(r).Items, want)
}
