package suite

import (
	"context"
	"errors"
	"flag"
	"maps"
	"math/bits"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/laurelrank/laurel"
)

// The command line wins over these: -rapid.seed=0 -rapid.checks=5000 searches anew, and for longer.
func init() {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "30", "rapid.nofailfile": "true", "rapid.shrinktime": "5s"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

// cast has ids that are prefixes of one another, and whose byte order is not the alphabet's.
var cast = []string{"a", "ab", "B", "é", "서울", "a b/c", "{x}", "~"}

func TestBoardsAgreeWithASortedSlice(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		rapid.Check(t, func(rt *rapid.T) {
			rules := withCompetition(rt, drawRules(rt))
			if oneIn(rt, "leagues", 8) {
				addLeagues(rt, &rules)
			}
			r := startTrial(t, rt, s, rules)
			defer func() { succeed(t, r.board.Delete(t.Context())) }()
			for range 20 + pick(r.T, "steps", 40) {
				r.step()
			}
			for _, ranking := range r.keptRankings() {
				r.checkPages(laurel.View{Period: ranking.period, Segment: ranking.segment, Likes: true}, laurel.PageQuery{Limit: 1000})
			}
		})
	})
}

// pick is about even over 0 to n-1, where rapid's own integers favour the small. It still shrinks towards 0.
func pick(t *rapid.T, label string, n int) int {
	width, drawn := bits.Len(uint(n))+2, 0
	for _, bit := range rapid.SliceOfN(rapid.Bool(), width, width).Draw(t, label) {
		if drawn *= 2; bit {
			drawn++
		}
	}
	return drawn * n >> width
}

func oneOf[T any](t *rapid.T, label string, choices ...T) T {
	return choices[pick(t, label, len(choices))]
}

func oneIn(t *rapid.T, label string, n int) bool { return pick(t, label, n) == n-1 }

func drawRules(t *rapid.T) laurel.Rules {
	column := func(name string) laurel.Tiebreak {
		return laurel.Tiebreak{
			Name: name, Order: oneOf(t, "order", laurel.OrderDesc, laurel.OrderAsc),
			Type: oneOf(t, "type", laurel.TypeInteger, laurel.TypeDecimal, laurel.TypeFloat),
		}
	}
	first := column("")
	rules := laurel.Rules{
		Order: first.Order, Type: first.Type, Segments: []string{"city", "city-part"},
		Tiebreaks: []laurel.Tiebreak{column("x"), column("y")}[:oneOf(t, "tiebreaks", 0, 0, 1, 2)],
		Operator:  oneOf(t, "operator", laurel.OperatorBest, laurel.OperatorLatest, laurel.OperatorFirst, laurel.OperatorSum),
		Ties:      oneOf(t, "ties", laurel.TiesEarliest, laurel.TiesMember, laurel.TiesMemberDesc),
		Ranks:     oneOf(t, "ranks", laurel.RanksOrdinal, laurel.RanksCompetition, laurel.RanksDense),
		Periods:   oneOf(t, "periods", nil, []laurel.PeriodKind{"day", "week"}, []laurel.PeriodKind{"day", "all"}, []laurel.PeriodKind{"month", "day"}),
		Timezone:  oneOf(t, "timezone", "UTC", "Europe/Berlin", "Asia/Seoul"),

		RetryWindow: laurel.Duration(oneOf(t, "retry window", day, time.Hour, 9*day)),
	}
	switch pick(t, "size", 3) {
	case 1:
		rules.Capacity = oneOf(t, "capacity", 1, 3, 5, 40)
	case 2:
		if rules.Ranks != laurel.RanksDense {
			rules.Shards = oneOf(t, "shards", 2, 3, 5)
		}
	}
	if len(rules.Periods) > 0 {
		rules.Rollup = rules.Periods[0] == laurel.PeriodDay && rules.Capacity == 0 && rules.Operator != laurel.OperatorSum && oneIn(t, "rollup", 2)
		rules.Keep = oneOf(t, "keep", nil, nil, map[laurel.PeriodKind]int{"day": 1})
		rules.CloseAfter = oneOf(t, "close after", nil, nil, new(laurel.Duration(6*time.Hour)))
	}
	drawMovement(t, &rules)
	drawLog(t, &rules)
	rules.RateLimit = oneOf(t, "rate limit", nil, nil, nil, &laurel.RateLimit{Count: 3, Per: laurel.Duration(5 * time.Second)})
	rules.MaxScore = oneOf(t, "max score", laurel.Number{}, laurel.Number{}, laurel.Int(3))
	return rules
}

