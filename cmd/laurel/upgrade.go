package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/laurelrank/laurel"
)

type upgradeCmd struct {
	storeFlags
	evictionFlag
}

func (c *upgradeCmd) Run(ctx context.Context, s *streams) (err error) {
	if err := c.checkExists(); err != nil {
		return err
	}
	if err := laurel.Upgrade(ctx, c.Store, &laurel.Options{Prefix: c.Prefix, AllowLoss: c.AllowLoss}); err != nil {
		return fmt.Errorf("%w; nothing is lost, and the command can be run again", err)
	}
	db, err := c.open(ctx, laurel.Options{ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if isEmpty(ctx, db) {
		fmt.Fprintln(s.err, "warning:", noBoards)
	}
	_, err = fmt.Fprintln(s.out, "The store has the newest format.")
	return err
}
