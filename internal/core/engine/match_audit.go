package engine

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
)

// recountAttempts is how often a check starts again because matches were amended while it read them.
const recountAttempts = 3

// verifyMatches plays a board's matches again from the start, and compares all that follows from them. Since new
// matches wait for a repair, it makes one only if a check has not found the board sound.
func (e *Engine) verifyMatches(ctx context.Context, b *catalog.Board, repair bool, report func(plan.Fault)) error {
	if !b.HasMatches() {
		return nil
	}
	checked, err := checkMatches(ctx, b)
	switch {
	case err != nil:
		return err
	case repair && (checked == nil || len(checked.faults) > 0):
		return e.repairMatches(ctx, b, report)
	case checked != nil:
		checked.tell(report)
	}
	return nil
}

// checkMatches holds nobody up, and passes over what is played meanwhile. It returns nil if matches keep being amended.
func checkMatches(ctx context.Context, b *catalog.Board) (*recount, error) {
	for range recountAttempts {
		before, err := readHead(ctx, b)
		if err != nil || before.Task.Call != "" {
			return nil, err
		}
		a := &recount{board: b, through: before.Serial}
		if err := a.run(ctx); err != nil {
			return nil, err
		}
		after, err := readHead(ctx, b)
		if err != nil {
			return nil, err
		}
		if a.newest > after.Serial {
			a.faults = append(a.faults, plan.Fault{Problem: "it has rows of matches that are newer than its last"})
		}
		if after.Revisions == before.Revisions {
			return a, nil
		}
	}
	return nil, nil
}

func (e *Engine) repairMatches(ctx context.Context, b *catalog.Board, report func(plan.Fault)) error {
	return e.doTask(ctx, b.Ref(), report, func(ctx context.Context, b *catalog.Board, call string) error {
		return e.apply(ctx, b, "", func(w *plan.Writer) error { return w.BeginTask(plan.Task{Call: call, Kind: plan.Repairing}) })
	})
}

func (t *task) repair(ctx context.Context, report func(plan.Fault)) error {
	a := &recount{board: t.board, through: math.MaxInt64, repair: t}
	err := a.run(ctx)
	a.tell(report)
	return err
}

// recount is one comparison of a board with its matches.
type recount struct {
	board   *catalog.Board
	through int64 // the last serial that it takes notice of
	repair  *task // nil in a mere check

	newest int64 // of the serials that it has passed over
	faults []plan.Fault
}

// passesOver reports whether a match arrived after the recount began.
func (a *recount) passesOver(serial int64) bool {
	if serial <= a.through {
		return false
	}
	a.newest = max(a.newest, serial)
	return true
}

func (a *recount) tell(report func(plan.Fault)) {
	for i := 0; i < len(a.faults) && report != nil; i++ {
		report(a.faults[i])
	}
}

func (a *recount) run(ctx context.Context) error {
	b := a.board
	periods := map[layout.Period]*rules.Period{} // those that have matches or rows
	if err := a.checkIndex(ctx, periods); err != nil {
		return err
	}
	for tables, err := range store.TablePages(ctx, b.Catalog.Store, b.Partition(0), layout.AllPeriods) {
		for i := 0; i < len(tables) && err == nil; i++ {
			prefix, _ := layout.ParsePeriod(tables[i].Name)
			periods[prefix], err = b.Stored(prefix)
		}
		if err != nil {
			return err
		}
	}
	for _, prefix := range slices.Sorted(maps.Keys(periods)) {
		if p := periods[prefix]; !b.Progress.Deleted.Has(p.Period) {
			if err := a.checkPeriod(ctx, p); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkIndex also notes the periods that the matches count in.
func (a *recount) checkIndex(ctx context.Context, periods map[layout.Period]*rules.Period) error {
	index := &ledger{recount: a, table: layout.MatchIndex, begin: func() entering {
		return func(m *match.Match, enter func(string, *match.Step)) {
			for _, p := range a.board.PeriodsOf(m) {
				periods[p.Tables] = p
			}
			for _, key := range plan.IndexKeys(m) {
				enter(key, nil)
			}
		}
	}}
	if err := index.expect(ctx); err != nil {
		return err
	}
	if err := index.compare(ctx); err != nil {
		return err
	}
	for _, who := range index.wrongOwners() {
		a.faults = append(a.faults, plan.Fault{Problem: "the index of the matches of " + fault.Quote(who.member) + " is wrong"})
	}
	return index.mend(ctx)
}

func (a *recount) checkPeriod(ctx context.Context, p *rules.Period) error {
	b := a.board
	var replay *plan.Replay
	steps := &ledger{recount: a, table: p.Tables.Steps(), matches: during(p.Start, p.End), begin: func() entering {
		replay = plan.NewReplay(b.Set)
		return func(m *match.Match, enter func(string, *match.Step)) {
			for _, f := range b.FixturesIn(m, p) {
				for _, step := range replay.Play(f) {
					enter(layout.StepKey(step.Member, f.Heat.Segment, m.Position()), &step)
				}
			}
		}
	}}
	if err := steps.expect(ctx); err != nil {
		return err
	}
	// The entries are read before the steps, which then show who has played since the recount began.
	suspects, err := a.wrongEntries(ctx, p, replay)
	if err != nil {
		return err
	}
	if err := steps.compare(ctx); err != nil {
		return err
	}
	maps.DeleteFunc(suspects, func(who owner, _ bool) bool { return steps.busy[who] })
	maps.Copy(steps.wrong, suspects)

	var right []*plan.Player
	for _, who := range steps.wrongOwners() {
		at := plan.Place{Ranking: b.Ranking(p, who.segment), Member: who.member}
		a.faults = append(a.faults, plan.Fault{Place: at, Problem: "the entry of " + fault.Quote(who.member) + " is not what their matches make it"})
		right = append(right, cmp.Or(replay.Player(at.ID()), &plan.Player{Place: at}))
	}
	if err := steps.mend(ctx); err != nil || a.repair == nil {
		return err
	}
	return a.repair.putEntries(ctx, right)
}

// wrongEntries returns whose entries in a period differ from a replay, are missing, or should not be there.
func (a *recount) wrongEntries(ctx context.Context, p *rules.Period, replay *plan.Replay) (map[owner]bool, error) {
	b := a.board
	wrong := map[owner]bool{}
	for _, player := range replay.Players() {
		if !match.IsAlias(player.Member) {
			wrong[owner{player.Member, player.Segment}] = true // until their entry is found
		}
	}
	err := EachEntry(ctx, b, string(p.Tables), everyRanking, func(_ int, r rules.Ranking, members []string) error {
		suspects, err := lane.Inspect(ctx, b.Catalog.Store, b.Partition(0), func(tx *lane.Tx) (suspects []string, _ error) {
			w := &plan.Writer{Planner: b.Planner, Rows: tx}
			return slices.DeleteFunc(slices.Clone(members), func(member string) bool { return w.AgreesWith(replay, plan.Place{Ranking: r, Member: member}) }), nil
		})
		for _, member := range members {
			delete(wrong, owner{member, r.Segment})
		}
		for _, member := range suspects {
			wrong[owner{member, r.Segment}] = true
		}
		return err
	})
	return wrong, err
}
