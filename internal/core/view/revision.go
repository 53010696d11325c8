package view

import (
	"context"
	"hash/maphash"

	"github.com/laurelrank/laurel/internal/core/ranking"
)

// A page is built from its table, the board's definition and its period. So its revision is the table's revision plus a
// digest of the other two.

// noRevision is the revision of a page that has to be built each time.
const noRevision = 0

var digestSeed = maphash.MakeSeed()

// readIfChanged returns a page's revision and, unless that is the known one, its rows.
func (r *Reader) readIfChanged(ctx context.Context, selection ranking.Selection, known uint64) (_ ranking.Page, revision uint64, _ error) {
	// Extras read other tables, and decay follows the clock. Score bounds and a tier's may come from an earlier read.
	if r.hasExtras() || r.HalfLife != 0 || selection.Match {
		run, err := r.Rows.Page(ctx, selection)
		return run, noRevision, err
	}
	digest := r.digest()
	selection.Known = known - digest
	run, err := r.Rows.Page(ctx, selection)
	if err != nil || run.Revision == noRevision {
		return run, noRevision, err
	}
	return run, run.Revision + digest, nil
}

// digest leaves out which period it is, since another would have another table.
func (r *Reader) digest() uint64 {
	return maphash.Comparable(digestSeed, struct {
		definition string
		isClosed   bool
	}{r.Board.Row.Value, r.Board.IsClosed(r.Ranking.Period, r.now)})
}
