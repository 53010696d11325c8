package rebuild

import (
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// copier turns the rows of one generation into those of the next.
type copier struct {
	from *catalog.Board
	to   *plan.Planner
	put  func(ctx context.Context, shard int, t store.Table, row store.Row) error

	vacancies map[string]map[int]plan.Vacancies // by division and old shard, if the board is resharded
}

// Copy fills the generation that [Claim] returned, but for the frames of its windows. A row that the new rules cannot
// take fails it as invalid.
func Copy(ctx context.Context, from, to *catalog.Board) error {
	loader := NewLoader(to)
	c := &copier{from: from, to: to.Planner, put: loader.Put, vacancies: map[string]map[int]plan.Vacancies{}}
	if err := c.copyTables(ctx, func(*layout.Kind) bool { return true }); err != nil {
		return err
	}
	if err := c.dealVacancies(ctx); err != nil {
		return err
	}
	if err := loader.Flush(ctx); err != nil {
		return err
	}
	return CountTeams(ctx, to)
}

// CheckScores fails as [Copy] would if a score does not fit new rules. It writes nothing, and writes may go on meanwhile.
func CheckScores(ctx context.Context, from *catalog.Board, next *rules.Set) error {
	discard := func(context.Context, int, store.Table, store.Row) error { return nil }
	c := &copier{from: from, to: plan.For(next), put: discard}
	if !c.changesNumbers() {
		return nil
	}
	return c.copyTables(ctx, func(kind *layout.Kind) bool { return kind.Value == layout.EntryValue })
}

// copyTables takes the first shard last. Where several shards have a row of no member under one key, its row then stays.
func (c *copier) copyTables(ctx context.Context, covers func(*layout.Kind) bool) error {
	for _, partition := range slices.Backward(c.from.Ref().Partitions()) {
		for tables, err := range store.TablePages(ctx, c.from.Catalog.Store, partition, "") {
			if err != nil {
				return err
			}
			err := lists.Each(tables, func(t store.Table) error {
				kind, err := c.kindToCopy(partition, t)
				if err != nil || kind == nil || !covers(kind) {
					return err
				}
				return c.copyTable(ctx, partition, t, kind)
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// kindToCopy returns the kind of a table, or nil if it is left behind.
func (c *copier) kindToCopy(p store.Partition, t store.Table) (*layout.Kind, error) {
	kind := layout.KindOf(p, t)
	if kind == nil {
		return nil, fault.Invalid("", "this Laurel does not know the board's table %s; upgrade it", fault.Quote(t.Name))
	}
	if prefix, isOfAPeriod := layout.ParsePeriod(t.Name); isOfAPeriod {
		period, err := c.from.Stored(prefix)
		if err != nil {
			return nil, errDamaged(t)
		}
		if period.Frame != nil || c.from.Progress.Deleted.Has(period.Period) {
			return nil, nil
		}
	}
	stays := treatments[kind.Value].stays
	if kind.Copy == layout.Left || t == layout.Control || stays != nil && !stays(&c.from.Rules, &c.to.Rules) {
		return nil, nil
	}
	return kind, nil
}

func (c *copier) copyTable(ctx context.Context, p store.Partition, t store.Table, kind *layout.Kind) error {
	convert, target := treatments[kind.Value].convert, t
	if kind.Value == layout.EntryValue {
		target = c.to.Table(t.Name)
	}
	for rows, err := range readAhead(ctx, c.from.Catalog.Store, p, t) {
		if err != nil {
			return err
		}
		for _, row := range rows {
			shard, isOfAMember := kind.ShardOf(row.Key, c.from.Codec, c.to.Rules.Shards)
			if !isOfAMember {
				shard = p.Shard % c.to.Rules.Shards
			}
			if convert != nil {
				if row.Content, err = convert(c, stored{p.Shard, t, row}); err != nil {
					return err
				}
			}
			if !row.Exists() {
				continue
			}
			if kind.Key == layout.EntryKey {
				row.Key = c.rekey(row.Key)
			}
			if err := c.put(ctx, shard, target, row); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *copier) rekey(key string) string { return c.to.Codec.Key(c.from.Codec.Member(key)) }

func errDamaged(t store.Table) error {
	return fault.Invalid("", "the board cannot be rebuilt while its table %s is damaged; run `laurel doctor`", fault.Quote(t.Name))
}