// trial takes a board and its model through the same steps.
type trial struct {
	*model
	*rapid.T
	ctx   context.Context
	site  *site
	db    *rigged
	board laurel.Board
	bans  bans

	leftOut int // how many of the cast take no part
}

// startTrial makes board "b", which the caller must delete.
func startTrial(t *testing.T, rt *rapid.T, s *site, rules laurel.Rules) *trial {
	s.setClock(friday)
	db := must(openOver(t.Context(), s.store, s.store, s.options()))(rt)
	info, _, err := db.Board("b").Put(t.Context(), rules)
	succeed(rt, err)
	zone := must(time.LoadLocation(info.Timezone))(rt)
	return &trial{model: newModel(info.Rules, zone), T: rt, ctx: t.Context(), site: s, db: db, board: db.Board("b")}
}

func (r *trial) step() {
	r.site.advance(time.Second)
	r.now = r.site.now()
	r.turnInterval()
	r.turnLeagues()
	oneOf(r.T, "step",
		r.submitOne, r.submitOne, r.submitOne, r.submitOne, r.submitOne, r.submitOne, r.submitBatch, r.submitBatch,
		r.like, r.like, r.ban, r.removeMember, r.pop, r.passTime, oneOf(r.T, "rare step", r.submitCrowd, r.resize, r.erase),
		r.voidSome, r.voidSome, r.correctOne, r.race, r.race, oneOf(r.T, "rare undoing", r.voidSome, r.voidSome, r.clearSome, r.switchLog),
		r.rebuild,
	)()
	r.checkSomething()
}

func (r *trial) member() string { return oneOf(r.T, "member", cast[:len(cast)-r.leftOut]...) }

func (r *trial) someTime() time.Time {
	return r.now.Truncate(time.Hour).Add(-time.Duration(oneOf(r.T, "hours ago", 0, 0, 1, 2, 20, 50)) * time.Hour)
}

func (r *trial) somePeriod() string {
	return r.periodAt(oneOf(r.T, "kind", r.rules.Periods...), r.someTime()).ID
}

// offerOf gives a submission its numbers. Without a time of its own, it is the nth to arrive at this microsecond.
func (r *trial) offerOf(s laurel.Submission, columns [3]int64, nth int) offer {
	at := s.At
	if at.IsZero() {
		at = r.now.Add(time.Duration(nth) * time.Microsecond)
	}
	if r.rules.Leagues != nil {
		s.At = at // a score that has to close a day first gets a later default time
	}
	s.Score, s.Tiebreaks = r.number(0, columns[0]), map[string]laurel.Number{}
	for i, tiebreak := range r.rules.Tiebreaks {
		s.Tiebreaks[tiebreak.Name] = r.number(i+1, columns[i+1])
	}
	clear(columns[1+len(r.rules.Tiebreaks):])
	return offer{s, row{s.Member, columns, at, at, string(s.Data), 0}}
}

