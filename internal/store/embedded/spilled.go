package embedded

import (
	"context"
	"fmt"

	"github.com/laurelrank/laurel/internal/store"
)

// This file is the SQL for rows that have been spilled: moved out of memory, to a row of SQLite's each.

// rowCounts counts a table's spilled rows.
type rowCounts struct{ listed, hidden int }

func (c rowCounts) any() bool { return c != rowCounts{} }

func (c *rowCounts) add(state store.State, n int) {
	switch state {
	case store.Listed:
		c.listed += n
	case store.Hidden:
		c.hidden += n
	case store.Absent:
	}
}

func (d *disk) readSpilledCounts() (map[int64]rowCounts, error) {
	all := map[int64]rowCounts{}
	var id int64
	var counts rowCounts
	err := d.each(`SELECT table_id, listed, hidden FROM spilled_counts`, nil, []any{&id, &counts.listed, &counts.hidden}, func() bool {
		all[id] = counts
		return true
	})
	return all, err
}

// writeSpilled sets or deletes rows, which leaves the table with so many.
func (d *disk) writeSpilled(t *table, rows []store.Row, counts rowCounts) error {
	for _, row := range rows {
		if err := d.setSpilled(t, row); err != nil {
			return err
		}
	}
	return d.exec(`REPLACE INTO spilled_counts (table_id, listed, hidden) VALUES (?, ?, ?)`, t.id, counts.listed, counts.hidden)
}

func (d *disk) setSpilled(t *table, row store.Row) error {
	if row.State == store.Absent {
		return d.exec(`DELETE FROM spilled WHERE table_id = ? AND key = ?`, t.id, []byte(row.Key))
	}
	var position any
	if row.State == store.Listed && t.SortSize > 0 {
		position = []byte(t.Position(row))
	}
	return d.exec(`REPLACE INTO spilled (table_id, key, state, position, value) VALUES (?, ?, ?, ?, ?)`,
		t.id, []byte(row.Key), int64(row.State), position, []byte(row.Value))
}

func (d *disk) getSpilled(t *table, key string) (content store.Content, err error) {
	err = d.each(`SELECT state, value FROM spilled WHERE table_id = ? AND key = ?`, []any{t.id, []byte(key)},
		[]any{&content.State, &content.Value}, func() bool { return false })
	return content, err
}

// listedBetween is the SQL that selects a table's listed rows between two positions, and the column that orders them.
func listedBetween(t *table, from, to string) (selection, order string, args []any) {
	order = "position"
	if t.SortSize == 0 {
		order = "key"
	}
	selection = ` FROM spilled WHERE table_id = ? AND state = 1 AND ` + order + ` >= ?`
	args = []any{t.id, []byte(from)}
	if to != "" {
		selection += ` AND ` + order + ` < ?`
		args = append(args, []byte(to))
	}
	return selection, order, args
}

func (d *disk) rangeSpilled(t *table, span store.Span) (rows []store.Row, err error) {
	selection, order, args := listedBetween(t, span.From, span.To)
	if span.Reverse {
		order += " DESC"
	}
	row := store.Row{Content: store.Content{State: store.Listed}}
	err = d.each(`SELECT key, value`+selection+` ORDER BY `+order+` LIMIT ?`, append(args, span.Limit),
		[]any{&row.Key, &row.Value}, func() bool {
			rows = append(rows, row)
			return true
		})
	return rows, err
}

// countSpilled takes time in proportion to its answer.
func (d *disk) countSpilled(t *table, before string) (count int, err error) {
	if before == "" {
		return 0, nil
	}
	selection, _, args := listedBetween(t, "", before)
	err = d.each(`SELECT count(*)`+selection, args, []any{&count}, func() bool { return false })
	return count, err
}

// scanSpilled returns a page of the rows whose keys follow one, in order of key.
func (d *disk) scanSpilled(t *table, after string) (rows []store.Row, err error) {
	const pageRows, pageSize = 1000, 1 << 20
	var row store.Row
	size := 0
	err = d.each(`SELECT key, state, value FROM spilled WHERE table_id = ? AND key > ? ORDER BY key`,
		[]any{t.id, []byte(after)}, []any{&row.Key, &row.State, &row.Value}, func() bool {
			rows, size = append(rows, row), size+len(row.Value)
			return len(rows) < pageRows && size < pageSize
		})
	return rows, err
}

// purgeSpilled deletes a dropped table's rows while budget lasts, and reports whether they are all gone.
func (d *disk) purgeSpilled(id int64, budget *int) (done bool, err error) {
	var last []byte
	var size int
	err = d.each(`SELECT key, length(value) FROM spilled WHERE table_id = ? ORDER BY key`, []any{id}, []any{&last, &size},
		func() bool {
			*budget -= size + recordOverhead
			return *budget > 0
		})
	if err == nil && last != nil {
		err = d.exec(`DELETE FROM spilled WHERE table_id = ? AND key <= ?`, id, last)
	}
	if err != nil || *budget <= 0 {
		return false, err
	}
	return true, d.exec(`DELETE FROM spilled_counts WHERE table_id = ?`, id)
}

// verifySpilled checks a table's rows against their positions and counts, in one snapshot. Any goroutine may call it.
func (d *disk) verifySpilled(ctx context.Context, t *table) (findings []string, err error) {
	d.reading.RLock()
	defer d.reading.RUnlock()
	var misplaced, miscounted int
	err = d.db.QueryRowContext(ctx, `
		SELECT count(*) FILTER (WHERE position IS NOT iif(state = 1 AND ?2 > 0, CAST(substr(value, 1, ?2) || key AS BLOB), NULL)),
			(SELECT count(*) FROM tables WHERE id = ?1 AND name IS NOT NULL) AND
			(count(*) FILTER (WHERE state = 1), count(*) FILTER (WHERE state = 2)) IS NOT
			(SELECT listed, hidden FROM spilled_counts WHERE table_id = ?1)
		FROM spilled WHERE table_id = ?1`, t.id, t.SortSize).Scan(&misplaced, &miscounted)
	if misplaced > 0 {
		findings = append(findings, fmt.Sprintf("%d rows on disk are out of order", misplaced))
	}
	if miscounted > 0 {
		findings = append(findings, "the rows on disk are miscounted")
	}
	return findings, err
}
