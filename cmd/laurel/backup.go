package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"
	"github.com/schollz/progressbar/v3"

	"github.com/laurelrank/laurel"
)

type backupCmd struct {
	File string `arg:"" help:"Where to save it; - is standard output."`
	remote
}

func (c *backupCmd) Run(ctx context.Context, s *streams) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	spinner := newSpinner(s.err, "Backing up", progressbar.OptionShowBytes(true))
	download := func(w io.Writer) error {
		defer spinner.Close()
		return api.Backup(ctx, io.MultiWriter(w, spinner))
	}
	if c.File == "-" {
		err = download(s.out)
	} else {
		err = replaceFile(c.File, download)
	}
	if err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	return nil
}

// replaceFile gives a file its new content only once that is whole and on disk. Only its owner can read it.
func replaceFile(name string, write func(io.Writer) error) error {
	if old, err := os.Lstat(name); err == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("%s is a folder, link or device; name a file, or - for standard output", name)
	}
	partial, err := os.CreateTemp(filepath.Dir(name), filepath.Base(name)+".*.partial")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	if err := errors.Join(write(partial), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), name)
}

type restoreCmd struct {
	File string `arg:"" optional:"" help:"A backup; - is standard input."`
	storeFlags
	evictionFlag
	Record string         `placeholder:"URL" help:"Rebuild from this PostgreSQL record, in place of a file."`
	Shards map[string]int `mapsep:"," placeholder:"BOARD=N" help:"Give a board a new number of shards. Repeats."`
}

func (c *restoreCmd) Run(ctx context.Context, s *streams, command *kong.Context) error {
	// LAUREL_RECORD may be set for the server's sake, so a file outranks it.
	if c.File == "" && c.Record == "" || c.File != "" && onCommandLine(command, "record") {
		return usageError("restore needs one source: a backup file, or --record")
	}
	spinner := newSpinner(s.err, "Restoring rows")
	var restored int64
	progress := func(rows int64) {
		restored = rows
		_ = spinner.Set64(rows)
	}
	err := c.restore(ctx, s, &laurel.RestoreOptions{Prefix: c.Prefix, Shards: c.Shards, Progress: progress, AllowLoss: c.AllowLoss})
	_ = spinner.Close() // a terminal that cannot be drawn on is no reason to fail
	if err != nil {
		return err
	}
	fmt.Fprintf(s.err, "Restored %d rows. A key that was deleted since they were saved works again: check `laurel key list`.\n", restored)
	return nil
}

func (c *restoreCmd) restore(ctx context.Context, s *streams, options *laurel.RestoreOptions) error {
	if c.File == "" {
		return laurel.RestoreRecord(ctx, c.Store, c.Record, options)
	}
	if isURL(c.File) { // not repeated, because it may hold a password
		return usageError("restore takes a file; give a store's URL with --store, and a record's with --record")
	}
	backup, err := openInput(c.File, s)
	if err != nil {
		return err
	}
	defer backup.Close()
	return laurel.Restore(ctx, c.Store, backup, options)
}
