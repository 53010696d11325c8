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
	format, err := p.catalog.Format(ctx)
	if err != nil {
		return err
	}
	partition := p.laneOf(member).Partition
	queries := []store.Query{{Op: store.Get, Table: layout.Profiles, Key: member}}
	if predatesIndex(format) {
		queries = append(queries, store.Query{Op: store.Get, Table: layout.NamesBegun, Key: layout.BegunKey})
	}
	for {
		results, err := p.catalog.Store.Read(ctx, partition, queries)
		if err != nil {
			return err
		}
		was := results[0].Row
		is := store.Row{Key: member}
		if is.Content, err = next(was); err != nil {
			return err
		}

		edits := []store.Edit{store.Replace(layout.Profiles, was, is.Content)}
		if predatesIndex(format) && !results[1].Row.Exists() {
			edits = append(edits, store.Expect(layout.NamesBegun, results[1].Row)) // or an upgrade could miss this profile
		} else {
			edits = append(edits, indexEdits(was, is)...)
		}
		applied, err := store.Apply(ctx, p.catalog.Store, partition, edits...)
		if applied || err != nil {
			return err
		}
	}
}

func predatesIndex(format int) bool { return format != 0 && format < layout.NamesFormat }

// indexEdits also writes the terms that stay, which an upgrade may not have reached yet.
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
	format, err := p.catalog.Format(ctx)
	if err != nil {
		return err
	}
	return lists.Each(Partitions(), func(partition store.Partition) error {
		if predatesIndex(format) { // from here on, whoever changes a profile indexes it
			if _, err := store.Apply(ctx, p.catalog.Store, partition, store.Put(layout.NamesBegun, layout.BegunKey, "")); err != nil {
				return err
			}
		}
		return p.indexShard(ctx, partition)
	})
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
