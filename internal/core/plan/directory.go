package plan

import (
	"iter"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/calendar"
)

const directoryPage = 500 // tables

// storedPeriods yields, newest first, the periods of a kind that the shard has tables of, from the one that holds an
// instant through the one that holds another. With zero instants it yields them all.
func (w *Writer) storedPeriods(kind calendar.Kind, from, through time.Time) iter.Seq[*rules.Period] {
	names := store.Prefixed(layout.KindPrefix(kind.String()), directoryPage)
	names.Reverse = true
	if !from.IsZero() {
		first, _ := w.Calendar.At(kind, from, nil) // only seasons have gaps
		last, _ := w.Calendar.At(kind, through, nil)
		names.From = string(w.Period(first).Tables)
		names.To = store.Prefixed(string(w.Period(last).Tables), 0).To
	}
	return func(yield func(*rules.Period) bool) {
		for {
			tables := w.Rows.Tables(names)
			for _, table := range tables {
				prefix, _ := layout.ParsePeriod(table.Name)
				if string(prefix) == names.To {
					continue
				}
				names.To = string(prefix) // which steps over the rest of its tables, however many segments it has
				p, err := w.Stored(prefix)
				if err == nil && !yield(p) { // doctor reports a table of no period
					return
				}
			}
			if len(tables) < directoryPage {
				return
			}
		}
	}
}
