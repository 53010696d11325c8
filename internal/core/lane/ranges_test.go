package lane

import (
	"slices"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
)

// listing sets one row, and then notes the keys that its table lists.
type listing struct {
	key     string
	content store.Content
	keys    []string
	total   int
}

func (l *listing) Group() string     { return l.key }
func (l *listing) Finish(*Tx, error) {}

func (l *listing) Apply(tx *Tx) error {
	tx.Get(notes, l.key)
	tx.Set(notes, l.key, l.content)
	rows, total := tx.Range(notes, store.Span{Limit: 10})
	l.keys, l.total = nil, total
	for _, row := range rows {
		l.keys = append(l.keys, row.Key)
	}
	return nil
}

func TestARangeShowsWhatTheRoundHasSet(t *testing.T) {
	for name, test := range map[string]struct {
		op   listing
		want []string
	}{
		"added":   {listing{key: "b", content: store.Listing("1")}, []string{"a", "b", "c"}},
		"changed": {listing{key: "a", content: store.Listing("2")}, []string{"a", "c"}},
		"deleted": {listing{key: "a"}, []string{"c"}},
	} {
		l := laneOn(open(t))
		do(t, l, &note{key: "a", text: "1"}, &note{key: "c", text: "1"})
		do(t, l, &test.op)
		if !slices.Equal(test.op.keys, test.want) || test.op.total != len(test.want) {
			t.Errorf("%s: listed %q of %d, want %q", name, test.op.keys, test.op.total, test.want)
		}
	}
}
