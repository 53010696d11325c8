// Package httpapi is Laurel's HTTP service.
package httpapi

import (
	"context"
	"net"
	"net/http"

	"github.com/laurelrank/laurel"
)

// Server answers the HTTP API. Its routes are not mounted yet.
type Server struct{ http.Handler }

// New returns a Server for db.
func New(_ *laurel.DB, cfg Config) (*Server, error) {
	return &Server{http.NotFoundHandler()}, cfg.Check("127.0.0.1:0")
}

// Serve answers on listener until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	defer context.AfterFunc(ctx, func() { listener.Close() })()
	return http.Serve(listener, s)
}
