package view

import (
	"context"
	"errors"

	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/laureltype"
)

// Unfence stops the reader from checking the fence. It is for the reply to a write that is already stored, which must
// not be run again.
func (r *Reader) Unfence() {
	r.Rows.Source = r.Board.Unfenced()
	if r.compared != nil {
		r.compared.Unfence()
	}
}

// StandingOf is [Reader.Standing] for a row that has just been written. If the member is not listed, being banned or
// removed since, it shows that row without a rank.
func (r *Reader) StandingOf(ctx context.Context, member string, written store.Content) (laureltype.Standing, error) {
	standing, err := r.Standing(ctx, member)
	if !errors.Is(err, laureltype.ErrEntryNotFound) {
		return standing, err
	}
	run, err := r.Rows.Page(ctx, ranking.Selection{Span: store.Span{Limit: 1}})
	if err != nil {
		return standing, err
	}
	var entry [1]laureltype.Entry
	err = r.show(ctx, []ranking.Ranked{{Row: store.Row{Key: r.Codec.Key(member), Content: written}}}, entry[:])
	return laureltype.Standing{Entry: entry[0], Total: run.Total}, err
}
