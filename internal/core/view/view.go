// Package view answers every read of a board. It checks the query, has package ranking find the rows, and turns them
// into what callers see.
package view

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/people"
	"github.com/laurelrank/laurel/laureltype"
)

// Views reads one store. Its errors are ready for callers to see.
type Views struct {
	Catalog *catalog.Catalog
	People  *people.People
}

// Info returns a board's rules.
func (v *Views) Info(ctx context.Context, board string) (laureltype.BoardInfo, error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (laureltype.BoardInfo, error) { return b.Info(), nil })
}
