package live

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/budget"
)

const (
	heartbeatInterval = 15 * time.Second // well within the idle timeouts of common proxies
	recheckInterval   = time.Second      // how soon a stream with no news notices that its token has expired
	stallTimeout      = 5 * time.Second  // a subscriber that takes no event for this long is dropped
)

var heartbeat = []byte(": heartbeat\n\n")

// Permit says why a subscriber may no longer see a board with the given readers, or returns nil.
type Permit func(readers laurel.Audience) error

// Stream sends a view's page at once and whenever it changes, until ctx ends, permit refuses, the view is gone or
// the hub closes. It outlasts a store that is away. It returns an error only if it has written nothing.
func (h *Hub) Stream(ctx context.Context, w http.ResponseWriter, view View, caller budget.Caller, permit Permit) error {
	f, fresh, err := h.join(view, caller)
	if err != nil {
		return err
	}
	defer h.leave(view, caller, f)

	select {
	case <-fresh:
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-h.closed.Done():
		return errClosed
	}
	first := f.latest.Load()
	if first.err != nil {
		return first.err
	}
	if err := permit(first.readers); err != nil {
		return err
	}

	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx holds events back
	out := &subscriber{w: w, control: http.NewResponseController(w), permit: permit}
	if reason, ok := errors.AsType[*laurel.Error](h.follow(ctx, f, first, out)); ok {
		// A comment is invisible to programs, which learn the reason when they reconnect, and plain to someone with curl.
		_ = out.send([]byte(": ended: " + reason.Code + "\n\n"))
	}
	return nil
}

// IsPassing reports whether err is one that time mends: the store is away, or the server has no room.
func IsPassing(err error) bool {
	return errors.Is(err, laurel.ErrUnavailable) || errors.Is(err, laurel.ErrRateLimited)
}

// follow returns why the stream ended.
func (h *Hub) follow(ctx context.Context, f *feed, current *state, out *subscriber) error {
	recheck := time.NewTicker(recheckInterval)
	defer recheck.Stop()
	for {
		if err := out.update(current); err != nil {
			return err
		}
		select {
		case <-current.superseded:
			current = f.latest.Load()
		case <-recheck.C:
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-h.closed.Done():
			return errClosed
		}
	}
}

type subscriber struct {
	w       http.ResponseWriter
	control *http.ResponseController
	permit  Permit

	shown    *state // the last read that succeeded
	lastSent time.Time
}

// update sends whatever is due: a page that the subscriber has not seen, or a heartbeat.
func (s *subscriber) update(current *state) error {
	if IsPassing(current.err) && !current.outgrown {
		current = s.shown
	}
	if current.err != nil {
		return current.err
	}
	if err := s.permit(current.readers); err != nil {
		return err
	}
	isNews := s.shown == nil || !bytes.Equal(s.shown.event, current.event)
	s.shown = current
	switch {
	case isNews:
		return s.send(current.event)
	case time.Since(s.lastSent) >= heartbeatInterval:
		return s.send(heartbeat)
	}
	return nil
}

// send replaces the server's deadline for the whole reply with one for this event.
func (s *subscriber) send(event []byte) error {
	s.lastSent = time.Now()
	if err := s.control.SetWriteDeadline(s.lastSent.Add(stallTimeout)); err != nil {
		return err
	}
	if _, err := s.w.Write(event); err != nil {
		return err
	}
	if err := s.control.Flush(); err != nil {
		return err
	}
	// HTTP/2 resets a stream at its deadline even while nothing is being written, so it must outlast the next heartbeat.
	return s.control.SetWriteDeadline(time.Now().Add(2 * heartbeatInterval))
}
