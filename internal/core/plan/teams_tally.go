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
// It is stored as an entry of the teams' shape, with the number of members as Extra, and as Data the revision and
// then the two halves of each column's sum. The row is hidden while the team is too small to be ranked.
type tally struct {
	members  int
	sums     [sortkey.MaxColumns]number.Wide // of the entries that count
	at       int64                           // the newest that any of its entries has had
	revision int64
}

const wideSize = 2 * sortkey.IntSize

// add counts an entry, unless it is nil.
func (t *tally) add(entry *sortkey.Entry) {
	if entry == nil {
		return
	}
	if t.revision == 0 && t.members <= 0 || entry.At > t.at {
		t.at = entry.At
	}
	t.members++
	for i, value := range entry.Columns {
		t.sums[i] = t.sums[i].Plus(value)
	}
}

// remove takes back what add did, but for the time.
func (t *tally) remove(entry *sortkey.Entry) {
	if entry == nil {
		return
	}
	t.members--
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
	data := sortkey.AppendInt(make([]byte, 0, sortkey.IntSize+wideSize*sortkey.MaxColumns), t.revision)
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
	if err != nil || len(entry.Data) != sortkey.IntSize+wideSize*len(teams.Columns) {
		return t, sortkey.ErrDamaged
	}
	t = tally{members: int(entry.Extra), at: entry.At, revision: sortkey.Int(entry.Data)}
	for i := range teams.Columns {
		sum := entry.Data[sortkey.IntSize+wideSize*i:]
		t.sums[i] = number.Wide{High: sortkey.Int(sum), Low: uint64(sortkey.Int(sum[sortkey.IntSize:]))}
	}
	return t, nil
}
