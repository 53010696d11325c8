package catalog

import (
	"context"
	"errors"
	"iter"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

const (
	boardsPerRead = 100

	// boardsAtOnce is how many boards a call that visits them all works on together, so that they share trips.
	boardsAtOnce = 128
)

// Listing is one board of the catalog, whether or not its rules can be read.
type Listing struct {
	Row   store.Row
	Ref   Ref    // without shards, if not even those can be found out
	Board *Board // nil if its rules cannot be read
	Err   error  // and why not
}

// List yields, in order of id, the boards whose ids are in a span. It ignores the span's limit. An error ends the
// sequence; a board whose rules cannot be read does not.
func (c *Catalog) List(ctx context.Context, ids store.Span) iter.Seq2[Listing, error] {
	return func(yield func(Listing, error) bool) {
		for ids.Limit = boardsPerRead; ; {
			page, err := store.ReadOne(ctx, c.Store, layout.Catalog, store.Query{Op: store.Range, Table: layout.Boards, Span: ids})
			if err != nil {
				yield(Listing{}, err)
				return
			}
			for _, row := range page.Rows {
				listing, err := c.listingOf(ctx, row)
				if !yield(listing, err) || err != nil {
					return
				}
				ids.From = store.After(row.Key)
			}
			if len(page.Rows) < boardsPerRead {
				return
			}
		}
	}
}

// All yields every board.
func (c *Catalog) All(ctx context.Context) iter.Seq2[Listing, error] {
	return c.List(ctx, store.Span{})
}

// Each visits every board, many at a time. One that fails does not keep the others from being visited.
func (c *Catalog) Each(ctx context.Context, visit func(Listing) error) error {
	var visits errgroup.Group
	visits.SetLimit(boardsAtOnce)
	for listing, err := range c.All(ctx) {
		if err != nil {
			return errors.Join(err, visits.Wait())
		}
		visits.Go(func() error { return visit(listing) })
	}
	return visits.Wait()
}

// Find returns one board, whether or not its rules can be read.
func (c *Catalog) Find(ctx context.Context, id string) (Listing, error) {
	b, err := c.Load(ctx, id)
	if unreadable, ok := errors.AsType[*UnreadableError](err); ok {
		return c.listingOf(ctx, unreadable.Row)
	}
	if err != nil {
		return Listing{}, err
	}
	return Listing{Row: b.Row, Ref: b.Ref(), Board: b}, nil
}

func (c *Catalog) listingOf(ctx context.Context, row store.Row) (Listing, error) {
	b, unreadable := c.boardIn(row)
	if unreadable == nil {
		return Listing{Row: row, Ref: b.Ref(), Board: b}, nil
	}
	ref, err := c.salvageRef(ctx, row)
	return Listing{Row: row, Ref: ref, Err: unreadable}, err
}

// salvageRef finds the data of a board whose row is damaged, from the Ref in its upkeep job or else from the row.
func (c *Catalog) salvageRef(ctx context.Context, row store.Row) (Ref, error) {
	for rows, err := range store.RowPages(ctx, c.Store, layout.Catalog, layout.Jobs) {
		if err != nil {
			return Ref{}, err
		}
		for _, jobRow := range rows {
			var args struct {
				Board Ref `json:"board"`
			}
			job, _ := jobs.Decode(jobRow) // a damaged job names nothing
			if job.Kind == UpkeepJob && json.Unmarshal(job.Args, &args) == nil && args.Board.ID == row.Key {
				return args.Board, nil
			}
		}
	}
	return SalvageRef(row), nil
}

// UpkeepJob is the kind of job that every board has for as long as it exists.
const UpkeepJob = "upkeep"

// SalvageRef returns what a damaged row still tells of where its board's data is.
func SalvageRef(row store.Row) Ref {
	var legible struct {
		Generation string `json:"generation"`
	}
	_ = json.Unmarshal([]byte(row.Value), &legible) // whatever precedes the damage is filled in
	if legible.Generation == "" {
		return Ref{ID: row.Key}
	}
	return Ref{ID: row.Key, Generation: legible.Generation, Shards: rules.MaxShards}
}
