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

func isURL(location string) bool { return strings.Contains(location, "://") }

type doctorCmd struct {
	storeFlags
}

func (c *doctorCmd) Run(ctx context.Context, s *streams) (err error) {
	if !isURL(c.Store) { // opening would make a store where there is none
		if _, err := os.Stat(filepath.Join(c.Store, "laurel.db")); err != nil {
			return fmt.Errorf("no store can be read in %s (%w); name its folder or URL with --store", c.Store, errors.Unwrap(err))
		}
	}
	db, err := laurel.Open(ctx, c.Store, &laurel.Options{Prefix: c.Prefix, ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	findings, err := db.Check(ctx)
	if err != nil {
		return err
	}
	// A wrong prefix or URL would otherwise pass for a healthy store.
	if boards, err := db.Boards(ctx, laurel.Paging{Limit: 1}); err == nil && len(boards.Items) == 0 {
		findings = append(findings, laurel.Finding{Detail: "the store has no boards; if it should, check --store and --prefix"})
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
