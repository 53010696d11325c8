package laurel

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/sortkey"
	"github.com/laurelrank/laurel/internal/store"
)

// Finding is something that [DB.Check] has to say.
type Finding struct {
	Damage bool   // false for a warning
	Detail string // for people
}

// maxRowFindings ends the check of a table's rows, which would otherwise bury all else.
const maxRowFindings = 20

// Check reads the whole store, and reports damage and the settings that put data at risk. It changes nothing, and
// writes that run meanwhile cause no finding. An error means that the check did not finish.
func (db *DB) Check(ctx context.Context) ([]Finding, error) {
	c := &checker{db: db}
	c.auditor, _ = db.engine.(store.Auditor)
	for _, stage := range []func(context.Context) error{c.checkSettings, c.checkRecord, c.checkCatalog, c.checkPeople, c.checkBoards} {
		if err := stage(ctx); err != nil {
			return c.findings, classified(err)
		}
	}
	return c.findings, nil
}

type checker struct {
	db       *DB
	auditor  store.Auditor // nil if the store cannot examine itself
	findings []Finding
}

func (c *checker) damage(format string, args ...any) {
	c.findings = append(c.findings, Finding{Damage: true, Detail: fmt.Sprintf(format, args...)})
}

func (c *checker) warn(format string, args ...any) {
	c.findings = append(c.findings, Finding{Detail: fmt.Sprintf(format, args...)})
}

func (c *checker) checkSettings(ctx context.Context) error {
	if c.auditor == nil {
		return nil
	}
	warnings, err := c.auditor.Warnings(ctx)
	for _, warning := range warnings {
		c.warn("%s", warning)
	}
	return err
}

func (c *checker) checkRecord(ctx context.Context) error {
	status, err := c.db.record.Status(ctx)
	if status.Stopped != "" {
		c.damage("the SQL record has stopped: %s", status.Stopped)
	}
	return err
}

func (c *checker) checkCatalog(ctx context.Context) error {
	expected := []store.Table{layout.Meta, layout.Boards, layout.Jobs, layout.Outbox}
	return c.checkPartition(ctx, "the catalog", layout.Catalog, expected, func(t store.Table) rowCheck {
		return func(row store.Row) (err error) {
			switch t {
			case layout.Boards:
				_, err = c.db.newBoard(row)
			case layout.Jobs:
				_, _, err = decodeJob(row)
			case layout.Outbox:
				_, err = decodeAnnouncement(row)
			}
			return err
		}
	})
}

