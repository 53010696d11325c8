package rebuild

import (
	"context"
	"iter"

	"github.com/laurelrank/laurel/internal/store"
)

// pagesAhead is enough rows for the next write to be ready when one ends.
const pagesAhead = 4

// readAhead is [store.RowPages], but reads on while its caller writes. No read outlives the loop.
func readAhead(ctx context.Context, s store.Store, p store.Partition, t store.Table) iter.Seq2[[]store.Row, error] {
	type page struct {
		rows []store.Row
		err  error
	}
	return func(yield func([]store.Row, error) bool) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		pages := make(chan page, pagesAhead)
		go func() {
			defer close(pages)
			for rows, err := range store.RowPages(ctx, s, p, t) {
				pages <- page{rows, err}
				if err == nil && ctx.Err() != nil {
					pages <- page{err: ctx.Err()} // or the table would seem to end here
					return
				}
			}
		}()

		isWanted := true
		for next := range pages {
			if isWanted = isWanted && yield(next.rows, next.err); !isWanted {
				stop()
			}
		}
	}
}
