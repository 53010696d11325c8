package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/laurelrank/laurel"
)

// storeFlags are the flags of a command that opens the store itself.
type storeFlags struct {
	Store  string `default:"./laurel-data" help:"A folder, or a redis:// or rediss:// URL."`
	Prefix string `default:"laurel" help:"Beginning of every Redis key."`
}

// evictionFlag is for a command that fills a store without serving it.
type evictionFlag struct {
	AllowLoss bool `help:"Accept a Redis that evicts keys."`
}

func isURL(location string) bool { return strings.Contains(location, "://") }

// checkExists refuses a folder that holds no store, where the library would make one.
func (f storeFlags) checkExists() error {
	if isURL(f.Store) {
		return nil
	}
	if _, err := os.Stat(filepath.Join(f.Store, "laurel.db")); err != nil {
		return fmt.Errorf("no store can be read in %s (%w); name its folder or URL with --store", f.Store, errors.Unwrap(err))
	}
	return nil
}

func (f storeFlags) open(ctx context.Context, options laurel.Options) (*laurel.DB, error) {
	if err := f.checkExists(); err != nil {
		return nil, err
	}
	options.Prefix = f.Prefix
	return laurel.Open(ctx, f.Store, &options)
}

// noBoards is said of an empty store, since a wrong prefix or URL would otherwise pass for a healthy one.
const noBoards = "the store has no boards; if it should, check --store and --prefix"

func isEmpty(ctx context.Context, db *laurel.DB) bool {
	boards, err := db.Boards(ctx, laurel.Paging{Limit: 1})
	return err == nil && len(boards.Items) == 0
}
