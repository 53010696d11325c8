package plan

import (
	"strings"

	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/laureltype"
)

// When a period closes, its groups are frozen until they are settled. Settling a group writes each listed member's
// outcome to their career. Since a frozen group cannot change, anyone who reads it works out the same outcomes that
// settling will write. So a member's next score, or a read of their league, need not wait for it.

// Settling is the [rules.Work] of closing the periods that have ended and then, unless it is zero, settling a group.
type Settling struct {
	Period *rules.Period
	Group  string // its segment
	Member string // who waits; their shard must learn that the group is settled
}

func (Settling) String() string { return "a league's group has yet to be settled" }

// freeze holds back a ban, a removal, a correction or any other change to a group that is frozen.
type freeze struct{}

func newFreeze(set *rules.Set) follower {
	if !hasLeagues(set) {
		return nil
	}
	return freeze{}
}

func (freeze) follow(w *Writer, u update) error {
	if u.Was == u.Is || !strings.HasPrefix(u.Segment, rules.GroupPrefix) || !w.IsClosed(u.Period, w.Now) {
		return nil
	}
	if w.isSettled(u.Period, u.Segment) || w.Rows.Missing() {
		return nil
	}
	return rules.WaitFor(Settling{u.Period, u.Segment, u.Member})
}

func (w *Writer) isSettled(p *rules.Period, group string) bool {
	return w.Progress.Deleted.Has(p.Period) || w.Rows.Get(p.Tables.Settled(), group).Exists()
}

// finishSeat returns a career with the outcome of its seat, which is in a period before the running one.
func (w *Writer) finishSeat(member string, c Career) (Career, error) {
	p, err := w.closedPeriod(c.Seat.Period)
	if err != nil {
		return c, err
	}
	group := w.Ranking(p, w.GroupSegment(c.Seat.Division, c.Seat.Number))
	switch {
	case w.isSettled(p, group.Segment): // and it gave them no outcome, so they were not listed
		return w.Finish(c, p, 0), nil
	case c.Seat.Scattered && !w.Rows.Missing():
		return c, rules.WaitFor(Settling{p, group.Segment, member})
	}
	rows, _ := w.Rows.Range(group.Table, store.Span{Limit: rules.MaxGroupSize})
	return w.Finish(c, p, w.RankIn(w.RankGroup(group, rows), member)), nil
}

// RankGroup ranks all the listed rows of a group, which are in order.
func (p *Planner) RankGroup(group rules.Ranking, rows []store.Row) []ranking.Ranked {
	return ranking.Ranking{Table: group.Table, Style: p.Style}.Run(&store.Result{Rows: rows}, false)
}

// RankIn returns a member's rank among some rows, or 0.
func (p *Planner) RankIn(rows []ranking.Ranked, member string) int {
	key := p.Codec.Key(member)
	for _, row := range rows {
		if row.Key == key {
			return row.Rank
		}
	}
	return 0
}

var moves = map[laureltype.Zone]int{laureltype.ZonePromote: +1, laureltype.ZoneDemote: -1}

// Finish returns a career whose seat, in a period that has ended, has become its last result. A rank of 0 stands for
// no listed entry.
func (p *Planner) Finish(c Career, ended *rules.Period, rank int) Career {
	c.Seat, c.Last, c.LastRank = Seat{}, c.Seat, rank
	c.LastMove = moves[p.Zone(ended, c.Last.Division, rank)]
	return c
}

// Settle writes the outcomes of some members of a frozen group. One who has theirs already is left alone.
func (w *Writer) Settle(p *rules.Period, rows []ranking.Ranked) error {
	for _, row := range rows {
		member := w.Codec.Member(row.Key)
		career, err := w.career(member)
		if err != nil {
			return err
		}
		if career.Seat.Period == p.ID {
			w.setCareer(member, w.Finish(career, p, row.Rank))
		}
	}
	return nil
}

// NoteSettled lets a group's entries in this shard change again. Call it only in or after the write that stores the
// last of the group's outcomes, in any shard.
func (w *Writer) NoteSettled(p *rules.Period, group string) {
	if !w.isSettled(p, group) {
		w.Rows.Set(p.Tables.Settled(), group, store.Content{State: store.Hidden})
	}
}
