package embedded

import (
	"database/sql"
	"fmt"
	"hash/crc32"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/memtable"
)

// recordOverhead is what fetching a record costs a load, as the bytes of rows that it could replay in the same time.
const recordOverhead = 512

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(record memtable.Record) int64 { return int64(crc32.Checksum(record, castagnoli)) }

// weight is a record's share in the time that a load takes.
func weight(record memtable.Record) int { return len(record) + recordOverhead }

// readCatalog adds every table to c, and returns the ids of those that were dropped but not yet purged.
func (d *disk) readCatalog(c *catalog) (dropped []int64, err error) {
	var (
		id              int64
		partition, name sql.NullString
		shard           int
		shape           store.Table
		tainted         bool
	)
	spilled, err := d.readSpilledCounts()
	if err != nil {
		return nil, err
	}
	err = d.each(`SELECT id, partition, shard, name, sort_size, tie_size, dense, tainted FROM tables`, nil,
		[]any{&id, &partition, &shard, &name, &shape.SortSize, &shape.TieSize, &shape.Dense, &tainted},
		func() bool {
			c.lastID = max(c.lastID, id)
			if shape.Name = name.String; name.Valid {
				t := c.add(store.Partition{Name: partition.String, Shard: shard}, shape, id)
				t.tainted, t.spilled = tainted, spilled[id]
				t.partition.hasSpilled = t.partition.hasSpilled || t.isSplit()
			} else {
				dropped = append(dropped, id)
			}
			return true
		})
	return dropped, err
}

func (d *disk) createTable(t *table) error {
	return d.exec(`INSERT INTO tables (id, partition, shard, name, sort_size, tie_size, dense) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		t.id, t.partition.id.Name, t.partition.id.Shard, t.Name, t.SortSize, t.TieSize, t.Dense)
}

func (d *disk) dropTable(id int64) error {
	return d.exec(`UPDATE tables SET partition = NULL, name = NULL WHERE id = ?`, id)
}

func (d *disk) forgetTable(id int64) error { return d.exec(`DELETE FROM tables WHERE id = ?`, id) }

func (d *disk) setTainted(id int64, tainted bool) error {
	return d.exec(`UPDATE tables SET tainted = ? WHERE id = ?`, tainted, id)
}

func (d *disk) appendRecord(id int64, record memtable.Record) error {
	d.lastSeq++
	return d.exec(`INSERT INTO log (seq, table_id, checksum, record) VALUES (?, ?, ?, ?)`,
		d.lastSeq, id, checksum(record), []byte(record))
}

// trim deletes a table's oldest records, up to the one numbered through, while budget lasts. It reports whether it
// got that far.
func (d *disk) trim(id, through int64, budget *int) (done bool, err error) {
	var seq, size int64
	err = d.each(`SELECT seq, length(record) FROM log WHERE table_id = ? AND seq <= ? ORDER BY seq`,
		[]any{id, through}, []any{&seq, &size},
		func() bool {
			*budget -= int(size) + recordOverhead
			return *budget > 0
		})
	if err != nil {
		return false, err
	}
	return *budget > 0, d.exec(`DELETE FROM log WHERE table_id = ? AND seq <= ?`, id, seq)
}

// readRecords returns a table's log. Any goroutine may call it.
func (d *disk) readRecords(id int64) (records []memtable.Record, err error) {
	d.reading.RLock()
	defer d.reading.RUnlock()
	rows, err := d.db.Query(`SELECT seq, checksum, record FROM log WHERE table_id = ? ORDER BY seq`, id)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var (
		seq, sum int64
		record   []byte
	)
	for rows.Next() {
		if err := rows.Scan(&seq, &sum, &record); err != nil {
			return nil, err
		}
		if checksum(record) != sum {
			return nil, fmt.Errorf("record %d in %s is damaged: restore a backup", seq, d.path)
		}
		records = append(records, record)
	}
	return records, rows.Err()
}
