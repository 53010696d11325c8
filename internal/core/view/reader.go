package view

import (
	"cmp"
	"context"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// Reader is one ranking at one moment. It turns stored rows into what callers see.
type Reader struct {
	Board   *catalog.Board
	Ranking rules.Ranking
	Rows    ranking.Ranking

	*rules.Shape
	views *Views
	asked laureltype.View
	now   time.Time

	compared *Reader // the ranking of the period that the view is compared with, if any

	most ranking.MostParts // once readMostParts has been called, which whatever compares scores must do first
}

// Reader checks a view, and returns the reader of the ranking that it picks.
func (v *Views) Reader(b *catalog.Board, asked laureltype.View) (*Reader, error) {
	if err := cmp.Or(b.CheckView(asked.Segment, asked.By), checkLikedBy(asked.LikedBy)); err != nil {
		return nil, err
	}
	now := v.Catalog.Now()
	p, err := b.Viewed(asked, now)
	if err != nil {
		return nil, err
	}
	r := v.ReaderIn(b, p, asked, now)
	return r, r.checkCompare()
}

// ReaderIn is [Views.Reader] for a view that has been checked, in a period that has been found.
func (v *Views) ReaderIn(b *catalog.Board, p *rules.Period, asked laureltype.View, now time.Time) *Reader {
	r := b.Ranking(p, asked.Segment)
	if asked.By != "" {
		r = b.Teams(p, asked.By)
		asked.Profiles, asked.Likes, asked.LikedBy = false, false, "" // those of a member with a team's id are not the team's
	}
	return &Reader{Board: b, Ranking: r, Rows: b.Reader(r), Shape: b.ShapeBy(r.By), views: v, asked: asked, now: now}
}

func (v *Views) readerFor(b *catalog.Board, member string, asked laureltype.View) (*Reader, error) {
	if err := input.Member("member", member); err != nil {
		return nil, err
	}
	return v.Reader(b, asked)
}

// Page turns a run of rows into a page.
func (r *Reader) Page(ctx context.Context, run ranking.Page) (laureltype.Page, error) {
	page := laureltype.Page{
		Board: r.Board.ID, Period: r.Board.ShowPeriod(r.Ranking.Period, r.now), Segment: r.Ranking.Segment, By: r.Ranking.By,
		Total: run.Total, Entries: make([]laureltype.Entry, len(run.Rows)),
	}
	err := r.show(ctx, run.Rows, page.Entries)
	r.addTiers(run.Rows, page.Entries, run.Total)
	return page, err
}

// show fills in one entry for each row.
func (r *Reader) show(ctx context.Context, rows []ranking.Ranked, entries []laureltype.Entry) error {
	for i, row := range rows {
		stored, err := r.Codec.Decode(row.Value)
		if err != nil {
			return err
		}
		entry := &entries[i]
		entry.Rank, entry.Member = row.Rank, r.Codec.Member(row.Key)
		r.Show(entry, &stored, r.now)
	}
	return r.addExtras(ctx, rows, entries)
}

// ErrNoEntry is the error for a member who is not listed in a ranking.
func ErrNoEntry(b *catalog.Board, r rules.Ranking, member string) error {
	where := "period " + fault.Quote(r.Period.ID)
	if r.By != "" {
		return fault.New(laureltype.ErrEntryNotFound, "team %s is not ranked on board %s in %s", fault.Quote(r.By+":"+member), fault.Quote(b.ID), where)
	}
	if r.Segment != "" {
		where += " and segment " + fault.Quote(r.Segment)
	}
	return fault.New(laureltype.ErrEntryNotFound, "member %s has no entry on board %s in %s", fault.Quote(member), fault.Quote(b.ID), where)
}
