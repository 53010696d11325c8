package embedded

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// SQLite has to write in order to delete, so on a full disk nothing could be deleted. The folder therefore keeps a file
// that only takes up room, and gives that room to a deletion which the disk has refused.
const (
	reserveFile = "laurel.reserve"

	// The reserve holds the deletion's own pages, and those that must move from the write-ahead log to the database. SQLite
	// moves them whenever it has 4 MiB.
	minReserve = 256 << 10
	maxReserve = 8 << 20
)

// The limits on the size of the database. SQLite raises one that is too low to the size that the database has.
const (
	capPages   = `PRAGMA max_page_count = 1`
	uncapPages = `PRAGMA max_page_count = 4294967294`
)

func (d *disk) reservePath() string { return filepath.Join(filepath.Dir(d.path), reserveFile) }

// transactOnReserve frees the reserve, runs a transaction, and takes back what is left. Until all of it is back, other
// writes may only reuse the database's free pages, or they would leave nothing for the next deletion.
func (d *disk) transactOnReserve(work func() error) error {
	defer func() {
		d.reserved, d.isCapped = 0, d.pragma(capPages) == nil
		d.refillReserve()
	}()
	if err := errors.Join(os.RemoveAll(d.reservePath()), d.pragma(uncapPages)); err != nil {
		return err
	}
	const reuseWAL = `PRAGMA wal_checkpoint(PASSIVE)`
	_ = d.pragma(reuseWAL) // the transaction tells whether there is room
	err := d.transact(work)
	_ = d.pragma(reuseWAL)
	return err
}

// growReserve follows a commit, since the reserve grows with the write-ahead log. A whole one costs no look at the disk.
func (d *disk) growReserve() {
	if d.reserved < maxReserve && !d.isCapped {
		d.refillReserve()
	}
}

// refillReserve takes as much of the reserve as the disk has. A disk that is too full for it fails the next write, which
// is reported.
func (d *disk) refillReserve() {
	wanted := min(minReserve*(1+2*sizeOf(d.path+"-wal")/minReserve), maxReserve)
	if d.reserved < wanted {
		_ = appendNoise(d.reservePath(), wanted-sizeOf(d.reservePath()))
		d.reserved = sizeOf(d.reservePath())
	}
	if d.isCapped && d.reserved >= wanted {
		d.isCapped = d.pragma(uncapPages) != nil
	}
}

// appendNoise writes random bytes, since a file system that compresses would keep no room for zeros.
func appendNoise(path string, size int64) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = io.CopyN(file, rand.Reader, size)
	return errors.Join(err, file.Close())
}

// sizeOf is 0 for a file that is missing.
func sizeOf(path string) int64 {
	file, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return file.Size()
}

func (d *disk) pragma(statement string) error {
	_, err := d.conn.ExecContext(context.Background(), statement)
	return err
}