func (r *trial) drawOffer(timed bool, nth int) offer {
	s := laurel.Submission{
		Member: r.member(), ID: oneOf(r.T, "id", "", "", "", "1", "2"), OnlyExisting: oneIn(r.T, "only existing", 8),
		Operator: oneOf(r.T, "override", "", "", "", "", "", "", laurel.OperatorBest, laurel.OperatorLatest, laurel.OperatorFirst, laurel.OperatorSum),
		Segments: oneOf(r.T, "segments", nil, laurel.Segments{"city": {"x"}}, laurel.Segments{"city": {"y/é", "x", "x"}, "city-part": {"x"}}),
		Data:     oneOf(r.T, "data", nil, nil, []byte(`{"v":1}`), []byte(`{"v":2}`)), SkipRanks: oneIn(r.T, "skip ranks", 8),
	}
	s.Segments = r.drawSegments(s.Segments)
	if timed {
		s.At = r.someTime()
	}
	if !r.rules.Rollup && r.rules.Leagues == nil && oneIn(r.T, "correction", 10) {
		s.Period = r.somePeriod()
	}
	if s.Operator == laurel.OperatorSum || s.Operator == "" && r.rules.Operator == laurel.OperatorSum {
		s.Actor = oneOf(r.T, "actor", "", "", "", "a", "visitor")
	}
	if r.isReading(s) {
		s.Source = oneOf(r.T, "source", "", "", "watch")
	}
	return r.offerOf(s, [3]int64{int64(pick(r.T, "score", 7) - 2), int64(pick(r.T, "x", 2)), int64(-pick(r.T, "y", 2))}, nth)
}

func (r *trial) submitOne() {
	o := r.drawOffer(oneIn(r.T, "timed", 2), 0)
	o.Passed = 3 // which is not drawn, since every submission can have it checked
	r.Logf("submit %+v", o.Submission)
	want, wantErr := r.submit(o)
	got, err := r.board.Submit(r.ctx, o.Submission)
	refused(r, err, wantErr)
	r.checkRef(&got)
	equal(r, got, want)
}

func (r *trial) submitBatch() {
	timed, offers := oneIn(r.T, "timed", 2), make([]offer, 1+pick(r.T, "batch", 14))
	for i := range offers {
		offers[i] = r.drawOffer(timed, i)
	}
	r.checkBatch(offers)
}

// submitCrowd makes rankings long enough for offsets that a sharded board has to seek.
func (r *trial) submitCrowd() {
	var offers []offer
	spread := oneOf(r.T, "spread", 1, 3, 50)
	var segments laurel.Segments
	if r.rules.TotalOf != "" {
		segments = r.drawSegments(nil)
	}
	for i, member := range numbered("m", 90) {
		offers = append(offers, r.offerOf(laurel.Submission{Member: member, Segments: segments, SkipRanks: true}, [3]int64{int64(-i * 7 % spread)}, i))
	}
	r.checkBatch(offers)
	v := laurel.View{Period: r.periodAt(r.rules.Periods[0], r.now).ID}
	r.checkPages(v, laurel.PageQuery{Limit: 30, Offset: 33 + pick(r.T, "deep offset", 70), FromBottom: oneIn(r.T, "from bottom", 2)})
}

func (r *trial) checkBatch(offers []offer) {
	var want laurel.BatchReceipt
	var scores []laurel.Submission
	for i, o := range offers {
		r.Logf("in a batch %+v", o.Submission)
		scores, o.SkipRanks = append(scores, o.Submission), true
		receipt, err := r.submit(o)
		switch refusal, isRefused := errors.AsType[*laurel.Error](err); {
		case isRefused:
			want.Rejected = append(want.Rejected, laurel.Rejection{Index: i, Code: refusal.Code})
		case receipt.Duplicate:
			want.Duplicates++
		default:
			want.Accepted++
			if !slices.ContainsFunc(receipt.Results, func(result laurel.Result) bool { return result.Changed }) {
				want.Unchanged++
			}
		}
	}
	got := must(r.board.SubmitBatch(r.ctx, scores))(r)
	for i := range got.Rejected {
		got.Rejected[i].Detail = ""
	}
	equal(r, got, want)
}

