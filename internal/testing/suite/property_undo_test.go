package suite

import (
	"cmp"
	"slices"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// With two members, and little else to do, each entry gets a long past of submissions, voids and removals.
func TestUndoingAgreesWithStartingAfresh(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		rapid.Check(t, func(rt *rapid.T) {
			s.setClock(friday)
			db := must(openOver(t.Context(), s.store, s.store, s.options()))(rt)
			drawn := withCompetition(rt, drawRules(rt))
			drawn.Log, drawn.Capacity, drawn.Keep = logWindow, 0, nil
			info, _, err := db.Board("b").Put(t.Context(), drawn)
			succeed(rt, err)
			defer func() { succeed(t, db.Board("b").Delete(t.Context())) }()

			zone := must(time.LoadLocation(info.Timezone))(rt)
			r := &trial{model: newModel(info.Rules, zone), T: rt, ctx: t.Context(), site: s, db: db, board: db.Board("b"), leftOut: len(cast) - 2}
			for range 30 {
				s.advance(time.Second)
				r.now = s.now()
				r.turnInterval()
				oneOf(rt, "step",
					r.submitOne, r.submitOne, r.submitBatch, r.voidSome, r.voidSome, r.correctOne, r.race, r.race, r.removeMember,
					oneOf(rt, "rare step", r.like, r.ban, r.pop, r.passTime),
				)()
			}
			r.checkSomething()
		})
	})
}

// logWindow never ends on a whole second, when items arrive: the board may place those a few microseconds later.
const logWindow = laurel.Duration(30*time.Hour + time.Second/2)

func drawLog(t *rapid.T, rules *laurel.Rules) {
	if rules.Capacity == 0 && !oneIn(t, "no log", 4) {
		rules.Log = logWindow
	}
}

// canRewrite is false for a rollup that loses its days, whose totals' times then depend on whether the jobs have run.
func (r *trial) canRewrite() bool { return !r.rules.Rollup || r.rules.Keep == nil }

// switchLog sets the rule log, or takes it away.
func (r *trial) switchLog() {
	if r.rules.Capacity != 0 {
		return
	}
	r.rules.Log = logWindow - r.rules.Log
	r.Logf("log %v", r.rules.Log)
	clear(r.log)
	must(r.board.Update(r.ctx, func(rules *laurel.Rules) error { rules.Log = r.rules.Log; return nil }))(r)
}

// checkRef requires a ref of each submission that is logged, and leaves it out of the receipt, since it is opaque.
func (r *trial) checkRef(receipt *laurel.Receipt) {
	if receipt.Member != "" && !receipt.Duplicate {
		equal(r, receipt.Ref != "", r.rules.Log != 0)
		if log := r.log[receipt.Member]; len(log) > 0 {
			log[len(log)-1].ref = receipt.Ref
		}
	}
	receipt.Ref = ""
}

// checkLog also tells the model the refs that it has not seen.
func (r *trial) checkLog(member string) {
	got := walk(r, 4, func(p laurel.Paging) (laurel.List[laurel.LogItem], error) {
		log, err := r.board.Log(r.ctx, member, p)
		return laurel.List[laurel.LogItem](log), err
	})
	slices.Reverse(got)
	want := r.logOf(member)
	equal(r, len(got), len(want))
	for i := range got {
		got[i].ReceivedAt = got[i].ReceivedAt.Truncate(time.Second)
		if want[i].ref == "" {
			want[i].ref = got[i].Ref
		}
	}
	equal(r, got, lists.Map(want, r.shown))
}

// A change is drawn first, and made later. Making it calls one server, and returns the check of its outcome, which
// also applies it to the model. Nothing is drawn or checked in between, so the call may run on any goroutine.
type change func(laurel.Board) (check func())

func noChange(laurel.Board) func() { return func() {} }

func (r *trial) voidSome()   { r.drawVoid(r.member())(r.board)() }
func (r *trial) correctOne() { r.drawCorrection(r.member())(r.board)() }

func (r *trial) drawVoid(member string) change {
	if r.rules.Log == 0 || !r.canRewrite() {
		return noChange
	}
	r.checkLog(member)
	items := r.log[member] // some of which have left the window
	query := laurel.VoidQuery{IDs: []string{oneOf(r.T, "id", "1", "2"), "unknown"}}
	picked := slices.DeleteFunc(slices.Clone(items), func(i *item) bool { return i.ID != query.IDs[0] })
	picks := func(i *item) bool { return slices.Contains(picked, i) }
	switch way := pick(r.T, "void by", 5); {
	case len(items) == 0 || way == 0:
	case way == 1:
		query = laurel.VoidQuery{Since: oneOf(r.T, "since", items...).arrived}
		picks = func(i *item) bool { return !i.arrived.Before(query.Since) }
	default:
		picked = []*item{oneOf(r.T, "item", items...), oneOf(r.T, "item", items...)}[:1+pick(r.T, "items", 2)]
		query = laurel.VoidQuery{Refs: lists.Map(picked, func(i *item) string { return cmp.Or(i.ref, "unknown") })}
	}
	return func(b laurel.Board) func() {
		voided, err := b.Void(r.ctx, member, query)
		return func() {
			r.Logf("void %q %+v", member, query)
			equal(r, must(voided, err)(r), r.void(member, picks))
			r.checkEntriesOf(member)
		}
	}
}

