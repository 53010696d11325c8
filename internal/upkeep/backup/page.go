// Package backup moves rows out of a store and into another: the file that they travel in, and the protocol that
// keeps a half-filled store from being used. It knows partitions and tables, not boards.
package backup

import (
	"context"
	"iter"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// Page is some rows of one table. A row takes the place of any earlier one with its key.
type Page struct {
	Partition store.Partition
	Table     store.Table
	Rows      []store.Row
}

// Pages is a sequence that an error ends.
type Pages = iter.Seq2[Page, error]

// Partition yields the rows of every table that is not transient, in order of the tables' names.
func Partition(ctx context.Context, s store.Store, p store.Partition) Pages {
	return func(yield func(Page, error) bool) {
		for tables, err := range store.TablePages(ctx, s, p, "") {
			if err != nil {
				yield(Page{}, err)
				return
			}
			for page, err := range Tables(ctx, s, p, tables...) {
				if !yield(page, err) || err != nil {
					return
				}
			}
		}
	}
}

// Tables yields the rows of those of some tables that are not transient.
func Tables(ctx context.Context, s store.Store, p store.Partition, tables ...store.Table) Pages {
	return func(yield func(Page, error) bool) {
		for _, table := range tables {
			if layout.Transient(table) {
				continue
			}
			for rows, err := range store.RowPages(ctx, s, p, table) {
				if !yield(Page{p, table, rows}, err) || err != nil {
					return
				}
			}
		}
	}
}
