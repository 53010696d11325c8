package restore

import (
	"context"
	"fmt"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
	"github.com/laurelrank/laurel/internal/upkeep/migrate"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// A store that is in use is read one table after another, so rows that were written together may not agree. Where
// one follows from another, a restore therefore derives it: an entry's state from the member's ban, its likes from
// its likers, a relation's way back from its way there, a delivery from its announcement.

func (r *restoration) putPage(ctx context.Context, page backup.Page) error {
	switch layout.HomeOf(page.Partition) {
	case layout.InCatalog:
		return lists.Each(page.Rows, func(row store.Row) error { return r.putInCatalog(ctx, page.Table, row) })
	case layout.InPeople:
		return r.place(ctx, page, sortkey.Codec{}, layout.PeopleShards)
	}
	id, generation, _ := layout.ParseBoard(page.Partition)
	board, isRestored := r.boards[id]
	switch {
	case isRestored && board.Board == nil:
		return lists.Each(page.Rows, func(row store.Row) error { return r.put(ctx, page.Partition, page.Table, row) })
	case !isRestored || board.Ref.Generation != generation || page.Table == layout.Control:
		return nil // of a deleted board, or for putFences to write
	}
	migrate.Page(board.Board, &page)
	if err := r.reshardLeagues(board.Board, &page); err != nil {
		return err
	}
	if err := r.reconcile(ctx, board.Board, page); err != nil {
		return err
	}
	return r.place(ctx, page, board.Board.Codec, board.Board.Shards())
}

func (r *restoration) put(ctx context.Context, p store.Partition, t store.Table, row store.Row) error {
	return r.target.Put(ctx, p, store.Set(t, row.Key, row.Content))
}

func (r *restoration) putInCatalog(ctx context.Context, t store.Table, row store.Row) error {
	switch {
	case t == layout.Meta && row.Key == layout.FormatKey:
		format, err := migrate.ParseFormat(row)
		r.format = format
		return err
	case t == layout.Jobs:
		r.jobs = append(r.jobs, row)
		return nil
	case t == layout.Audit:
		return lists.Each(audit.Puts(row), func(edit store.Edit) error { return r.target.Put(ctx, layout.Catalog, edit) })
	case t == layout.AuditOfBoard || t == layout.AuditOfMember:
		return nil // they are written with their items
	case t == layout.Outbox:
		event, err := engine.DecodeAnnouncement(row)
		if err != nil {
			return err
		}
		delivery := jobs.Schedule(jobs.Job{Kind: engine.DeliverJob, Name: event.ID}, atOnce)
		r.jobs = append(r.jobs, store.Row{Key: delivery.Key, Content: delivery.New})
	}
	return r.put(ctx, layout.Catalog, t, row)
}

// place writes each row to its member's shard, as the registry of tables says.
func (r *restoration) place(ctx context.Context, page backup.Page, codec sortkey.Codec, shards int) error {
	kind := layout.KindOf(page.Partition, page.Table)
	if kind == nil {
		return fmt.Errorf("this Laurel does not know table %s; upgrade it", fault.Quote(page.Table.Name))
	}
	if kind.Key == layout.BackwardPair {
		return nil
	}
	return lists.Each(page.Rows, func(row store.Row) error {
		p := page.Partition
		shard, isOfAMember := kind.ShardOf(row.Key, codec, shards)
		if !isOfAMember {
			shard = p.Shard % shards
		}
		p.Shard = shard
		if err := r.put(ctx, p, page.Table, row); err != nil || kind.Value != layout.LinkValue {
			return err
		}
		from, to := layout.SplitPair(row.Key)
		row.Key = layout.Pair(to, from)
		return r.put(ctx, p, layout.RelationFrom(page.Table).Backward, row)
	})
}

// reconcile changes a page's rows to agree with the tables before it: by name, statuses and likes precede rankings.
func (r *restoration) reconcile(ctx context.Context, b *catalog.Board, page backup.Page) error {
	if page.Table == layout.Statuses {
		for _, row := range page.Rows {
			r.statuses[row.Key] = plan.DecodeStatus(row.Content)
		}
	}
	period, _, isRanking := layout.ParseRanking(page.Table.Name)
	if !isRanking {
		return nil
	}
	liked := map[int][]*store.Row{} // by shard
	for i := range page.Rows {
		row := &page.Rows[i]
		member := b.Codec.Member(row.Key)
		row.Content = b.RowFor(r.statuses[member], row.Value)
		if b.Likes(row.Content) != 0 {
			shard := b.ShardOf(member)
			liked[shard] = append(liked[shard], row)
		}
	}
	for shard, rows := range liked {
		if err := r.recountLikes(ctx, b, shard, period, rows); err != nil {
			return err
		}
	}
	return nil
}

func (r *restoration) recountLikes(ctx context.Context, b *catalog.Board, shard int, period layout.Period, rows []*store.Row) error {
	if err := r.target.Flush(ctx); err != nil {
		return err
	}
	var bounds []store.Query
	for _, row := range rows {
		likers := period.Likes().From(b.Codec.Member(row.Key), 0)
		for _, bound := range []string{likers.Span.From, likers.Span.To} {
			bounds = append(bounds, store.Query{Op: store.Count, Table: likers.Table, Key: bound, Want: store.WantIndex})
		}
	}
	counts, err := r.engine.Store.Read(ctx, b.Partition(shard), bounds)
	if err != nil {
		return err
	}
	for i, row := range rows {
		entry, _ := b.Codec.Decode(row.Value) // it has likes, so it has been decoded before
		entry.Likes = int64(counts[2*i+1].Index - counts[2*i].Index)
		row.Value = b.Codec.Encode(&entry)
	}
	return nil
}
