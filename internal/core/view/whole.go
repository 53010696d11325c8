package view

import (
	"context"
	"errors"
	"iter"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// wholePageSize is how many entries of a whole ranking get their profiles and other extras in one read.
const wholePageSize = 1000

// All yields a whole ranking, with each member who is there throughout exactly once.
func (v *Views) All(ctx context.Context, board string, asked laureltype.View) iter.Seq2[laureltype.Entry, error] {
	return func(yield func(laureltype.Entry, error) bool) {
		open := func(b *catalog.Board) (*Reader, error) { return v.Reader(b, asked) }
		if err := v.all(ctx, v.Catalog.Handle(board), open, yield); err != nil {
			yield(laureltype.Entry{}, fault.Public(err))
		}
	}
}

func (v *Views) all(ctx context.Context, board catalog.Handle, open func(*catalog.Board) (*Reader, error), yield func(laureltype.Entry, error) bool) error {
	var whole ranking.Whole
	defer whole.Close()
	r, err := catalog.With(ctx, board, func(b *catalog.Board) (*Reader, error) {
		r, err := open(b)
		if err != nil {
			return nil, err
		}
		return r, r.copyTo(ctx, &whole)
	})
	if err != nil {
		return err
	}

	for run, err := range whole.Pages(wholePageSize) {
		if err != nil {
			return err
		}
		page, err := catalog.With(ctx, board, func(b *catalog.Board) (laureltype.Page, error) { return r.pageUnder(ctx, b, run) })
		if err != nil {
			return err
		}
		for _, entry := range page.Entries {
			if !yield(entry, nil) {
				return nil
			}
		}
	}
	return nil
}

// copyTo fills whole with the ranking's rows, in place of any that an earlier try left there.
func (r *Reader) copyTo(ctx context.Context, whole *ranking.Whole) error {
	if err := whole.Close(); err != nil {
		return err
	}
	whole.Ranking = r.Rows
	for shard := range r.Board.Shards() {
		for rows, err := range store.RowPages(ctx, r.Board.Catalog.Store, r.Board.Partition(shard), r.Rows.Table) {
			if err != nil {
				return err
			}
			if err := whole.Add(rows); err != nil {
				return err
			}
		}
	}
	return r.confirmRanking(ctx)
}

// confirmRanking fails with [lane.ErrStale] if the ranking may have been deleted during a scan, since a scan checks no
// fence.
func (r *Reader) confirmRanking(ctx context.Context) error {
	if _, err := r.Rows.Count(ctx, ""); err != nil {
		return err
	}
	again, err := r.views.Reader(r.Board, r.asked)
	if err != nil {
		return err
	}
	if again.Rows.Table != r.Rows.Table {
		return lane.ErrStale
	}
	return nil
}

// pageUnder shows rows that were copied earlier, under the board's latest rules.
func (r *Reader) pageUnder(ctx context.Context, b *catalog.Board, run ranking.Page) (laureltype.Page, error) {
	if b.Ref().Origin() != r.Board.Ref().Origin() {
		return laureltype.Page{}, fault.New(laureltype.ErrBoardNotFound, "board %s was deleted while it was being read", fault.Quote(b.ID))
	}
	if b.Ref() != r.Board.Ref() {
		return r.pageAfterRebuild(ctx, run)
	}
	latest := r.views.ReaderIn(b, r.Ranking.Period, r.asked, r.now)
	if err := latest.checkCompare(); err != nil {
		return laureltype.Page{}, err
	}
	return latest.Page(ctx, run)
}

// pageAfterRebuild goes on under the rules that the rows were copied under, unless it would need more of the old board.
func (r *Reader) pageAfterRebuild(ctx context.Context, run ranking.Page) (laureltype.Page, error) {
	page, err := r.Page(ctx, run)
	if errors.Is(err, lane.ErrStale) {
		return page, fault.New(laureltype.ErrUnavailable, "board %s was rebuilt while it was being read; read it again", fault.Quote(r.Board.ID))
	}
	return page, err
}
