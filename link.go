package laurel

import (
	"context"

	"github.com/laurelrank/laurel/internal/lane"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// sweepPage is how many rows one step of a sweep deletes, so that none holds up the store.
const sweepPage = 500

// link is one pair of a relation, during a write.
type link struct{ forward, backward *lane.Cell }

func planLink(tx *lane.Tx, r layout.Relation, from, to string) link {
	return link{tx.Row(r.Forward, layout.Pair(from, to), 0), tx.Row(r.Backward, layout.Pair(to, from), 0)}
}

// knownLink is a pair that need not be read, as a range has shown whether it exists.
func knownLink(tx *lane.Tx, r layout.Relation, from, to string, exists bool) link {
	var content store.Content
	if exists {
		content = listed("")
	}
	return link{
		tx.Adopt(r.Forward, store.Row{Key: layout.Pair(from, to), Content: content}),
		tx.Adopt(r.Backward, store.Row{Key: layout.Pair(to, from), Content: content}),
	}
}

func (l link) exists() bool { return l.forward.Exists() }

// set returns by how much it changed the number of pairs.
func (l link) set(exists bool) (added int) {
	switch {
	case exists == l.exists():
		return 0
	case exists:
		l.forward.Put("")
		l.backward.Put("")
		return 1
	default:
		l.forward.Delete()
		l.backward.Delete()
		return -1
	}
}

// drain hands the ids that one id leads to, a page at a time, to a function that unlinks them.
func (db *DB) drain(ctx context.Context, p store.Partition, r layout.Relation, from string, unlink func(targets []string) error) error {
	for query := r.From(from, sweepPage); ; {
		page, err := store.ReadOne(ctx, db.store, p, query)
		if err != nil || len(page.Rows) == 0 {
			return err
		}
		if err := unlink(layout.Targets(page.Rows)); err != nil {
			return err
		}
		query.Span.From = store.After(page.Rows[len(page.Rows)-1].Key)
	}
}
