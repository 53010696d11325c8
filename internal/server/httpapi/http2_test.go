package httpapi

import (
	"context"
	"net/http/httptest"
	"testing"
	"time"
)

// deadlineWatcher hangs up after the first event, and keeps the deadline that was then left standing.
type deadlineWatcher struct {
	*httptest.ResponseRecorder
	hangUp   context.CancelFunc
	deadline time.Time
}

func (w *deadlineWatcher) Flush() { w.hangUp() }

func (w *deadlineWatcher) SetWriteDeadline(deadline time.Time) error {
	w.deadline = deadline
	return nil
}

// HTTP/2 resets a stream when its write deadline passes, even if nothing is being written.
func TestAQuietStreamHasNoDeadlineBeforeItsHeartbeat(t *testing.T) {
	const heartbeat = 15 * time.Second
	s := newService(t, keyed)
	s.ServeHTTP(httptest.NewRecorder(), newRequest(adminKey, "PUT /v1/boards/b {}"))
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	w := &deadlineWatcher{ResponseRecorder: httptest.NewRecorder(), hangUp: hangUp}
	began := time.Now()
	s.ServeHTTP(w, newRequest(adminKey, "GET /v1/boards/b/live").WithContext(ctx))
	if w.Code != 200 || (!w.deadline.IsZero() && w.deadline.Sub(began) <= heartbeat) {
		t.Errorf("got %d, and a deadline after %s", w.Code, w.deadline.Sub(began))
	}
}
