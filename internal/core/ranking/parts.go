package ranking

import (
	"context"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// MostParts stands for the entries of a ranking that have as many parts as its first. Their scores alone can be compared
// with a given one. It is what their values begin with, and so the zero MostParts stands for all entries.
type MostParts string

// MostParts reads the first entry, if the codec ranks by parts.
func (r Ranking) MostParts(ctx context.Context, codec sortkey.Codec) (MostParts, error) {
	if codec.MaxParts == 0 {
		return "", nil
	}
	first, err := r.Page(ctx, Selection{Span: store.Span{Limit: 1}})
	if err != nil || len(first.Rows) == 0 {
		return "", err
	}
	return MostParts(first.Rows[0].Value[:codec.PartsSize()]), nil
}

// Includes reports whether a row has that many parts. One that was read at another moment may have more.
func (m MostParts) Includes(row store.Content) bool { return row.Value[:len(m)] <= string(m) }

// Span is where those entries are.
func (m MostParts) Span() store.Span { return store.Prefixed(string(m), 0) }
