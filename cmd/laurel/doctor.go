package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/laurelrank/laurel"
)

// storeFlags are the flags of a command that opens the store itself.
type storeFlags struct {
	Store  string `default:"./laurel-data" help:"A folder, or a redis:// or rediss:// URL."`
	Prefix string `default:"laurel" help:"Beginning of every Redis key."`
}

func isURL(location string) bool { return strings.Contains(location, "://") }

type doctorCmd struct {
	storeFlags
}

func (c *doctorCmd) Run(ctx context.Context, s *streams) (err error) {
	if !isURL(c.Store) {
		if files, _ := os.ReadDir(c.Store); len(files) == 0 {
			return fmt.Errorf("no store can be read in %s; name its folder or URL with --store", c.Store)
		}
	}
	// Opening logs the warnings that Check is about to return.
	db, err := laurel.Open(ctx, c.Store, &laurel.Options{Prefix: c.Prefix, ReadOnly: true, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	findings, err := db.Check(ctx)
	if err != nil {
		return err
	}
	return printFindings(s, findings)
}

// printFindings fails if any finding is damage.
func printFindings(s *streams, findings []laurel.Finding) error {
	damaged := false
	for _, finding := range findings {
		label := "warning"
		if finding.Damage {
			label, damaged = "damage", true
		}
		fmt.Fprintf(s.out, "%s: %s\n", label, printable(finding.Detail))
	}
	if damaged {
		return errors.New("the store is damaged; rebuild it in an empty one with `laurel restore`")
	}
	_, err := fmt.Fprintln(s.out, "No damage found.")
	return err
}
