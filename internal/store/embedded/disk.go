package embedded

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the database/sql driver
)

const (
	databaseFile  = "laurel.db"
	lockFile      = "laurel.lock"
	applicationID = 0x4c61_7572 // "Laur"
	formatVersion = 1
	loaders       = 4 // connections that read
)

const schema = `
CREATE TABLE tables (
	id        INTEGER PRIMARY KEY,
	partition TEXT, -- NULL, as is name, from a drop until the table's records are gone
	shard     INTEGER NOT NULL,
	name      TEXT,
	sort_size INTEGER NOT NULL,
	tie_size  INTEGER NOT NULL,
	dense     INTEGER NOT NULL,
	tainted   INTEGER NOT NULL DEFAULT 0 -- whether its records may hold a deleted row
) STRICT;
CREATE TABLE log (
	seq      INTEGER PRIMARY KEY,
	table_id INTEGER NOT NULL,
	checksum INTEGER NOT NULL,
	record   BLOB NOT NULL
) STRICT;
CREATE INDEX log_by_table ON log (table_id);`

// disk is the folder. Only the writer's goroutine uses conn and the statements prepared on it.
type disk struct {
	path string
	lock *flock.Flock
	db   *sql.DB
	conn *sql.Conn

	statements map[string]*sql.Stmt
	lastSeq    int64

	// reading is shared by loads, whose snapshots would keep the write-ahead log from being truncated.
	reading sync.RWMutex
}

func openDisk(dir string, syncEachCommit bool) (*disk, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	d := &disk{
		path:       filepath.Join(dir, databaseFile),
		lock:       flock.New(filepath.Join(dir, lockFile)),
		statements: map[string]*sql.Stmt{},
	}
	locked, err := d.lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, ErrInUse
	}
	if err := d.connect(syncEachCommit); err != nil {
		return nil, errors.Join(err, d.close())
	}
	return d, nil
}

func (d *disk) connect(syncEachCommit bool) error {
	// SQLite would make the file readable by all. Its other files take their mode from this one.
	file, err := os.OpenFile(d.path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(d.path), "/"),
		RawQuery: "_pragma=busy_timeout(5000)",
	}
	if d.db, err = sql.Open("sqlite", address.String()); err != nil {
		return err
	}
	d.db.SetMaxOpenConns(1 + loaders)
	d.db.SetMaxIdleConns(loaders)
	if d.conn, err = d.db.Conn(context.Background()); err != nil {
		return err
	}
	fresh, err := d.checkFormat()
	if err != nil {
		return err
	}
	setup := `PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 33554432; PRAGMA secure_delete = ON;
		PRAGMA fullfsync = ON; PRAGMA synchronous = FULL;`
	if fresh {
		setup += fmt.Sprintf("BEGIN; %s PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT;",
			schema, applicationID, formatVersion)
	}
	if !syncEachCommit {
		setup += "PRAGMA synchronous = NORMAL;"
	}
	if _, err := d.conn.ExecContext(context.Background(), setup); err != nil {
		return err
	}
	return d.conn.QueryRowContext(context.Background(), `SELECT coalesce(max(seq), 0) FROM log`).Scan(&d.lastSeq)
}

// checkFormat refuses, before anything is written to it, a database that this version cannot read.
func (d *disk) checkFormat() (fresh bool, err error) {
	var application, version, objects int
	err = d.conn.QueryRowContext(context.Background(), `
		SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &objects)
	switch {
	case err != nil:
		return false, fmt.Errorf("reading %s: %w", databaseFile, err)
	case application == 0 && version == 0 && objects == 0:
		return true, nil
	case application != applicationID:
		return false, fmt.Errorf("%s is some other program's database", databaseFile)
	case version > formatVersion:
		return false, fmt.Errorf("its format is version %d, newer than the %d that this Laurel reads: upgrade Laurel", version, formatVersion)
	}
	return false, nil
}

// prepared compiles each query once.
func (d *disk) prepared(query string) (*sql.Stmt, error) {
	if statement := d.statements[query]; statement != nil {
		return statement, nil
	}
	statement, err := d.conn.PrepareContext(context.Background(), query)
	if err == nil {
		d.statements[query] = statement
	}
	return statement, err
}

func (d *disk) exec(query string, args ...any) error {
	statement, err := d.prepared(query)
	if err == nil {
		_, err = statement.Exec(args...)
	}
	return err
}

// each runs a query, and calls visit once each row has been scanned into columns, until it returns false.
func (d *disk) each(query string, args, columns []any, visit func() bool) error {
	statement, err := d.prepared(query)
	if err != nil {
		return err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(columns...); err != nil || !visit() {
			return err
		}
	}
	return rows.Err()
}

func (d *disk) transact(work func() error) error {
	err := d.exec(`BEGIN IMMEDIATE`)
	if err == nil {
		err = work()
	}
	if err == nil {
		err = d.exec(`COMMIT`)
	}
	if err != nil {
		_ = d.exec(`ROLLBACK`) // fails if SQLite has rolled back already, as it does when the disk is full
	}
	return err
}

// flush makes every commit so far durable. Any goroutine may call it: SQLite holds no lock on this file, so closing
// it releases none.
func (d *disk) flush() error {
	wal, err := os.OpenFile(d.path+"-wal", os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(wal.Sync(), wal.Close())
}

// truncateWAL empties the write-ahead log into the database. The caller holds d.reading.
func (d *disk) truncateWAL() error {
	var busy, frames, moved int
	err := d.conn.QueryRowContext(context.Background(), `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &frames, &moved)
	if err == nil && busy != 0 {
		return fmt.Errorf("another program is reading %s", d.path)
	}
	return err
}

func (d *disk) close() error {
	d.reading.Lock()
	defer d.reading.Unlock()
	var errs []error
	for _, statement := range d.statements {
		errs = append(errs, statement.Close())
	}
	if d.conn != nil {
		errs = append(errs, d.conn.Close())
	}
	if d.db != nil {
		errs = append(errs, d.db.Close())
	}
	return errors.Join(append(errs, d.lock.Unlock())...)
}
