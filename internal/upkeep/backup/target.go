package backup

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// A restore puts its token in the catalog first and takes it out last, so a store with a token is unfinished.
//
// Nobody can tell a restore that was killed from one that is slow, so a later one always takes over. Each partition
// has a copy of the token that every write guards, and the earlier one can then write nothing more.
var (
	tokens  = store.Table{Name: layout.Bookkeeping + "restore"}         // tokenKey
	touched = store.Table{Name: layout.Bookkeeping + "restore/touched"} // in the catalog: the partitions to clear up
)

const (
	tokenKey = "token"

	batchRows  = 2000
	batchBytes = 1 << 20
)

// The errors of an unfinished restore.
var (
	ErrUnfinished = errors.New("a restore into this store is running or was cut short; " +
		"let it finish, or run `laurel restore` again")
	ErrTakenOver = errors.New("another restore into this store has taken over; let that one finish")
)

// CheckFinished returns [ErrUnfinished] if a restore has begun and not ended.
func CheckFinished(ctx context.Context, s store.Store) error {
	token, err := store.GetRow(ctx, s, layout.Catalog, tokens, tokenKey)
	if err == nil && token.State != store.Absent {
		return ErrUnfinished
	}
	return err
}

// Touched reports whether an unfinished restore has written to a partition.
func Touched(ctx context.Context, s store.Store, p store.Partition) (bool, error) {
	row, err := store.GetRow(ctx, s, layout.Catalog, touched, string(AppendPartition(nil, p)))
	return row.State != store.Absent, err
}

// TouchedPartitions lists the partitions that an unfinished restore has written to.
func TouchedPartitions(ctx context.Context, s store.Store) (partitions []store.Partition, _ error) {
	for rows, err := range store.RowPages(ctx, s, layout.Catalog, touched) {
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			partitions = append(partitions, (&Decoder{Rest: row.Key}).Partition())
		}
	}
	return partitions, nil
}

// Target is a store that is being restored. It is not safe for concurrent use.
type Target struct {
	store   store.Store
	token   store.Row
	held    map[store.Partition]bool
	pending map[store.Partition]*batch
}

type batch struct {
	edits map[[2]string]store.Edit // by table and key, as a batch may not write a row twice
	bytes int
}

// Begin marks a store as being restored, if vet allows it, and clears what an earlier restore left.
func Begin(ctx context.Context, s store.Store, vet func() error) (*Target, error) {
	t := &Target{
		store: s, token: store.Row{Key: tokenKey, Content: store.Content{Value: rand.Text(), State: store.Hidden}},
		held: map[store.Partition]bool{}, pending: map[store.Partition]*batch{},
	}
	earlier, err := store.GetRow(ctx, s, layout.Catalog, tokens, tokenKey)
	if err != nil {
		return nil, err
	}
	if err := vet(); err != nil {
		return nil, err
	}
	if err := t.apply(ctx, layout.Catalog, store.Replace(tokens, earlier, t.token.Content)); err != nil {
		return nil, err
	}
	// A whole restore may have come and gone since the first look.
	if err := vet(); err != nil {
		_, undoErr := store.Apply(ctx, s, layout.Catalog, store.Replace(tokens, t.token, earlier.Content))
		return nil, errors.Join(err, undoErr)
	}
	return t, t.clearTouched(ctx)
}

// Put writes a row, by the end of the next Flush. A partition is emptied before its first row.
func (t *Target) Put(ctx context.Context, p store.Partition, e store.Edit) error {
	b := t.pending[p]
	if b == nil {
		b = &batch{edits: map[[2]string]store.Edit{}}
		t.pending[p] = b
	}
	b.edits[[2]string{e.Table.Name, e.Key}] = e
	if b.bytes += len(e.Key) + len(e.New.Value); len(b.edits) < batchRows && b.bytes < batchBytes {
		return nil
	}
	return t.flush(ctx, p)
}

// Flush writes the rows that are waiting.
func (t *Target) Flush(ctx context.Context) error {
	for p := range t.pending {
		if err := t.flush(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

func (t *Target) flush(ctx context.Context, p store.Partition) error {
	edits := slices.Collect(maps.Values(t.pending[p].edits))
	delete(t.pending, p)
	if p != layout.Catalog && !t.held[p] {
		if err := t.Clear(ctx, p); err != nil {
			return err
		}
	}
	return t.write(ctx, p, store.Batch{Changes: []store.Change{edits}})
}

// Clear empties a partition.
func (t *Target) Clear(ctx context.Context, p store.Partition) error {
	delete(t.pending, p)
	if err := t.hold(ctx, p); err != nil {
		return err
	}
	for tables, err := range store.TablePages(ctx, t.store, p, "") {
		if err != nil {
			return err
		}
		tables = slices.DeleteFunc(tables, func(table store.Table) bool {
			return table == tokens || table == touched || p == layout.Catalog && table == layout.Meta
		})
		if len(tables) > 0 {
			if err := t.write(ctx, p, store.Batch{Drops: tables}); err != nil {
				return err
			}
		}
	}
	return nil
}

// Finish declares the store whole.
func (t *Target) Finish(ctx context.Context) error {
	if err := t.Flush(ctx); err != nil {
		return err
	}
	release := store.Replace(tokens, t.token, store.Content{})
	for p := range t.held {
		if err := t.apply(ctx, p, release); err != nil {
			return err
		}
		delete(t.held, p)
	}
	return t.write(ctx, layout.Catalog, store.Batch{Drops: []store.Table{tokens, touched}})
}

// Abandon leaves the store empty. If it fails, the store stays marked as unfinished.
func (t *Target) Abandon(ctx context.Context) error {
	clear(t.pending)
	if err := t.clearTouched(ctx); err != nil {
		return err
	}
	return t.Finish(ctx)
}

func (t *Target) clearTouched(ctx context.Context) error {
	if err := t.Clear(ctx, layout.Catalog); err != nil {
		return err
	}
	partitions, err := TouchedPartitions(ctx, t.store)
	if err != nil {
		return err
	}
	return lists.Each(partitions, func(p store.Partition) error { return t.Clear(ctx, p) })
}

// hold puts the token in a partition. The catalog is asked in between, so that a later restore's token is never
// replaced, and afterwards, in case one has meanwhile finished and taken its token away.
func (t *Target) hold(ctx context.Context, p store.Partition) error {
	if p == layout.Catalog || t.held[p] {
		return nil
	}
	note := store.Batch{Changes: []store.Change{{store.Put(touched, string(AppendPartition(nil, p)), "")}}}
	for !t.held[p] {
		earlier, err := store.GetRow(ctx, t.store, p, tokens, tokenKey)
		if err != nil {
			return err
		}
		if err := t.write(ctx, layout.Catalog, note); err != nil {
			return err
		}
		if t.held[p], err = store.Apply(ctx, t.store, p, store.Replace(tokens, earlier, t.token.Content)); err != nil {
			return err
		}
	}
	return t.write(ctx, layout.Catalog, store.Batch{})
}

func (t *Target) write(ctx context.Context, p store.Partition, b store.Batch) error {
	b.Guards = []store.Edit{store.Expect(tokens, t.token)}
	outcome, err := t.store.Write(ctx, p, b)
	if err == nil && outcome.Refused {
		return ErrTakenOver
	}
	return err
}

func (t *Target) apply(ctx context.Context, p store.Partition, e store.Edit) error {
	applied, err := store.Apply(ctx, t.store, p, e)
	if err == nil && !applied {
		return ErrTakenOver
	}
	return err
}
