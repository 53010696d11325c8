package embedded

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
)

// openToRead opens a folder that the process may have no right to change. It alters none of the data's files.
func (d *disk) openToRead() error {
	if _, err := os.Stat(d.path); err != nil {
		return fmt.Errorf("no store can be read in it: %w", err)
	}
	if err := d.shareLock(); err != nil {
		return err
	}
	parameters, err := d.readOnlyParameters()
	if err != nil {
		return err
	}
	if err := d.connect(parameters); err != nil {
		return err
	}
	if d.version == 0 {
		return errors.New("no store can be read in it: " + databaseFile + " is empty")
	}
	if d.version < formatVersion {
		return ErrOlder
	}
	return nil
}

// shareLock keeps writers out. A copy of a folder may lack the lock's file, and then no process has it open.
func (d *disk) shareLock() error {
	locked, err := d.lock.TryRLock()
	if err != nil {
		if _, missing := os.Stat(d.lock.Path()); errors.Is(missing, fs.ErrNotExist) {
			return nil
		}
		return err
	}
	if !locked {
		return ErrInUse
	}
	return nil
}

// readOnlyParameters keep SQLite from making the files by which its connections coordinate. With no writer, they need not.
func (d *disk) readOnlyParameters() (string, error) {
	wal, err := os.Stat(d.path + "-wal")
	if errors.Is(err, fs.ErrNotExist) || err == nil && wal.Size() == 0 {
		return "mode=ro&immutable=1", nil
	}
	// A crash has left commits in the write-ahead log, which "immutable" would overlook. In exclusive mode, each
	// connection indexes that log in its own memory.
	withoutLocks := "unix-none"
	if runtime.GOOS == "windows" {
		withoutLocks = "win32-none"
	}
	return "mode=ro&vfs=" + withoutLocks + "&_pragma=locking_mode(exclusive)", err
}
