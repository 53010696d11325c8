package catalog

import (
	"context"
	"crypto/rand"
	"strconv"
	"strings"

	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/store"
)

// A generation is random text. That of a rebuilt board is the one that the board was made with, a dot, and more random
// text. So work that began on one generation can tell a rebuilt board from one that was deleted and made again.
const (
	generationLength = 12 // of base32, so 60 random bits
	rebuiltSeparator = "."
)

// NewGeneration returns the generation of a board that is being made.
func NewGeneration() string { return rand.Text()[:generationLength] }

// NextGeneration returns one for the board to be rebuilt in.
func (r Ref) NextGeneration() string { return r.Origin() + rebuiltSeparator + NewGeneration() }

// Origin is the generation that the board was made with.
func (r Ref) Origin() string {
	origin, _, _ := strings.Cut(r.Generation, rebuiltSeparator)
	return origin
}

// IsRebuilt reports whether the generation has taken the place of another.
func (r Ref) IsRebuilt() bool { return r.Generation != r.Origin() }

// Successor names the generation that the board is being rebuilt in, and is zero if it is not being rebuilt.
func (b *Board) Successor() Ref {
	next := b.Definition.Rebuilding
	if next == nil {
		return Ref{}
	}
	return Ref{b.ID, next.Generation, next.Rules.Shards}
}

// Retire puts the fences ahead of the board's version, just before its successor takes over. Every read then looks at
// the catalog, so none is answered from this generation once the next has taken a write.
func (b *Board) Retire(ctx context.Context) error {
	ahead := b.FenceGuard()
	ahead.New, ahead.Write = store.Listing(strconv.FormatInt(b.Definition.Version+1, 10)), true
	for shard := range b.Shards() {
		applied, err := store.Apply(ctx, b.Catalog.Store, b.Partition(shard), ahead)
		if err != nil {
			return err
		}
		if !applied {
			return lane.ErrStale
		}
	}
	return nil
}
