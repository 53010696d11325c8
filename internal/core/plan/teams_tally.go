package plan

import (
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/number"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// tally is what a team's row is made from.
//
// It is stored as an entry of the teams' shape, with the number of members as Extra, and as Data the revision,
// newest, and then the two halves of each column's sum. The row is hidden while the team is too small to be ranked.
type tally struct {
	members  int
	sums     [sortkey.MaxColumns]number.Wide // of the entries that count
	at       int64                           // the newest time among those
	newest   int                             // how many of them have that time; with 0, they are all older than at
	revision int64
}

const (
	headerSize = 2 * sortkey.IntSize
	wideSize   = 2 * sortkey.IntSize
)

// add counts an entry, unless it is nil.
func (t *tally) add(entry *sortkey.Entry) {
	if entry == nil {
		return
	}
	switch {
	case t.members <= 0 || entry.At > t.at:
		t.at, t.newest = entry.At, 1
	case entry.At == t.at:
		t.newest++
	}
	t.members++
	for i, value := range entry.Columns {
		t.sums[i] = t.sums[i].Plus(value)
	}
}

// remove takes back what add did, but cannot tell the time of the entries that are left.
func (t *tally) remove(entry *sortkey.Entry) {
	if entry == nil {
		return
	}
	t.members--
	if entry.At == t.at && t.newest > 0 {
		t.newest--
	}
	for i, value := range entry.Columns {
		t.sums[i] = t.sums[i].Minus(value)
	}
}

// overflowsMoreThan reports whether a sum lies beyond its column's range, and farther than it did.
func (t *tally) overflowsMoreThan(old *tally) bool {
	for i, sum := range t.sums {
		_, fits := sum.Int64()
		growth := sum.Compare(old.sums[i])
		if !fits && growth != 0 && growth < 0 == (sum.High < 0) {
			return true
		}
	}
	return false
}

func (t *tally) encode(members, teams *rules.Shape) store.Content {
	if t.members <= 0 {
		return store.Content{}
	}
	entry := sortkey.Entry{At: t.at, Seen: t.at, Extra: int64(t.members)}
	data := sortkey.AppendInt(make([]byte, 0, headerSize+wideSize*sortkey.MaxColumns), t.revision)
	data = sortkey.AppendInt(data, int64(t.newest))
	for i, sum := range t.sums[:len(teams.Columns)] {
		entry.Columns[i] = sum.Nearest()
		data = sortkey.AppendInt(sortkey.AppendInt(data, sum.High), int64(sum.Low))
	}
	entry.Data = string(data)

	rule := teams.Team
	if rule.Score == laureltype.TeamAverage {
		counted := t.members
		if rule.Best > 0 {
			counted = min(counted, rule.Best)
		}
		entry.Columns[0] = number.FromFloat(members.Columns[0].Mean(t.sums[0], counted))
	}
	row := store.Listing(teams.Codec.Encode(&entry))
	if t.members < rule.MinMembers {
		row.State = store.Hidden
	}
	return row
}

func decodeTally(teams *rules.Shape, row store.Content) (t tally, _ error) {
	if !row.Exists() {
		return t, nil
	}
	entry, err := teams.Codec.Decode(row.Value)
	if err != nil || len(entry.Data) != headerSize+wideSize*len(teams.Columns) {
		return t, sortkey.ErrDamaged
	}
	t = tally{members: int(entry.Extra), at: entry.At, revision: sortkey.Int(entry.Data)}
	t.newest = int(sortkey.Int(entry.Data[sortkey.IntSize:]))
	for i := range teams.Columns {
		sum := entry.Data[headerSize+wideSize*i:]
		t.sums[i] = number.Wide{High: sortkey.Int(sum), Low: uint64(sortkey.Int(sum[sortkey.IntSize:]))}
	}
	return t, nil
}

// TeamCount makes a team's row from its entries, outside any plan. It is for a board that nothing else writes to.
type TeamCount struct {
	members, teams *rules.Shape
	counted        tally
	size           int
}

// CountTeam begins the count of one team in a ranking of teams.
func (p *Planner) CountTeam(teams rules.Ranking) *TeamCount {
	return &TeamCount{members: p.Shape, teams: p.ShapeBy(teams.By)}
}

// Add takes the next of the team's listed entries, best first. It passes over a damaged one, which doctor reports.
func (c *TeamCount) Add(rows []store.Row) {
	best := c.teams.Team.Best
	for _, row := range rows {
		entry, err := c.members.Codec.Decode(row.Value)
		if err == nil && (best == 0 || c.counted.members < best) {
			c.counted.add(&entry)
		}
	}
	c.size += len(rows)
}

// Row returns the team's row, which is absent if it has no entry.
func (c *TeamCount) Row(team string) store.Row {
	t := c.counted
	t.members = c.size
	return store.Row{Key: c.teams.Codec.Key(team), Content: t.encode(c.members, c.teams)}
}
