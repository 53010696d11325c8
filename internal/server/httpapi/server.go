// Package httpapi is Laurel's HTTP service. It decides who may call what and translates between HTTP and package
// laurel, which holds every rule of ranking.
//
// Each feature declares its routes beside their handlers, and routes.go lists the features. Routing, the reading of
// queries, authorisation, the labels of metrics and the OpenAPI description all come from those declarations.
package httpapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/cors"
	"golang.org/x/sync/semaphore"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/server/httpapi/live"
)

const (
	readHeaderTimeout = 10 * time.Second
	readTimeout       = 60 * time.Second
	writeTimeout      = 90 * time.Second // counted from the end of the headers, so it includes reading the body
	idleTimeout       = 2 * time.Minute
	shutdownGrace     = 30 * time.Second
	maxHeaderBytes    = 64 << 10
)

// KeylessNotice is what a server without an admin key says when it starts.
const KeylessNotice = "there is no admin key, so every caller is an admin; this server must not be put behind a proxy or a tunnel"

// Server answers the HTTP API for one database.
type Server struct {
	db      *laurel.DB
	cfg     Config
	keys    *auth.Keyring
	origins []string
	cors    *cors.Cors // nil without origins
	router  *router
	metrics *metrics
	memory  memory
	pages   *pageCache
	hub     *live.Hub
	openAPI func() ([]byte, error)

	wrongSecrets *throttle
	erasures     *throttle
	erasing      *semaphore.Weighted

	lastOutageLog atomic.Int64 // Unix seconds
}

// New returns a Server for db, which the caller closes once the Server is done with it.
func New(db *laurel.DB, cfg Config) (*Server, error) {
	cfg.Logger = cmp.Or(cfg.Logger, slog.Default())
	cfg.Version = cmp.Or(cfg.Version, "unknown")
	if cfg.Now == nil {
		cfg.Now = time.Now
	}
	keys, err := cfg.keyring()
	if err != nil {
		return nil, err
	}
	origins, err := cfg.origins()
	if err != nil {
		return nil, err
	}
	s := &Server{db: db, cfg: cfg, keys: keys, origins: origins, cors: newCORS(origins)}
	s.memory = divide(cmp.Or(cfg.MemoryBudget, DefaultMemoryBudget))
	s.pages = newPageCache(cfg.Now, s.memory.cache)
	s.hub = live.NewHub(s.readLive, s.memory.views)
	s.wrongSecrets = newThrottle(wrongSecretsPerMinute, time.Minute, cfg.Now)
	s.erasures, s.erasing = newThrottle(erasuresPerHour, time.Hour, cfg.Now), semaphore.NewWeighted(1)
	s.metrics = newMetrics(s)
	s.router = newRouter(cfg.routes(), s.metrics)
	s.openAPI = sync.OnceValues(func() ([]byte, error) { return describe(routes, cfg.Version) })
	return s, nil
}

// Serve answers on listener until ctx ends. It then ends the streams, lets the requests in flight finish, and
// returns nil. A Server serves once.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	defer s.hub.Close()
	if err := s.cfg.Check(listener.Addr().String()); err != nil {
		return errors.Join(err, listener.Close())
	}
	if err := s.checkNoNamedKeys(ctx); err != nil {
		return errors.Join(err, listener.Close())
	}
	if s.keys.Keyless() {
		s.cfg.Logger.Warn(KeylessNotice)
	}
	s.keys.Prepare()
	server := &http.Server{
		Handler:           s,
		ReadHeaderTimeout: readHeaderTimeout,
		ReadTimeout:       readTimeout,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		HTTP2:             http2Windows(),
		TLSConfig:         s.cfg.TLS,
		ErrorLog:          slog.NewLogLogger(s.cfg.Logger.Handler(), slog.LevelWarn),
	}
	server.RegisterOnShutdown(s.hub.Close)
	defer server.Close()

	failed := make(chan error, 1)
	go func() { failed <- accept(server, listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := server.Shutdown(grace); err != nil {
		return fmt.Errorf("cut off the requests that were still running after %s: %w", shutdownGrace, err)
	}
	return nil
}

func accept(server *http.Server, listener net.Listener) error {
	if server.TLSConfig != nil {
		return server.ServeTLS(listener, "", "") // the certificate is in TLSConfig
	}
	return server.Serve(listener)
}

// ServeHTTP implements [http.Handler].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c := newCall(s, w, r)
	defer s.finish(c)
	if err := s.dispatch(c); err != nil {
		c.fail(err)
	}
}

// dispatch judges a request in this order: where it comes from, its route, its credential, its query, its body,
// and whether there is room for it.
func (s *Server) dispatch(c *call) error {
	resource := s.router.find(c.r.URL, &c.path)
	c.endpoint = resource.endpoint(c.r.Method)

	if s.keys.Keyless() {
		if err := auth.CheckLocal(c.r, c.endpoint != nil && c.endpoint.isPage(), s.origins); err != nil {
			return forbidden("without an admin key this server takes only plainly local requests, and %v; start it with --admin-key", err)
		}
	}
	if s.cors != nil {
		s.cors.HandlerFunc(c.w, c.r)
		if c.r.Method == http.MethodOptions && c.r.Header.Get("Access-Control-Request-Method") != "" {
			c.status = http.StatusNoContent // a preflight, now answered
			if c.unread {
				c.limitBodyTime(unwantedBodyTime)
			}
			return nil
		}
	}
	if resource == nil {
		return notFound(c.r)
	}
	if c.endpoint == nil {
		allowed := strings.Join(resource.methods(), ", ")
		c.w.Header().Set("Allow", allowed)
		return refusal("method_not_allowed", "this path does not take %.20s; use %s", c.r.Method, allowed)
	}

	queryErr := c.query.parse(c.r.URL.RawQuery, c.endpoint.query)
	if c.endpoint.isPage() {
		queryErr = nil // a frame would show nothing of a problem, so the page reads its own query
	}
	if err := cmp.Or(c.authorize(), queryErr, c.mayNameLiker()); err != nil {
		return err
	}
	if err := c.readBody(); err != nil {
		return err
	}
	if err := c.hold(c.weight()); err != nil {
		return err
	}
	if err := c.refuseErasedGuest(); err != nil { // after the body, which a caller can hold back until the erasure is over
		return err
	}
	if err := c.confirmKey(); err != nil {
		return err
	}
	if c.r.Method != http.MethodGet {
		c.context = laurel.OnBehalfOf(c.context, c.caller.Name())
	}
	if c.caller.KeyName != "" && (c.endpoint.isStream() || c.endpoint.upload) {
		defer c.endWithKey()()
	}
	c.format = preferredFormat(c.r.Header)
	c.announceFormat()
	if c.endpoint.slow {
		// Only a writer that is not a connection refuses, and it has no deadline.
		_ = http.NewResponseController(c.w).SetWriteDeadline(time.Time{})
	}
	return c.endpoint.handle(c)
}

// finish records the call, and turns a panic into a 500 or, if the reply has begun, a broken connection.
func (s *Server) finish(c *call) {
	cause := recover()
	abort := cause != nil && c.status != 0
	if cause != nil && !abort {
		c.fail(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
	}
	s.metrics.observe(c.endpoint, c.status, time.Since(c.began))
	c.release()
	if abort {
		panic(cause) // net/http logs it and drops the connection
	}
}
