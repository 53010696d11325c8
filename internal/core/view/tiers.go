package view

import (
	"cmp"
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/laureltype"
)

// Tiers are never stored. An entry's follows from its rank, its score and the total, which a page has read anyway.

// Tiers says how a ranking is divided among the board's tiers.
func (v *Views) Tiers(ctx context.Context, board string, asked laureltype.View) (laureltype.TierCounts, error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (laureltype.TierCounts, error) {
		r, err := v.Reader(b, asked)
		if err != nil {
			return laureltype.TierCounts{}, err
		}
		return r.CountTiers(ctx)
	})
}

// CountTiers gives each tier's size and cutoff, without a scan.
func (r *Reader) CountTiers(ctx context.Context) (none laureltype.TierCounts, _ error) {
	ends, total, err := r.tierEnds(ctx, r.Tiers)
	if err != nil {
		return none, err
	}
	counts := make([]laureltype.TierCount, len(ends))
	var filled, lastIndexes []int
	start := 0
	for i, end := range ends {
		counts[i] = laureltype.TierCount{Name: r.Tiers[i].Name, Count: end.Index - start}
		if end.Index > start {
			filled, lastIndexes = append(filled, i), append(lastIndexes, end.Index-1)
		}
		start = end.Index
	}
	lasts, err := r.Rows.RowsAt(ctx, lastIndexes)
	if err != nil {
		return none, err
	}
	if len(lasts) < len(filled) {
		return r.CountTiers(ctx) // the ranking has been emptied meanwhile
	}
	for j, last := range lasts {
		counts[filled[j]].Cutoff = r.Number(0, r.scoreOf(last.Row))
	}
	return laureltype.TierCounts{Total: total, Tiers: counts}, nil
}

// tierEnds returns where each of the first few tiers ends, and the size of the ranking. Every condition holds from the
// top down to some place, so a tier runs from the end of the one before to that place, or is empty.
func (r *Reader) tierEnds(ctx context.Context, tiers []rules.Tier) (ends []ranking.Cut, total int, _ error) {
	if err := r.prepareTiers(ctx, nil, nil); err != nil {
		return nil, 0, err
	}
	positions := make([]string, len(tiers)+1) // the spare one gives the total, also on a board without tiers
	for i, tier := range tiers {
		if tier.ByScore {
			positions[i] = r.boundary(tier.Score, !r.Codec.Descending[0])
		}
	}
	counts, err := r.Rows.Count(ctx, positions...)
	if err != nil {
		return nil, 0, err
	}
	total = counts[0].Total
	var ranks []int
	for _, tier := range tiers {
		if !tier.ByScore {
			ranks = append(ranks, tier.LastRank(total))
		}
	}
	cuts, err := r.Rows.CutsAfter(ctx, ranks, total)
	if err != nil {
		return nil, 0, err
	}

	var end ranking.Cut
	for i, tier := range tiers {
		cut := ranking.Cut{Index: counts[i].Index, Position: positions[i]}
		if !tier.ByScore {
			cut, cuts = cuts[0], cuts[1:]
		}
		end = ranking.Cut{Index: max(end.Index, cut.Index), Position: max(end.Position, cut.Position)}
		ends = append(ends, end)
	}
	return ends, total, nil
}

// narrowToTier leaves of a selection only what is in a tier, if one is named.
func (r *Reader) narrowToTier(ctx context.Context, selection *ranking.Selection, name string) error {
	if name == "" {
		return nil
	}
	i, err := r.FindTier(name)
	if err != nil {
		return err
	}
	ends, _, err := r.tierEnds(ctx, r.Tiers[:i+1])
	if err != nil {
		return err
	}
	span := &selection.Span
	if i > 0 {
		span.From = max(span.From, ends[i-1].Position)
	}
	if span.To == "" || ends[i].Position < span.To {
		span.To = ends[i].Position
	}
	selection.Match = true
	return nil
}

// keepTier drops the entries that have left a tier between the reading of its bounds and that of the page.
func keepTier(page *laureltype.Page, name string) {
	if name == "" {
		return
	}
	read := len(page.Entries)
	page.Entries = slices.DeleteFunc(page.Entries, func(e laureltype.Entry) bool { return e.Tier != name })
	*page.Matched -= read - len(page.Entries)
}

// prepareTiers is the extra that reads what addTiers needs besides the rows.
func (r *Reader) prepareTiers(ctx context.Context, _ []ranking.Ranked, _ []laureltype.Entry) error {
	if !r.TiersNeedParts() {
		return nil
	}
	return r.readMostParts(ctx)
}

// addTiers labels the entries that were made from some rows of a ranking with total entries.
func (r *Reader) addTiers(rows []ranking.Ranked, entries []laureltype.Entry, total int) {
	if len(r.Tiers) == 0 {
		return
	}
	for i, row := range rows {
		entry := &entries[i]
		if entry.Rank == 0 {
			continue // a banned member's, as shown to a caller with a key
		}
		rank := cmp.Or(entry.OverallRank, entry.Rank)
		if r.most.Includes(row.Content) {
			entry.Tier = r.TierOf(rank, total, r.scoreOf(row.Row))
		} else {
			entry.Tier = r.TierByPlace(rank, total)
		}
	}
}

// addOverallTiers labels entries that are ranked among a few by their places in the whole ranking.
func (r *Reader) addOverallTiers(ctx context.Context, rows []ranking.Ranked, entries []laureltype.Entry) error {
	total := 0
	if r.TiersNeedTotal() && len(entries) > 0 {
		counts, err := r.Rows.Count(ctx, "")
		if err != nil {
			return err
		}
		total = max(counts[0].Total, entries[len(entries)-1].OverallRank) // it may have shrunk since they were read
	}
	r.addTiers(rows, entries, total)
	return nil
}

func (r *Reader) scoreOf(row store.Row) int64 {
	entry, _ := r.Codec.Decode(row.Value) // damage is reported wherever the entry itself is shown
	return r.ScoreNow(&entry, r.now)
}
