package record

import (
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/jackc/pgx/v5"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// hashCount, as a number of shards, makes a member's shard a hash that stands for them.
const hashCount = math.MaxInt

func hashOf(member string) int { return layout.Shard(member, hashCount) }

// lostRow is a row as the record had it, and as the store had it after a failover.
type lostRow struct {
	table       store.Table
	key         string
	lost, found store.Content
}

// scanLostRow reads the columns of a lostRow, which come after one other and before any more.
func scanLostRow(row pgx.CollectableRow, leading any, more ...any) (r lostRow, err error) {
	var key, lost, found []byte
	var lostHidden, foundHidden *bool
	t := &r.table
	into := []any{leading, &t.Name, &t.SortSize, &t.TieSize, &t.Dense, &key, &lost, &lostHidden, &found, &foundHidden}
	if err := row.Scan(append(into, more...)...); err != nil {
		return r, err
	}
	r.key, r.lost, r.found = string(key), contentOf(lost, lostHidden), contentOf(found, foundHidden)
	t.Name, err = originalText(t.Name)
	return r, err
}

func contentOf(value []byte, isHidden *bool) store.Content {
	switch {
	case value == nil:
		return store.Content{}
	case isHidden != nil && *isHidden:
		return hidden(string(value))
	}
	return store.Content{Value: string(value), State: store.Listed}
}

// columnsOf is the inverse of contentOf.
func columnsOf(c store.Content) []any {
	if c.State == store.Absent {
		return []any{nil, nil}
	}
	return []any{[]byte(c.Value), c.State == store.Hidden}
}

// worthKeeping leaves out what the store makes again by itself, and what expires.
func (r lostRow) worthKeeping(p store.Partition) bool {
	if p == layout.Catalog {
		return r.table == layout.Boards || r.table == layout.GlobalBans
	}
	expires := r.table == layout.Retries || r.table == layout.Pops || r.table == layout.Popped
	expired := expires && r.lost.State == store.Absent
	return r.table != layout.Control && r.table != layout.MatchHead && r.table != layout.Rates && !expired
}

// mentions returns the hashes of the members whose erasure deletes the row: those in its value, or else in its key.
func (r lostRow) mentions(about *Description) []int {
	hashes := []int{}
	if about.Mentions != nil {
		for _, version := range []store.Content{r.lost, r.found} {
			hashes = append(hashes, lists.Map(about.Mentions(r.table, store.Row{Key: r.key, Content: version}), hashOf)...)
		}
	}
	if owner, owned := about.owner(r.table, r.key); owned && len(hashes) == 0 {
		from, to := layout.SplitPair(r.key)
		return []int{owner, hashOf(from), hashOf(to)}
	}
	return hashes
}

// keep adds a row to laurel_lost.
func (t *transaction) keep(ctx context.Context, p *pass, r lostRow, replayable bool) error {
	const insert = `
		INSERT INTO laurel_lost_rows (state, name, shard, board, digest, key, owner, mentions, removal,
			table_name, sort_size, tie_size, dense, value, hidden, found, found_hidden, period, segment, member, score, at)
		VALUES ($1, $2, $3, nullif($4, ''), $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22)`
	if !r.worthKeeping(p.partition) {
		return nil
	}
	board, state := p.about.Board, Manual
	owner, owned := p.about.owner(r.table, r.key)
	if owned && replayable {
		state = Waiting
	}
	if r.table == layout.Boards {
		board = r.key
	}

	// A banned member's entry is shown too, and a lost deletion shows the entry that it had deleted.
	shown := store.Row{Key: r.key, Content: store.Content{Value: r.lost.Value, State: store.Listed}}
	if r.lost.State == store.Absent {
		shown.Value = r.found.Value
	}
	var removal []byte
	if entry, ok := p.about.entry(r.table, shown); ok {
		removal = []byte(digest(layout.Statuses, entry.Member))
	}
	table, err := t.tableColumns(ctx, r.table)
	if err != nil {
		return err
	}
	entry, err := t.entryColumns(ctx, p.about, r.table, shown)
	if err != nil {
		return err
	}
	if r.table == layout.GlobalBans {
		const memberColumn = 2
		if entry[memberColumn], err = t.storedText(ctx, r.key); err != nil {
			return err
		}
	}
	place := []any{state, p.partition.Name, p.partition.Shard, board, []byte(digest(r.table, r.key)), []byte(r.key), owner, r.mentions(p.about), removal}
	return t.queue(ctx, insert, slices.Concat(place, table, columnsOf(r.lost), columnsOf(r.found), entry)...)
}

// outdateLost bars the replay of every member that a page of marks has written to. A deletion that the store has now
// made again is no longer lost.
func (p *pass) outdateLost(ctx context.Context, tx *transaction) error {
	var owners []int
	var digests, deletions [][]byte
	var dropped []string
	for _, mark := range p.marks {
		t, row, _ := decodeMark(mark) // a damaged one fails the copy
		digests = append(digests, []byte(digestOf(mark)))
		if row.State == store.Absent {
			deletions = append(deletions, []byte(digestOf(mark)))
		} else if owner, owned := p.about.owner(t, row.Key); owned {
			owners = append(owners, owner)
		}
	}
	everything := p.whole
	for _, request := range p.rescans {
		t, _, _ := decodeMark(request)
		name, err := tx.storedText(ctx, t.Name)
		if err != nil {
			return err
		}
		dropped, everything = append(dropped, name), everything || t == everyTable
	}

	const outdate = `UPDATE laurel_lost_rows SET state = 'changed'
		WHERE (name, shard) = ($1, $2) AND state IN ('waiting', 'requested') AND ($3 OR owner = ANY ($4) OR owner IN (
			SELECT owner FROM laurel_lost_rows
			WHERE (name, shard) = ($1, $2) AND (digest = ANY ($5) OR removal = ANY ($5) OR table_name = ANY ($6))))`
	if err := tx.queue(ctx, outdate, p.partition.Name, p.partition.Shard, everything, owners, digests, dropped); err != nil {
		return err
	}
	const done = `DELETE FROM laurel_lost_rows
		WHERE (name, shard) = ($1, $2) AND value IS NULL AND (digest = ANY ($3) OR table_name = ANY ($4))`
	return tx.queue(ctx, done, p.partition.Name, p.partition.Shard, deletions, dropped)
}

// countLost tells every process, through the catalog, how many lost rows are kept.
func (w *worker) countLost(ctx context.Context) error {
	if err := w.db.scan(ctx, `SELECT count(*) FROM laurel_lost_rows`, nil, &w.lost); err != nil {
		return err
	}
	var count store.Content
	if w.lost > 0 {
		count = hidden(strconv.Itoa(w.lost))
	}
	told, err := store.GetRow(ctx, w.store, layout.Catalog, state, lostKey)
	if err == nil && told.Content != count {
		_, err = store.Apply(ctx, w.store.Store, layout.Catalog, store.Set(state, lostKey, count))
	}
	return err
}
