package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi"
	"github.com/laurelrank/laurel/internal/server/webhook"
)

// listenFlags are the flags of a command that answers requests.
type listenFlags struct {
	Listen   string   `default:"${address}" help:"Host and port to answer on. Beyond loopback, an admin key is required."`
	AdminKey []string `placeholder:"KEY" help:"Keys that may do everything; 16 bytes or more. Without one, local callers are admins, and no other credential or TLS can be set."`
}

type serveCmd struct {
	listenFlags
	ServerKey  []string `placeholder:"KEY" help:"Keys with the role server: all but changing boards, backups, named keys and the audit."`
	CORSOrigin []string `name:"cors-origin" placeholder:"ORIGIN" help:"Sites whose pages may call the server."`
	tokenFlags
	playerFlags
	tlsFlags

	MemoryBudget byteSize `default:"256MiB" placeholder:"SIZE" help:"The most that requests, streams and cached pages may hold together; 256MiB by default."`

	storeFlags
	Sync     string `enum:"always,interval" default:"always" help:"Flush the embedded store before each reply (always), or once a second (interval)."`
	Record   string `placeholder:"URL" help:"A PostgreSQL database in which to keep a copy of everything, or none to retire one."`
	ReadOnly bool   `help:"Refuse every write."`

	MinReplicas  replicaCount  `default:"auto" placeholder:"N" help:"Acknowledge a write only once so many Redis replicas have it. auto waits for one whenever its master has one, and 0 never waits."`
	AllowLoss    bool          `help:"Accept a Redis that evicts keys or blocks WAIT, or a master with no append-only file, no replica and no --record."`
	StoreTimeout time.Duration `default:"2.5s" help:"How long to wait for Redis before answering 503."`
	MirrorBudget sizeOrZero    `default:"256MiB" placeholder:"SIZE" help:"Memory for copies of the rankings in Redis that are read often; 256MiB by default, 0 for none."`

	WebhookURL    string `placeholder:"URL" help:"Where to post period.closed and finals.ready."`
	WebhookSecret string `placeholder:"SECRET" help:"What webhooks are signed with: whsec_ and then 24 bytes or more in base64."`
}

func (c *serveCmd) Run(ctx context.Context, s *streams) error {
	logger := slog.New(slog.NewTextHandler(s.err, nil))
	options := laurel.Options{
		Prefix: c.Prefix, SyncEverySecond: c.Sync == "interval", Record: c.Record, ReadOnly: c.ReadOnly, Logger: logger,
		MinReplicas: int(c.MinReplicas), AllowLoss: c.AllowLoss, StoreTimeout: c.StoreTimeout, MirrorBudget: int64(c.MirrorBudget),
	}
	if (c.WebhookURL == "") != (c.WebhookSecret == "") {
		return usageError("--webhook-url and --webhook-secret go together; give both or neither")
	}
	if c.WebhookURL != "" {
		sender, err := webhook.New(c.WebhookURL, c.WebhookSecret)
		if err != nil {
			return err
		}
		options.OnPeriodClosed, options.OnFinalsReady = sender.Send, sender.SendFinals
	}
	tlsConfig, err := c.tlsConfig(logger)
	if err != nil {
		return err
	}
	config := httpapi.Config{
		AdminKeys: trimmed(c.AdminKey), ServerKeys: trimmed(c.ServerKey), TokenSecret: c.TokenSecret,
		Tokens: c.tokenOptions(), TLS: tlsConfig, MemoryBudget: int(c.MemoryBudget),
		CORSOrigins: trimmed(c.CORSOrigin), ReadOnly: c.ReadOnly, Version: buildVersion(), Logger: logger,
	}
	if err := c.configurePlayers(&config); err != nil {
		return err
	}
	if options.BlockedNames, err = c.blockedNames(); err != nil {
		return err
	}
	return withStore(ctx, c.Listen, config, c.Store, &options, func(db *laurel.DB, listener net.Listener) error {
		server, err := httpapi.New(db, config)
		if err != nil {
			return err
		}
		go paceCollector(ctx)
		logger.Info("serving", "url", urlOf(listener, config), "version", config.Version, "keys", len(config.AdminKeys) > 0)
		return server.Serve(ctx, listener)
	})
}

// withStore checks the settings and takes the address before it opens the store, so that a start which is bound to
// fail leaves no folder behind.
func withStore(
	ctx context.Context, address string, config httpapi.Config, store string, options *laurel.Options,
	serve func(*laurel.DB, net.Listener) error,
) error {
	if err := config.Check(address); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer listener.Close()
	db, err := laurel.Open(ctx, store, options)
	if err != nil {
		return err
	}
	return errors.Join(serve(db, listener), db.Close())
}

func urlOf(listener net.Listener, config httpapi.Config) string {
	if config.TLS != nil {
		return "https://" + listener.Addr().String()
	}
	return "http://" + listener.Addr().String()
}

// trimmed lets a list be written "a, b".
func trimmed(items []string) []string {
	for i, item := range items {
		items[i] = strings.TrimSpace(item)
	}
	return items
}
