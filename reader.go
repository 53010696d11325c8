package laurel

import (
	"context"
	"encoding/json"
	"time"

	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/view"
)

// reader is one ranking at one moment. It turns stored rows into what callers see.
type reader struct {
	*board
	view    View
	period  *period
	ranking view.Ranking
	now     time.Time
}

func (b *board) reader(v View) (reader, error) {
	if err := b.checkSegment(v.Segment); err != nil {
		return reader{}, err
	}
	now := b.db.now()
	p, err := b.readable(v.Period, now)
	if err != nil {
		return reader{}, err
	}
	return b.readerOf(p, v, now), nil
}

func (b *board) readerOf(p *period, v View, now time.Time) reader {
	return reader{board: b, view: v, period: p, ranking: b.ranking(p, v.Segment), now: now}
}

func (r *reader) page(ctx context.Context, read view.Page) (Page, error) {
	page := Page{
		Board: r.id, Period: r.shownPeriod(r.period, r.now), Segment: r.view.Segment, Total: read.Total,
		Entries: make([]Entry, len(read.Rows)),
	}
	return page, r.present(ctx, read.Rows, page.Entries)
}

// present fills in one entry for each row.
func (r *reader) present(ctx context.Context, rows []view.Ranked, entries []Entry) error {
	for i, row := range rows {
		stored, err := r.Codec.Decode(row.Value)
		if err != nil {
			return err
		}
		entry := &entries[i]
		entry.Rank, entry.Member, entry.At = row.Rank, r.Codec.Member(row.Key), time.UnixMicro(stored.At).UTC()
		entry.Score = r.format(0, r.shownScore(stored.Columns[0], r.now))
		if len(r.rules.Tiebreaks) > 0 {
			entry.Tiebreaks = make(map[string]Number, len(r.rules.Tiebreaks))
			for column, tiebreak := range r.rules.Tiebreaks {
				entry.Tiebreaks[tiebreak.Name] = r.format(column+1, stored.Columns[column+1])
			}
		}
		if stored.Data != "" {
			entry.Data = json.RawMessage(stored.Data)
		}
		if r.view.Likes {
			entry.Likes = new(int(stored.Likes))
		}
	}
	if r.view.Likes && r.view.Segment != "" {
		if err := r.addSharedLikes(ctx, entries); err != nil {
			return err
		}
	}
	if r.view.Profiles {
		return r.db.addProfiles(ctx, entries)
	}
	return nil
}

// addSharedLikes gives a segment's entries the likes that are kept with their whole-board entries.
func (r *reader) addSharedLikes(ctx context.Context, entries []Entry) error {
	rows, err := getMembers(ctx, r.ranking.Source, r.period.whole, mapped(entries, Entry.member), r.Codec.Key)
	for i, row := range rows {
		*entries[i].Likes = r.likesOf(row.Content)
	}
	return err
}

func (e Entry) member() string { return e.Member }

// getMembers reads the rows of some members, in one batch for each shard.
func getMembers(ctx context.Context, source view.Source, table store.Table, members []string, key func(string) string) ([]store.Row, error) {
	indexes := byShard(members, source.Shards(), func(index int) int { return index })
	answers, err := view.Ask(ctx, source, func(shard int) []store.Query {
		return mapped(indexes[shard], func(i int) store.Query { return store.Query{Op: store.Get, Table: table, Key: key(members[i])} })
	})
	if err != nil {
		return nil, err
	}
	rows := make([]store.Row, len(members))
	for shard, results := range answers {
		for i := range results {
			rows[indexes[shard][i]] = results[i].Row
		}
	}
	return rows, nil
}

// byShard groups something of each member by the member's shard.
func byShard[T any](members []string, shards int, of func(index int) T) [][]T {
	groups := make([][]T, shards)
	for i, member := range members {
		shard := layout.Shard(member, shards)
		groups[shard] = append(groups[shard], of(i))
	}
	return groups
}

func (b *board) errNoEntry(member string, p *period, segment string) error {
	where := "period " + quoted(p.ID)
	if segment != "" {
		where += " and segment " + quoted(segment)
	}
	return refusal(ErrEntryNotFound, "member %s has no entry on board %s in %s", quoted(member), quoted(b.id), where)
}