func (r *trial) drawCorrection(member string) change {
	if !r.canRewrite() {
		return noChange
	}
	v := r.drawView()
	columns := [3]int64{int64(pick(r.T, "score", 9) - 2), int64(pick(r.T, "x", 2)), int64(-pick(r.T, "y", 2))}
	c := laurel.Correction{
		Score: r.number(0, columns[0]), Tiebreaks: map[string]laurel.Number{},
		At: oneOf(r.T, "at", time.Time{}, time.Time{}, r.someTime()), Data: oneOf(r.T, "data", nil, nil, []byte(`{"v":3}`)),
	}
	for i, tiebreak := range r.rules.Tiebreaks {
		if oneIn(r.T, "tiebreak", 2) {
			c.Tiebreaks[tiebreak.Name] = r.number(i+1, columns[i+1])
		}
	}
	if oneIn(r.T, "guarded", 3) {
		c.IfScore = r.number(0, r.rankings[rankingOf(v)][member].columns[0]+int64(pick(r.T, "off by", 2)))
	}
	return func(b laurel.Board) func() {
		got, err := b.Correct(r.ctx, member, c, v)
		return func() {
			r.Logf("correct %q %+v %+v", member, v, c)
			refused(r, err, r.correct(rankingOf(v), member, c, columns))
			if err != nil {
				return
			}
			list := r.listed(rankingOf(v))
			want := r.entries(v, []placed{{row: r.rankings[rankingOf(v)][member], rank: rankIn(list, member)}})[0]
			equal(r, got.Entry, want)
			equal(r, got.Total, len(list))
			r.checkEntriesOf(member)
		}
	}
}

// checkEntriesOf looks a member up in every ranking.
func (r *trial) checkEntriesOf(member string) {
	for _, k := range r.keptRankings() {
		v := laurel.View{Period: k.period, Segment: k.segment, Likes: true}
		equal(r, must(r.board.Lookup(r.ctx, []string{member}, v))(r).Entries, r.pageAmong(v, []string{member}).Entries)
	}
}

func (r *trial) clearSome() {
	scope := laurel.Scope{Period: oneOf(r.T, "in period", "", r.drawView().Period), Segment: oneOf(r.T, "in segment", "", "city:x")}
	r.Logf("clear %+v", scope)
	refused(r, r.board.Clear(r.ctx, scope), r.clear(scope))
}

// drawSubmission checks only whether it is accepted, since its ranks may be from before a race or after.
func (r *trial) drawSubmission(member string) change {
	o := r.drawOffer(true, 0)
	o.Member, o.member = member, member
	return func(b laurel.Board) func() {
		got, err := b.Submit(r.ctx, o.Submission)
		return func() {
			r.Logf("submit %+v", o.Submission)
			want, wantErr := r.submit(o)
			refused(r, err, wantErr)
			r.checkRef(&got)
			equal(r, got.Duplicate, want.Duplicate)
			r.checkEntriesOf(member)
		}
	}
}

// race has a second server decide a change, and holds its write back while the first changes the same member. The
// outcome must be as if the held change had been sent afterwards.
func (r *trial) race() {
	member := r.member()
	draw := func() change {
		return oneOf(r.T, "change", r.drawVoid, r.drawVoid, r.drawCorrection, r.drawSubmission)(member)
	}
	held := draw()

	front := &tap{Store: r.site.store, site: r.site}
	other := must(openOver(r.ctx, r.site.store, front, r.site.options()))(r).Board(r.board.ID())
	stalled, resume, outcome := make(chan struct{}), make(chan struct{}), make(chan func(), 1)
	stall := sync.OnceFunc(func() { close(stalled); <-resume })
	front.before.Store(new(func(batch store.Batch) bool {
		if writesEntryOrLog(batch) {
			stall()
		}
		return true
	}))
	go func() { outcome <- held(other) }()

	select {
	case <-stalled:
		func() {
			defer close(resume) // even if a check fails
			r.Logf("a change of %q is held", member)
			r.overtake(member, draw)
		}()
		(<-outcome)()
	case check := <-outcome: // it had nothing to write
		check()
	}
}

func (r *trial) overtake(member string, draw func() change) {
	switch pick(r.T, "overtaker", 8) {
	case 0:
		r.Logf("remove %q", member)
		must(r.board.Remove(r.ctx, member, laurel.Scope{}))(r)
		r.remove(member, laurel.Scope{})
	case 1:
		r.switchBan(member)
	case 2:
		r.clearSome()
	default:
		draw()(r.board)()
	}
}

// writesEntryOrLog tells a change's own write from the work that it may wait for first, such as building a window.
func writesEntryOrLog(batch store.Batch) bool {
	return slices.ContainsFunc(slices.Concat(batch.Changes...), func(edit store.Edit) bool {
		period, _, isRanking := layout.ParseRanking(edit.Table.Name)
		return edit.Write && (edit.Table == layout.Log || isRanking && !rules.IsFrame(period))
	})
}
