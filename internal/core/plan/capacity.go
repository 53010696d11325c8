package plan

import (
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

// capacity pushes out a ranking's last entry when one too many is listed. That may be the newcomer's own.
//
// Any write can change who is last, so a capped board's lanes take writes one at a time.
type capacity struct{}

func newCapacity(set *rules.Set) follower {
	if set.Rules.Capacity == 0 {
		return nil
	}
	return capacity{}
}

func (capacity) follow(w *Writer, u update) error {
	enters := u.Is.State == store.Listed && u.Was.State != store.Listed
	if !enters {
		return nil
	}
	last, total := w.Rows.Range(u.Table, store.Span{Reverse: true, Limit: 1})
	if total <= w.Rules.Capacity || len(last) == 0 {
		return nil
	}
	return w.Take(u.Ranking, last)
}

// Take deletes rows that were read with [Rows.Range].
func (w *Writer) Take(r rules.Ranking, rows []store.Row) error {
	for _, row := range rows {
		w.Rows.Known(r.Table, row)
		if err := w.Put(r, w.Codec.Member(row.Key), store.Content{}); err != nil {
			return err
		}
	}
	return nil
}