func (r *trial) like() {
	v, liked := r.drawView(), !oneIn(r.T, "unlike", 4)
	like, call := trio{v.Period, r.member(), oneOf(r.T, "liker", cast[:3]...)}, r.board.Unlike
	if liked {
		call = r.board.Like
	}
	r.Logf("like %v: %v", like, liked)
	count, err := call(r.ctx, like.member, like.other, like.period)
	if liked && rankIn(r.listed(ranking{period: v.Period}), like.member) == 0 {
		refused(r, err, laurel.ErrEntryNotFound)
		return
	}
	if delete(r.likes, like); liked {
		r.likes[like] = true
	}
	equal(r, must(count, err)(r), len(r.likers(like.period, like.member)))
}

func (r *trial) removeMember() {
	member := r.member()
	scope := laurel.Scope{Period: oneOf(r.T, "in period", "", r.drawView().Period), Segment: oneOf(r.T, "in segment", "", "city:x")}
	r.Logf("remove %q %+v", member, scope)
	removed, err := r.board.Remove(r.ctx, member, scope)
	if r.rules.Rollup && scope.Period != "" {
		refused(r, err, laurel.ErrInvalid)
		return
	}
	equal(r, must(removed, err)(r), r.remove(member, scope))
}

func (r *trial) erase() {
	member := oneOf(r.T, "member", cast[:3]...)
	r.Logf("erase %q", member)
	succeed(r, r.db.Member(member).Erase(r.ctx))
	r.remove(member, laurel.Scope{})
	r.forgetPast(member)
	r.forgetPrizes(member)
	delete(r.careers, member)
	delete(r.arrivals, member)
	for _, links := range []map[trio]bool{r.likes, r.actors} {
		maps.DeleteFunc(links, func(link trio, _ bool) bool { return link.member == member || link.other == member })
	}
}

func (r *trial) pop() {
	q := laurel.PopQuery{View: r.drawView(), Count: 1 + pick(r.T, "count", 3), Offset: pick(r.T, "offset", 3), FromBottom: oneIn(r.T, "from bottom", 2)}
	r.Logf("pop %+v", q)
	got, err := r.board.Pop(r.ctx, q)
	if r.rules.Rollup || r.rules.Shards > 1 || r.rules.TotalOf != "" {
		refused(r, err, laurel.ErrInvalid)
		return
	}
	list := r.listed(rankingOf(q.View))
	if q.FromBottom {
		slices.Reverse(list)
	}
	taken := window(list, q.Offset, q.Count)
	equal(r, must(got, err)(r), r.pageOf(q.View, taken, len(list)-len(taken)))
	for _, p := range taken {
		r.delete(rankingOf(q.View), p.member)
	}
}

func (r *trial) resize() {
	if r.rules.Rollup || r.rules.Shards > 1 || r.rules.Movement != "" || r.rules.Log != 0 || r.refusesCapacity() {
		return
	}
	r.rules.Capacity = oneOf(r.T, "capacity", 0, 1, 2, 4, 30)
	r.Logf("capacity %d", r.rules.Capacity)
	must(r.board.Update(r.ctx, func(rules *laurel.Rules) error { rules.Capacity = r.rules.Capacity; return nil }))(r)
	r.trimAll()
}

// passTime does not always run the jobs, for no answer may depend on them.
func (r *trial) passTime() {
	r.site.advance(oneOf(r.T, "time", time.Hour, 9*time.Hour, day, 2*day))
	r.now = r.site.now()
	r.turnInterval()
	r.turnLeagues()
	r.Logf("it is now %v", r.now)
	if oneIn(r.T, "run jobs", 2) {
		succeed(r, r.db.RunDueJobs(r.ctx))
	}
}

func (r *trial) keptRankings() []ranking {
	kept := slices.DeleteFunc(slices.Collect(maps.Keys(r.rankings)), func(k ranking) bool { return r.expired(k.period) })
	slices.SortFunc(kept, func(a, b ranking) int {
		return slices.Compare([]string{a.period, a.segment}, []string{b.period, b.segment})
	})
	return kept
}