func (c *checker) checkPeople(ctx context.Context) error {
	expected := []store.Table{layout.Profiles, layout.FriendLists, layout.Friends.Forward, layout.Friends.Backward}
	for shard := range layout.PeopleShards {
		err := c.checkPartition(ctx, fmt.Sprintf("members, shard %d", shard), layout.People(shard), expected, func(t store.Table) rowCheck {
			placed := checkPlacement(t, sortkey.Codec{}, shard, layout.PeopleShards)
			return func(row store.Row) error {
				if t == layout.Profiles && json.Unmarshal([]byte(row.Value), new(Profile)) != nil {
					return fmt.Errorf("the profile of %s cannot be read", quoted(row.Key))
				}
				return placed(row)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) checkBoards(ctx context.Context) error {
	for span := (store.Span{Limit: defaultListLimit}); ; {
		found, err := store.ReadOne(ctx, c.db.store, layout.Catalog, store.Query{Op: store.Range, Table: layout.Boards, Span: span})
		if err != nil || len(found.Rows) == 0 {
			return err
		}
		for _, row := range found.Rows {
			span.From = store.After(row.Key)
			if b, unreadable := c.db.newBoard(row); unreadable == nil { // checkCatalog has reported the others
				if err := c.checkBoard(ctx, b); err != nil {
					return err
				}
			}
		}
	}
}

func (c *checker) checkBoard(ctx context.Context, b *board) error {
	unbounded := slices.DeleteFunc(slices.Clone(b.rules.Periods), func(kind PeriodKind) bool {
		_, kept := b.rules.Keep[kind]
		return kept || kind == PeriodAll || kind == PeriodSeason
	})
	if len(unbounded) > 0 {
		c.warn("board %s has no keep for %s, so it grows for ever; set keep to delete old periods", quoted(b.id), joined(unbounded))
	}

	expected := []store.Table{layout.Control, layout.Marks, layout.Retries, layout.Rates}
	for _, kind := range b.rules.Periods {
		if current, err := b.named(string(kind), c.db.now()); err == nil {
			expected = append(expected, current.whole)
		}
	}
	for shard := range b.Shards() {
		where := fmt.Sprintf("board %s, shard %d", quoted(b.id), shard)
		if err := c.checkFence(ctx, where, b, shard); err != nil {
			return err
		}
		if err := c.checkPartition(ctx, where, b.partition(shard), expected, func(t store.Table) rowCheck { return b.rowCheck(t, shard) }); err != nil {
			return err
		}
	}
	return nil
}

// checkFence reads in the order in which things come and go: a fence precedes the data, and outlives the board's row.
func (c *checker) checkFence(ctx context.Context, where string, b *board, shard int) error {
	data, err := c.db.store.Tables(ctx, b.partition(shard), store.Span{From: layout.Marks.Name, To: layout.Bookkeeping, Limit: 1})
	if err != nil || len(data) == 0 {
		return err
	}
	fence, err := store.ReadOne(ctx, c.db.store, b.partition(shard), fenceQuery)
	if err != nil || fence.Row.State != store.Absent {
		return err
	}
	if _, err := c.db.loadGeneration(ctx, b.ref()); err != nil {
		return unlessGone(err)
	}
	c.damage("%s: it has data but no fence, so some of its keys have been evicted or deleted", where)
	return nil
}

// rowCheck says what is wrong with a row, if anything.
type rowCheck func(store.Row) error

func (b *board) rowCheck(t store.Table, shard int) rowCheck {
	placed := checkPlacement(t, b.Codec, shard, b.Shards())
	if _, _, isRanking := layout.ParseRanking(t.Name); !isRanking {
		return placed
	}
	misshapen := t != b.tableNamed(t.Name)
	return func(row store.Row) error {
		if misshapen {
			return errors.New("it is not sorted as the board's rules say")
		}
		if entry, err := b.Codec.Decode(row.Value); err != nil || entry.Data != "" && json.Unmarshal([]byte(entry.Data), new(struct{})) != nil {
			return fmt.Errorf("the entry of %s cannot be read", quoted(b.Codec.Member(row.Key)))
		}
		return placed(row)
	}
}

func checkPlacement(t store.Table, codec sortkey.Codec, shard, shards int) rowCheck {
	shardOf := placement(t, codec, shards)
	return func(row store.Row) error {
		if shardOf != nil && shardOf(row.Key) != shard {
			return fmt.Errorf("row %s belongs in shard %d", quoted(row.Key), shardOf(row.Key))
		}
		return nil
	}
}

// checkPartition checks the tables in a partition's directory, and some that are expected, in case it has lost them.
func (c *checker) checkPartition(ctx context.Context, where string, p store.Partition, expected []store.Table, checkFor func(store.Table) rowCheck) error {
	unlisted := slices.Clone(expected)
	check := func(t store.Table) error {
		unlisted = slices.DeleteFunc(unlisted, func(other store.Table) bool { return other.Name == t.Name })
		return c.checkTable(ctx, where+", table "+quoted(t.Name), p, t, checkFor(t))
	}
	for tables, err := range store.TablePages(ctx, c.db.engine, p, "") {
		if err == nil {
			err = each(tables, check)
		}
		if err != nil {
			return err
		}
	}
	return each(slices.Clone(unlisted), check)
}

func (c *checker) checkTable(ctx context.Context, where string, p store.Partition, t store.Table, check rowCheck) error {
	if c.auditor != nil {
		faults, err := c.auditor.Verify(ctx, p, t)
		for _, fault := range faults {
			c.damage("%s: %s", where, fault)
		}
		if err != nil || len(faults) > 0 { // the store may be unable to scan it
			return err
		}
	}
	reported := map[string]bool{} // a scan may repeat itself
	for rows, err := range store.RowPages(ctx, c.db.store, p, t) {
		if err != nil {
			return err
		}
		for _, row := range rows {
			fault := check(row)
			if fault == nil || reported[fault.Error()] {
				continue
			}
			if len(reported) == maxRowFindings {
				c.damage("%s: there are more faults than these", where)
				return nil
			}
			reported[fault.Error()] = true
			c.damage("%s: %v", where, fault)
		}
	}
	return nil
}
