package ranking

import (
	"errors"
	"iter"

	"github.com/laurelrank/laurel/internal/files/spill"
	"github.com/laurelrank/laurel/internal/store"
)

// Whole is a copy of a ranking, made from scans of its shards and kept outside memory. Reading pages in order would
// miss a row that moves up past the cursor, and see twice one that moves down; a scan misses none.
type Whole struct {
	Ranking Ranking

	byKey, byPosition spill.Sorter
}

// Add takes rows that a scan returned.
func (w *Whole) Add(rows []store.Row) error {
	for _, row := range rows {
		if row.State != store.Listed {
			continue
		}
		if err := w.byKey.Add(row.Key, row.Value); err != nil {
			return err
		}
	}
	return nil
}

// Pages yields the rows in order, once, each ranked among the rows of the copy. A page is good until the next.
func (w *Whole) Pages(size int) iter.Seq2[Page, error] {
	return func(yield func(Page, error) bool) {
		total, err := w.dropRepeats()
		if err != nil {
			yield(Page{}, err)
			return
		}
		var place store.Result
		var previous store.Row
		page := Page{Total: total}
		for pair, err := range w.byPosition.Sorted() {
			if err != nil {
				yield(Page{}, err)
				return
			}
			row := w.row(pair)
			if previous.Exists() {
				w.Ranking.advance(&place, previous, row)
			}
			previous = row
			page.Rows = append(page.Rows, Ranked{row, w.Ranking.Style.Rank(&place)})

			page.More = place.Index+1 < total
			if page.More && len(page.Rows) < size {
				continue
			}
			if !yield(page, nil) {
				return
			}
			page.Rows = page.Rows[:0]
		}
	}
}

// dropRepeats keeps one row for each key, since a scan may return a row again, and even with another score.
func (w *Whole) dropRepeats() (total int, _ error) {
	sortSize, previous := w.Ranking.Table.SortSize, ""
	for pair, err := range w.byKey.Sorted() {
		if err != nil {
			return 0, err
		}
		if pair.Key == previous {
			continue
		}
		previous = pair.Key
		total++
		if err := w.byPosition.Add(pair.Value[:sortSize]+pair.Key, pair.Value[sortSize:]); err != nil {
			return 0, err
		}
	}
	return total, w.byKey.Close()
}

// row puts together what dropRepeats took apart: a position, and the rest of the value.
func (w *Whole) row(pair spill.Pair) store.Row {
	sortSize := w.Ranking.Table.SortSize
	return store.Row{Key: pair.Key[sortSize:], Content: store.Listing(pair.Key[:sortSize] + pair.Value)}
}

// Close releases the copy.
func (w *Whole) Close() error { return errors.Join(w.byKey.Close(), w.byPosition.Close()) }
