package laurel

import (
	"context"
	"fmt"

	"github.com/laurelrank/laurel/internal/backup"
	"github.com/laurelrank/laurel/internal/jobs"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/sortkey"
	"github.com/laurelrank/laurel/internal/store"
)

// A store that is in use is read one table after another, so rows that were written together may not agree. Where
// one follows from another, a restore therefore derives it: an entry's state from the member's ban, its likes from
// its likers, a relation's way back from its way there, a delivery from its announcement.

func (r *restoration) putPage(ctx context.Context, page backup.Page) error {
	switch b := r.boards[r.named[page.Partition.Name]]; {
	case page.Partition == layout.Catalog:
		return each(page.Rows, func(row store.Row) error { return r.putInCatalog(ctx, page.Table, row) })
	case page.Partition == layout.People(page.Partition.Shard):
		return r.place(ctx, page, sortkey.Codec{}, layout.PeopleShards)
	case b == nil || b.partition(0).Name != page.Partition.Name || page.Table == layout.Control:
		return nil // of a deleted board, or for putFences to write
	default:
		if err := r.reconcile(ctx, b, page); err != nil {
			return err
		}
		return r.place(ctx, page, b.Codec, b.Shards())
	}
}

func (r *restoration) putInCatalog(ctx context.Context, t store.Table, row store.Row) error {
	switch t {
	case layout.Jobs:
		r.jobs = append(r.jobs, row)
		return nil
	case layout.Outbox:
		event, err := decodeAnnouncement(row)
		if err != nil {
			return err
		}
		delivery := jobs.Schedule(jobs.Job{Kind: deliverJob, Name: event.ID}, atOnce)
		r.jobs = append(r.jobs, store.Row{Key: delivery.Key, Content: delivery.New})
	}
	return r.target.Put(ctx, layout.Catalog, store.Set(t, row.Key, row.Content))
}

// place writes each row to its member's shard.
func (r *restoration) place(ctx context.Context, page backup.Page, codec sortkey.Codec, shards int) error {
	shardOf := placement(page.Table, codec, shards)
	if shardOf == nil {
		return fmt.Errorf("this Laurel does not know table %s; upgrade it", quoted(page.Table.Name))
	}
	relation, isRelation := relationOf(page.Table)
	if isRelation && page.Table == relation.Backward {
		return nil
	}
	return each(page.Rows, func(row store.Row) error {
		p := store.Partition{Name: page.Partition.Name, Shard: shardOf(row.Key)}
		if err := r.target.Put(ctx, p, store.Set(page.Table, row.Key, row.Content)); err != nil || !isRelation {
			return err
		}
		from, to := layout.SplitPair(row.Key)
		return r.target.Put(ctx, p, store.Set(relation.Backward, layout.Pair(to, from), row.Content))
	})
}

// reconcile changes a page's rows to agree with the tables before it: by name, marks and likes precede rankings.
func (r *restoration) reconcile(ctx context.Context, b *board, page backup.Page) error {
	if page.Table == layout.Marks {
		for _, row := range page.Rows {
			r.banned[row.Key] = decodeMark(row.Content).banned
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
		if row.State = (mark{banned: r.banned[member]}).state(); b.likesOf(row.Content) != 0 {
			liked[b.shardOf(member)] = append(liked[b.shardOf(member)], row)
		}
	}
	for shard, rows := range liked {
		if err := r.recountLikes(ctx, b, shard, period, rows); err != nil {
			return err
		}
	}
	return nil
}

func (r *restoration) recountLikes(ctx context.Context, b *board, shard int, period layout.Period, rows []*store.Row) error {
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
	counts, err := r.db.store.Read(ctx, b.partition(shard), bounds)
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
