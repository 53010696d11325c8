package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/core/keys"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/people"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// maxRowFindings ends the check of a table's rows, which would otherwise bury all else.
const maxRowFindings = 20

// place is a partition that is being checked.
type place struct {
	name      string // for people
	partition store.Partition
	shards    int
	board     *catalog.Board // nil outside boards
}

// checkPartition checks the tables in a partition's directory, and some that are expected, in case it has lost them.
func (c *checker) checkPartition(ctx context.Context, at place, expected []store.Table) error {
	unlisted := slices.Clone(expected)
	check := func(t store.Table) error {
		unlisted = slices.DeleteFunc(unlisted, func(other store.Table) bool { return other.Name == t.Name })
		return c.checkTable(ctx, at, t)
	}
	for tables, err := range store.TablePages(ctx, c.engine.Bare, at.partition, "") {
		if err != nil {
			return err
		}
		if err := lists.Each(tables, check); err != nil {
			return err
		}
	}
	return lists.Each(slices.Clone(unlisted), check)
}

func (c *checker) checkTable(ctx context.Context, at place, t store.Table) error {
	where := at.name + ", table " + fault.Quote(t.Name)
	if c.auditor != nil {
		faults, err := c.auditor.Verify(ctx, at.partition, t)
		for _, problem := range faults {
			c.damage("%s: %s", where, problem)
		}
		if err != nil || len(faults) > 0 { // the store may be unable to scan it
			return err
		}
	}
	kind := layout.KindOf(at.partition, t)
	if kind == nil {
		return nil // the bookkeeping of a restore or of the SQL record
	}
	reported := map[string]bool{} // a scan may repeat itself
	for rows, err := range store.RowPages(ctx, c.engine.Store, at.partition, t) {
		if err != nil {
			return err
		}
		for _, row := range rows {
			problem := c.checkRow(at, kind, t, row)
			if problem == nil || reported[problem.Error()] {
				continue
			}
			if len(reported) == maxRowFindings {
				c.damage("%s: there are more faults than these", where)
				return nil
			}
			reported[problem.Error()] = true
			c.damage("%s: %v", where, problem)
		}
	}
	return nil
}

// checkRow says what is wrong with a row, if anything.
func (c *checker) checkRow(at place, kind *layout.Kind, t store.Table, row store.Row) error {
	if err := c.checkValue(at, kind, t, row); err != nil {
		return err
	}
	var codec sortkey.Codec
	if at.board != nil {
		codec = at.board.Codec
	}
	shard, isOfAMember := kind.ShardOf(row.Key, codec, at.shards)
	if isOfAMember && shard != at.partition.Shard {
		return fmt.Errorf("row %s belongs in shard %d", fault.Quote(row.Key), shard)
	}
	return nil
}

func (c *checker) checkValue(at place, kind *layout.Kind, t store.Table, row store.Row) (err error) {
	switch kind.Value {
	case layout.EntryValue:
		err = checkEntry(at.board, t, row)
	case layout.BoardValue:
		_, err = c.engine.Catalog.Decode(row)
	case layout.JobValue:
		_, _, err = engine.DecodeJob(row)
	case layout.AnnouncementValue:
		_, err = engine.DecodeAnnouncement(row)
	case layout.KeyValue:
		err = keys.CheckRow(row)
	case layout.AuditValue:
		_, err = audit.Decode(row)
	case layout.ProfileValue:
		_, err = people.DecodeProfile(row)
	default:
		if at.board != nil {
			err = at.board.CheckRow(kind.Value, t, row)
		}
	}
	return err
}

func checkEntry(b *catalog.Board, t store.Table, row store.Row) error {
	if t != b.Table(t.Name) {
		return errors.New("it is not sorted as the board's rules say")
	}
	entry, err := b.Codec.Decode(row.Value)
	if err == nil && entry.Data != "" && !b.HasMatches() { // there it is a state, which the replay checks
		err = json.Unmarshal([]byte(entry.Data), new(struct{}))
	}
	if err != nil {
		return fmt.Errorf("the entry of %s cannot be read", fault.Quote(b.Codec.Member(row.Key)))
	}
	return nil
}
