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
	databaseFile = "laurel.db"
	lockFile     = "laurel.lock"
	loaders      = 4 // connections that read
)

// disk is the folder. Only the writer's goroutine uses conn and the statements prepared on it.
type disk struct {
	path string
	lock *flock.Flock
	db   *sql.DB
	conn *sql.Conn

	statements map[string]*sql.Stmt
	lastSeq    int64
	version    int   // of the format
	reserved   int64 // the size of the reserve
	isCapped   bool  // the database may not grow, because the reserve is short

	// reading is shared by loads, whose snapshots would keep the write-ahead log from being truncated.
	reading sync.RWMutex
}

func openDisk(dir string, options Options) (*disk, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	d := &disk{
		path:       filepath.Join(dir, databaseFile),
		lock:       flock.New(filepath.Join(dir, lockFile)),
		statements: map[string]*sql.Stmt{},
	}
	if options.ReadOnly {
		err = d.openToRead()
	} else {
		err = d.openToWrite(!options.SyncEverySecond)
	}
	if err != nil {
		return nil, errors.Join(err, d.close())
	}
	return d, nil
}

func (d *disk) openToWrite(syncEachCommit bool) error {
	if err := d.claimFolder(); err != nil {
		return err
	}
	if err := d.connect("_pragma=busy_timeout(5000)"); err != nil {
		return err
	}
	_, err := d.conn.ExecContext(context.Background(), `PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 33554432;
		PRAGMA secure_delete = ON; PRAGMA fullfsync = ON; PRAGMA synchronous = FULL; PRAGMA cache_size = -8192;`)
	if err != nil {
		return err
	}
	if err := d.raiseFormat(); err != nil {
		return err
	}
	if !syncEachCommit {
		if err := d.exec(`PRAGMA synchronous = NORMAL`); err != nil {
			return err
		}
	}
	d.refillReserve()
	return d.conn.QueryRowContext(context.Background(), `SELECT coalesce(max(seq), 0) FROM log`).Scan(&d.lastSeq)
}

// claimFolder makes the folder and the database's file if need be, and keeps other processes out.
func (d *disk) claimFolder() error {
	if err := os.MkdirAll(filepath.Dir(d.path), 0o700); err != nil {
		return err
	}
	locked, err := d.lock.TryLock()
	if err != nil {
		return err
	}
	if !locked {
		return ErrInUse
	}
	// SQLite would make the file readable by all. Its other files take their mode from this one.
	file, err := os.OpenFile(d.path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func (d *disk) connect(parameters string) (err error) {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(d.path), "/"), RawQuery: parameters}
	if d.db, err = sql.Open("sqlite", address.String()); err != nil {
		return err
	}
	d.db.SetMaxOpenConns(1 + loaders)
	d.db.SetMaxIdleConns(loaders)
	if d.conn, err = d.db.Conn(context.Background()); err != nil {
		return err
	}
	return d.checkFormat()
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

// readTogether spares each of many queries the locking of the file.
func (d *disk) readTogether(queries func() error) error {
	if err := d.exec(`BEGIN`); err != nil {
		return err
	}
	return errors.Join(queries(), d.exec(`ROLLBACK`))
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
