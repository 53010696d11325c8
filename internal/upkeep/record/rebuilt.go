package record

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// A rebuild moves a board to other partitions with one write of the catalog. The record must have a whole board at
// every moment, so it copies the new partitions first, then that write, and forgets the old partitions last.

// rebuiltError says that a group of partitions must be examined again, once any that are named here have been copied.
type rebuiltError struct{ uncopied []store.Partition }

func (rebuiltError) Error() string { return "a board has been rebuilt while it was being copied" }

// checkRebuilt holds back a page of the catalog in which a board moves to partitions that the record lacks.
func (w *worker) checkRebuilt(passes []*pass) error {
	var uncopied []store.Partition
	for _, p := range passes {
		if p.partition != layout.Catalog || p.about.Rebuilt == nil {
			continue
		}
		for _, mark := range p.marks {
			t, row, _ := decodeMark(mark) // a damaged one fails the copy
			if t != layout.Boards || !row.Exists() {
				continue
			}
			for _, partition := range p.about.Rebuilt(row) {
				if w.copies[partition].id == 0 {
					uncopied = append(uncopied, partition)
				}
			}
		}
	}
	if len(uncopied) > 0 {
		return rebuiltError{uncopied}
	}
	return nil
}

// checkNotDropped holds back the tables that a pass has read from the store, if their board has left the partition since
// the pass began. They may have been read while they were being dropped.
func (w *worker) checkNotDropped(ctx context.Context, p *pass) error {
	if p.about.Board == "" || !p.whole && len(p.rescans) == 0 {
		return nil
	}
	about, err := w.catalog.Describe(ctx, p.partition)
	if err == nil && about == nil {
		return rebuiltError{}
	}
	return err
}
