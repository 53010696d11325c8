package people

import (
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/names"
)

// profilesPerWrite keeps the filling of the index from holding up the store.
const profilesPerWrite = 200

// changeProfile stores what next makes of a member's row, and its index rows in the same write. If another change
// comes first, it asks next again.
func (p *People) changeProfile(ctx context.Context, member string, next func(store.Row) (store.Content, error)) error {
	partition := p.laneOf(member).Partition
	for {
		was, err := store.GetRow(ctx, p.catalog.Store, partition, layout.Profiles, member)
		if err != nil {
			return err
		}
		is := store.Row{Key: member}
		if is.Content, err = next(was); err != nil {
			return err
		}

		edits := append(indexEdits(was, is), store.Replace(layout.Profiles, was, is.Content))
		applied, err := store.Apply(ctx, p.catalog.Store, partition, edits...)
		if applied || err != nil {
			return err
		}
	}
}

func indexEdits(was, is store.Row) []store.Edit {
	terms := termsOf(is)
	edits := lists.Map(terms, func(term string) store.Edit { return store.Put(layout.Names, layout.Pair(term, is.Key), "") })
	for _, term := range termsOf(was) {
		if !hasSorted(terms, term) {
			edits = append(edits, store.Delete(layout.Names, layout.Pair(term, was.Key)))
		}
	}
	return edits
}

func termsOf(row store.Row) []string {
	profile, _ := DecodeProfile(row) // a damaged profile has no name, and can still be replaced or erased
	if profile == nil {
		return nil
	}
	return names.Terms(profile.Name)
}

// IndexNames adds every stored profile to the index of names. It can be repeated, and can run beside writes.
func (p *People) IndexNames(ctx context.Context) error {
	return lists.Each(Partitions(), func(partition store.Partition) error { return p.indexShard(ctx, partition) })
}

func (p *People) indexShard(ctx context.Context, partition store.Partition) error {
	for rows, err := range store.RowPages(ctx, p.catalog.Store, partition, layout.Profiles) {
		if err != nil {
			return err
		}
		for some := range slices.Chunk(rows, profilesPerWrite) {
			if _, err := p.catalog.Store.Write(ctx, partition, indexing(some)); err != nil {
				return err
			}
		}
	}
	return nil
}

// indexing indexes each profile unless it has changed, in which case its writer has.
func indexing(profiles []store.Row) (batch store.Batch) {
	seen := map[string]bool{} // a scan may repeat itself
	for _, row := range profiles {
		if !seen[row.Key] {
			seen[row.Key] = true
			batch.Changes = append(batch.Changes, append(indexEdits(store.Row{}, row), store.Expect(layout.Profiles, row)))
		}
	}
	return batch
}
