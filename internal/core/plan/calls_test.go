package plan_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/laurelrank/laurel/internal/core/logitem"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// These are the changes that tests make to a board, each by the plans that the engine runs for it.

// receipt is what a submission did.
type receipt struct {
	duplicate bool
	serial    int64
	results   string // such as "2026-03-27 ->5, all 3>5, all city:oslo ->5"
}

// trySubmit takes a score as "ana 30", and further fields of the submission.
func (b *board) trySubmit(score string, fields ...string) (receipt, error) {
	b.t.Helper()
	return b.trySend(score, parsed[laureltype.Submission](b.t, fields...))
}

// playerSubmits is for a score that its member sends themselves.
func (b *board) playerSubmits(score string) {
	b.t.Helper()
	succeed(b.t, errOf(b.trySend(score, laureltype.Submission{ByPlayer: true})))
}

func (b *board) trySend(score string, sent laureltype.Submission) (receipt, error) {
	b.t.Helper()
	member, number, _ := strings.Cut(score, " ")
	sent.Member, sent.Score = member, laureltype.Text(number)
	return runWithState(b, func() decision[receipt] {
		s := new(plan.Submit)
		succeed(b.t, b.Validate(&s.Submission, &sent, b.now, b.now.UnixMicro()))
		return func(w *plan.Writer) (receipt, error) {
			err := w.Submit(s)
			return receipt{s.Duplicate, s.Serial, strings.Join(lists.Map(s.Results, b.showResult), ", ")}, err
		}
	})
}

func (b *board) showResult(r plan.Result) string {
	return fmt.Sprintf("%s %s>%s", strings.TrimSpace(r.Period.ID+" "+r.Segment), b.scoreIn(b.Shape, r.Was), b.scoreIn(b.Shape, r.Is))
}

// submit takes scores as "ana 30, bo 20", and returns the receipt of the last.
func (b *board) submit(scores string, fields ...string) (last receipt) {
	b.t.Helper()
	for score := range strings.SplitSeq(scores, ", ") {
		var err error
		last, err = b.trySubmit(score, fields...)
		succeed(b.t, err)
	}
	return last
}

// in is the field of a submission for a segment such as "city:oslo".
func in(segment string) string {
	name, value, _ := strings.Cut(segment, ":")
	return fmt.Sprintf(`"segments": {%q: %q}`, name, value)
}

// ago is the field of a submission for a time before now.
func (b *board) ago(d time.Duration) string {
	return fmt.Sprintf(`"at": %q`, b.now.Add(-d).Format(time.RFC3339))
}

func (b *board) tryCorrect(ranking, score string, fields ...string) error {
	b.t.Helper()
	period, segment, _ := strings.Cut(ranking, " ")
	member, number, _ := strings.Cut(score, " ")
	sent := parsed[laureltype.Correction](b.t, fields...)
	sent.Score = laureltype.Text(number)
	valid, err := b.ValidateCorrection(member, laureltype.View{Period: period, Segment: segment}, &sent, b.now)
	succeed(b.t, err)
	return errOf(run(b, func(w *plan.Writer) (store.Content, error) { return w.Correct(valid) }))
}

func (b *board) correct(ranking, score string, fields ...string) {
	b.t.Helper()
	succeed(b.t, b.tryCorrect(ranking, score, fields...))
}

// void returns how many items it has voided.
func (b *board) void(member string, ids ...string) int {
	b.t.Helper()
	voided, err := run(b, func(w *plan.Writer) (int, error) {
		hasID := func(item *logitem.Item) bool { return slices.Contains(ids, item.ID) }
		return w.Void(plan.Void{Member: member, Picks: hasID, Ask: w.Rows.(*rows).Ask})
	})
	succeed(b.t, err)
	return voided
}

func (b *board) setBan(member string, banned bool) {
	b.t.Helper()
	b.do(func(w *plan.Writer) error {
		w.SetBan(member, banned)
		return nil
	})
	b.do(func(w *plan.Writer) error { return w.FollowBan(member, b.rankings()) })
}

// remove takes a member out of the rankings in a scope, and returns how many those were.
func (b *board) remove(member string, scope plan.Removal) int {
	b.t.Helper()
	scope.Call = "call"
	covered := slices.DeleteFunc(b.rankings(), func(r rules.Ranking) bool { return !scope.Covers(r) })
	b.do(func(w *plan.Writer) error { return w.BeginRemoval(member, scope) })
	count, err := run(b, func(w *plan.Writer) (int, error) { return w.Remove(member, scope.Call, covered) })
	succeed(b.t, err)
	b.endRemoval(member, scope.Call)
	return count
}

func (b *board) endRemoval(member, call string) {
	b.t.Helper()
	b.do(func(w *plan.Writer) error {
		w.EndRemoval(member, call)
		return nil
	})
}

// turnWindows makes live the frames that are due, and then builds them unless they are to be left unready.
func (b *board) turnWindows(build bool, members ...string) {
	b.t.Helper()
	b.changeProgress(func(p *rules.Progress) { p.Frames = b.FramesDue(b.now) })
	if !build {
		return
	}
	for _, frame := range b.Frames {
		for _, source := range b.rankings() {
			for _, member := range members {
				b.do(func(w *plan.Writer) error {
					return w.EnterInFrame(b.Ranking(frame, source.Segment), member, frame.Frame.Parts)
				})
			}
		}
	}
	b.changeProgress(func(p *rules.Progress) {
		p.Frames = slices.Clone(p.Frames)
		for i := range p.Frames {
			p.Frames[i].Ready = true
		}
	})
}

// repair verifies some members' entries and their teams, and returns how many faults it has found.
func (b *board) repair(members ...string) (faults int) {
	b.t.Helper()
	var places []plan.Place
	for _, r := range b.rankings() {
		for _, member := range members {
			places = append(places, plan.Place{Ranking: r, Member: member})
		}
		if teams, team, isOfATeam := b.TeamOf(r); isOfATeam {
			places = append(places, plan.Place{Ranking: teams, Member: team})
		}
	}
	for _, at := range places {
		found, err := run(b, func(w *plan.Writer) (int, error) {
			wrong, err := w.Verify(at)
			return len(wrong), err
		})
		succeed(b.t, err)
		faults += found
	}
	return faults
}
