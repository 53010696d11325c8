package plan

import (
	"errors"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// teams keeps a row for each team, made of the listed entries in its segment.
//
// The row holds an exact tally, so a change costs the same however large the team is. Every change to a listed entry
// also changes that row, so its guard covers the range that is read for the best few.
//
// A team is not a member: its row is set directly, and no follower sees it.
type teams struct{}

// teamPage is how many entries are read at first to verify a team. A larger team takes a second read.
const teamPage = 1000

// maxRedated is the largest team that is read whole to find its time, once its newest entry has left or gone back. A
// larger one keeps the time that it had until it gets a newer one, since the read would hold up the store.
const maxRedated = 10_000

func newTeams(set *rules.Set) follower {
	if len(set.Rules.Teams) == 0 {
		return nil
	}
	return teams{}
}

func (teams) keeps(r rules.Ranking) bool { return r.By != "" }

// partOf returns nothing: each team is verified once, and not once for each of its members.
func (teams) partOf(*Writer, Place) []Place { return nil }

func (teams) follow(w *Writer, u update) error {
	ranking, team, isInATeam := w.TeamOf(u.Ranking)
	if !isInATeam {
		return nil
	}
	var room [2]sortkey.Entry
	was, err := w.Decode(&room[0], ifListed(u.Was))
	if err != nil {
		return err
	}
	is, err := w.Decode(&room[1], ifListed(u.Is))
	if err != nil || sameColumnsAndTime(was, is) {
		return err
	}

	shape := w.ShapeBy(ranking.By)
	old, err := decodeTally(shape, w.Rows.Get(ranking.Table, shape.Codec.Key(team)))
	if err != nil {
		return err
	}
	next := old
	next.remove(was)
	next.add(is)

	// A team without a row has no revision to guard a range, but then this entry is all of it.
	hasOthers := old.members > 0 || w.Rows.Missing()
	if limit := w.entriesToRead(shape.Team, &next, u.Ranking); limit > 0 && hasOthers {
		rows, _ := w.Rows.Range(u.Table, store.Span{Limit: limit})
		counted, err := w.tallyOf(rows)
		if err != nil {
			return err
		}
		next.sums, next.at, next.newest = counted.sums, counted.at, counted.newest
	}
	if w.refusesOverflow(u.Period) && shape.Team.Score == laureltype.TeamSum && next.overflowsMoreThan(&old) {
		return fault.In("score", laureltype.ErrOutOfRange, "the sum of team %s would overflow in period %s; send less",
			fault.Quote(u.Segment), fault.Quote(u.Period.ID))
	}
	w.setTally(Place{ranking, team}, next)
	return nil
}

// entriesToRead is how many of a team's entries must be counted afresh after a change, or 0 if its tally is enough.
func (w *Writer) entriesToRead(rule *laureltype.Team, t *tally, members rules.Ranking) int {
	switch {
	case rule.Best > 0:
		return rule.Best
	case t.newest > 0 || t.members <= 0 || t.members > maxRedated || w.isClearing(members):
		return 0
	}
	return maxRedated
}

var teamVerifier = verifier{
	covers: func(_ *Planner, r rules.Ranking, _ time.Time) bool { return r.By != "" },
	verify: func(w *Writer, at Place) ([]Fault, error) {
		isWrong, err := teams{}.verify(w, at)
		return faultIf(isWrong, at, "the row of team %s is not what its members make it"), err
	},
	checkRow: checkTeamTable,
}

// checkTeamTable leaves the rows to the check against their members, which can also repair them.
func checkTeamTable(p *Planner, value layout.Value, t store.Table, _ store.Row) error {
	if value != layout.TeamValue {
		return nil
	}
	_, by, _ := layout.ParseTeams(t.Name)
	if _, hasTeams := p.Rules.Teams[by]; !hasTeams || t != p.ShapeBy(by).Table(t.Name) {
		return errors.New("it is not a ranking of teams that the board's rules have")
	}
	return nil
}

func (teams) verify(w *Writer, at Place) (bool, error) {
	if w.IsExpired(at.Period, w.Now) {
		return false, nil // its tables are being dropped, one by one
	}
	shape := w.ShapeBy(at.By)
	row := w.Rows.Get(at.Table, shape.Codec.Key(at.Member))
	segment := w.MembersOf(at.Ranking, at.Member).Table
	rows, members := w.Rows.Range(segment, store.Span{Limit: teamPage})
	if best := shape.Team.Best; best > 0 {
		rows = rows[:min(best, len(rows))]
	} else if members > len(rows) {
		rows, members = w.Rows.Range(segment, store.Span{Limit: members})
	}
	right, err := w.tallyOf(rows)
	if err != nil || w.Rows.Missing() {
		return false, err
	}
	right.members = members

	if stored, err := decodeTally(shape, row); err == nil && row.Exists() {
		right.revision = stored.revision
		if stored.newest == 0 { // the team was too large to be redated, or is being cleared
			right.at, right.newest = stored.at, 0
		}
	}
	if right.encode(w.Shape, shape) == row {
		return false, nil
	}
	w.setTally(at, right)
	return true, nil
}

func (w *Writer) tallyOf(rows []store.Row) (t tally, _ error) {
	for _, row := range rows {
		entry, err := w.Codec.Decode(row.Value)
		if err != nil {
			return t, err
		}
		t.add(&entry)
	}
	return t, nil
}

// setTally takes the revision from the clock, so that a team which empties and fills again does not repeat one.
func (w *Writer) setTally(at Place, t tally) {
	t.revision = max(t.revision+1, w.Now.UnixMicro())
	shape := w.ShapeBy(at.By)
	w.Rows.Set(at.Table, shape.Codec.Key(at.Member), t.encode(w.Shape, shape))
}

// refusesOverflow reports whether the change may be refused because a sum grows too large. A removal, a void or an
// unban may not, and the sum is then clamped to its column's range. A window's frame that is not running yet refuses
// nothing either.
func (w *Writer) refusesOverflow(p *rules.Period) bool {
	return w.cause.canFail && (p.Frame == nil || w.IsShown(p, w.Now))
}

func ifListed(row store.Content) store.Content {
	if row.State != store.Listed {
		return store.Content{}
	}
	return row
}

func sameColumnsAndTime(a, b *sortkey.Entry) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Columns == b.Columns && a.At == b.At
}
