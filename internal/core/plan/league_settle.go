package plan

import (
	"strings"

	"github.com/laurelrank/laurel/internal/core/layout"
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
		return c.Finished(Placing{}), nil
	case c.Seat.Scattered && !w.Rows.Missing():
		return c, rules.WaitFor(Settling{p, group.Segment, member})
	}
	rows, _ := w.Rows.Range(group.Table, store.Span{Limit: rules.MaxGroupSize})
	return c.Finished(PlacingOf(w.RankGroup(group, rows), member)), nil
}

// Placing is where a member stands in their group. The zero Placing is that of one without a listed entry.
type Placing struct {
	Member string
	Rank   int
	Zone   laureltype.Zone
}

// RankGroup places all the listed rows of a group, which are in order.
func (p *Planner) RankGroup(group rules.Ranking, rows []store.Row) []Placing {
	rankBy := func(style ranking.Style) []ranking.Ranked {
		return ranking.Ranking{Table: group.Table, Style: style}.Run(&store.Result{Rows: rows}, false)
	}
	shown := rankBy(p.Style)
	deciding := shown
	if p.Style == ranking.Dense { // whose ranks would let ties at the top save those at the bottom
		deciding = rankBy(ranking.Competition)
	}
	placings := make([]Placing, len(rows))
	for i, row := range shown {
		placings[i] = Placing{p.Codec.Member(row.Key), row.Rank, p.ZoneOf(group, deciding[i])}
	}
	return placings
}

// ZoneOf returns the zone that a row of a group is in by its rank, which must not be a dense one.
func (p *Planner) ZoneOf(group rules.Ranking, row ranking.Ranked) laureltype.Zone {
	division, _, _ := p.ParseGroup(group.Segment)
	entry, _ := p.Codec.Decode(row.Value) // damage is reported wherever the entry itself is read
	return p.Zone(group.Period, division, row.Rank, entry.Columns[0])
}

// PlacingOf finds a member among a group's placings.
func PlacingOf(placings []Placing, member string) Placing {
	for _, placing := range placings {
		if placing.Member == member {
			return placing
		}
	}
	return Placing{}
}

var moves = map[laureltype.Zone]int{laureltype.ZonePromote: +1, laureltype.ZoneDemote: -1}

// Finished returns a career whose seat, in a period that has ended, has become its last result.
func (c Career) Finished(at Placing) Career {
	c.Seat, c.Last, c.LastRank, c.LastMove = Seat{}, c.Seat, at.Rank, moves[at.Zone]
	return c
}

// LastZone is the zone that the career's last result was in.
func (c Career) LastZone() laureltype.Zone {
	for zone, move := range moves {
		if move == c.LastMove {
			return zone
		}
	}
	return ""
}

// Settle writes the outcomes of some members of a frozen group, and the zones that the group shows from then on. A member
// who has their outcome already keeps it.
func (w *Writer) Settle(p *rules.Period, placings []Placing) error {
	for _, placing := range placings {
		career, err := w.career(placing.Member)
		if err != nil {
			return err
		}
		switch p.ID {
		case career.Seat.Period:
			career = career.Finished(placing)
			w.setCareer(placing.Member, career)
		case career.Last.Period:
			placing.Zone = career.LastZone()
		}
		isErased := career.Last.Period == "" // since the group was read, by when another server had settled it
		if placing.Zone != "" && !isErased {
			w.Rows.Set(p.Tables.Zones(), placing.Member, ZoneRow(placing.Zone))
		}
	}
	return nil
}

// ZoneRow is a row of [layout.Period.Zones].
func ZoneRow(zone laureltype.Zone) store.Content {
	return store.Content{Value: string(zone), State: store.Hidden}
}

// NoteSettled lets a group's entries in this shard change again. Call it only in or after the write that stores the
// last of the group's outcomes, in any shard.
func (w *Writer) NoteSettled(p *rules.Period, group string) {
	if !w.isSettled(p, group) {
		w.Rows.Set(p.Tables.Settled(), group, layout.SettledMark)
	}
}
