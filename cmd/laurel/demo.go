package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/demo"
	"github.com/laurelrank/laurel/internal/server/httpapi"
)

type demoCmd struct {
	listenFlags
}

func (c *demoCmd) Run(ctx context.Context, s *streams) (err error) {
	folder, err := os.MkdirTemp("", "laurel-demo-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()

	// Errors only: warnings about durability do not matter to data that is about to be deleted.
	logger := slog.New(slog.NewTextHandler(s.err, &slog.HandlerOptions{Level: slog.LevelError}))
	config := httpapi.Config{
		AdminKeys: trimmed(c.AdminKey), Version: buildVersion(), Logger: logger,
		Demo: true, Guests: true, PlayerEdits: httpapi.AllEdits(), TokenSecret: rand.Text() + rand.Text(),
	}
	options := laurel.Options{SyncEverySecond: true, Logger: logger}
	return withStore(ctx, c.Listen, config, folder, &options, func(db *laurel.DB, listener net.Listener) error {
		server, err := httpapi.New(db, config)
		if err != nil {
			return err
		}
		simulation, err := demo.New(ctx, db, time.Now())
		if err != nil {
			return err
		}
		if err := demo.AddGame(ctx, db); err != nil {
			return err
		}
		fmt.Fprintf(s.out, "The demo is at %s\n", urlOf(listener, config))
		fmt.Fprintf(s.err, "A game to play is at %s/game/\n", urlOf(listener, config))
		fmt.Fprintln(s.err, "Every member but you is simulated. Ctrl-C stops it and deletes its data.")
		if len(config.AdminKeys) == 0 {
			fmt.Fprintf(s.err, "Note: %s.\n", httpapi.KeylessNotice)
		}
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() error { return server.Serve(ctx, listener) })
		group.Go(func() error { return simulation.Run(ctx) })
		return group.Wait()
	})
}
