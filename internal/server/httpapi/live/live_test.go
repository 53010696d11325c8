package live

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/budget"
)

// These tests run in a synctest bubble, where sleeping only moves a simulated clock.

const hubBytes = 64 << 20

// board is a Source whose answer the test sets.
type board struct {
	mu      sync.Mutex
	page    string
	readers laurel.Audience
	err     error
	reads   int
}

func (b *board) read(context.Context, View, budget.Caller) ([]byte, laurel.Audience, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.reads++
	return []byte(b.page), b.readers, b.err
}

func (b *board) set(page string, readers laurel.Audience, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.page, b.readers, b.err = page, readers, err
}

func (b *board) readsSoFar() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.reads
}

// viewer is the far end of a stream.
type viewer struct {
	hangUp context.CancelFunc

	mu       sync.Mutex
	received strings.Builder
	stalled  bool
	deadline time.Time
	ended    bool
	err      error
}

func (v *viewer) Header() http.Header { return http.Header{} }
func (v *viewer) WriteHeader(int)     {}
func (v *viewer) Flush()              {}

func (v *viewer) SetWriteDeadline(deadline time.Time) error {
	v.deadline = deadline
	return nil
}

func (v *viewer) Write(p []byte) (int, error) {
	v.mu.Lock()
	if v.stalled {
		v.mu.Unlock()
		time.Sleep(time.Until(v.deadline))
		return 0, os.ErrDeadlineExceeded
	}
	defer v.mu.Unlock()
	return v.received.Write(p)
}

// after lets time pass, and returns what the viewer has been sent since it last asked.
func (v *viewer) after(d time.Duration) (text string, ended bool, err error) {
	time.Sleep(d)
	synctest.Wait()
	v.mu.Lock()
	defer v.mu.Unlock()
	defer v.received.Reset()
	return v.received.String(), v.ended, v.err
}

func (v *viewer) want(t *testing.T, within time.Duration, text string, ended bool) {
	t.Helper()
	if gotText, gotEnded, err := v.after(within); gotText != text || gotEnded != ended || err != nil {
		t.Fatalf("got %q, ended %t, %v; want %q, ended %t", gotText, gotEnded, err, text, ended)
	}
}

func publicOnly(readers laurel.Audience) error {
	if readers != laurel.AudiencePublic {
		return &laurel.Error{Code: "unauthorized"}
	}
	return nil
}

var backend = budget.Caller{Kind: budget.Key}

func watch(t *testing.T, h *Hub, limit int) *viewer { return watchAs(t, h, backend, limit) }

func watchAs(t *testing.T, h *Hub, caller budget.Caller, limit int) *viewer {
	ctx, cancel := context.WithCancel(t.Context())
	v := &viewer{hangUp: cancel}
	go func() {
		err := h.Stream(ctx, v, View{Board: "b", Query: laurel.PageQuery{Limit: limit}}, caller, publicOnly)
		v.mu.Lock()
		defer v.mu.Unlock()
		v.ended, v.err = true, err
	}()
	return v
}

func event(page string) string { return "event: page\ndata: " + page + "\n\n" }

func inBubble(t *testing.T, test func(t *testing.T, b *board, h *Hub)) {
	synctest.Test(t, func(t *testing.T) {
		b := &board{page: "1", readers: laurel.AudiencePublic}
		h := NewHub(b.read, hubBytes)
		defer h.Close()
		test(t, b, h)
	})
}

func TestAStreamHasThePageItsChangesAndHeartbeats(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board, h *Hub) {
		v := watch(t, h, 10)
		v.want(t, 0, event("1"), false)
		v.want(t, 3*time.Second, "", false)
		b.set("2", laurel.AudiencePublic, nil)
		v.want(t, 500*time.Millisecond, event("2"), false)
		v.want(t, heartbeatInterval+recheckInterval, string(heartbeat), false)
	})
}

func TestAtMostFourPagesASecond(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board, h *Hub) {
		v := watch(t, h, 10)
		for i := range 199 {
			b.set(fmt.Sprint(i), laurel.AudiencePublic, nil)
			time.Sleep(10 * time.Millisecond)
		}
		if text, _, _ := v.after(0); strings.Count(text, "event: page") != 8 {
			t.Errorf("two busy seconds brought %q, want 8 pages", text)
		}
	})
}

func TestANewSubscriberSeesWhatWasWrittenBeforeItCame(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board, h *Hub) {
		watch(t, h, 10).want(t, time.Millisecond, event("1"), false)
		b.set("2", laurel.AudiencePublic, nil)
		watch(t, h, 10).want(t, pollInterval, event("2"), false)
	})
}

func TestReadsGrowWithViewsAndStopWithThem(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board, h *Hub) {
		var viewers []*viewer
		for i := range 100 {
			viewers = append(viewers, watch(t, h, i%2))
		}
		time.Sleep(time.Second - time.Millisecond)
		if streams, views, _ := h.Size(); streams != 100 || views != 2 || b.readsSoFar() != 8 {
			t.Errorf("%d streams of %d views made %d reads in a second, want 100, 2 and 8", streams, views, b.readsSoFar())
		}
		for _, v := range viewers {
			v.hangUp()
		}
		time.Sleep(time.Minute)
		if streams, views, _ := h.Size(); streams != 0 || views != 0 || b.readsSoFar() != 8 {
			t.Errorf("after all left: %d streams, %d views, %d reads", streams, views, b.readsSoFar())
		}
	})
}

func TestASlowReaderIsDroppedAndHoldsNobodyUp(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board, h *Hub) {
		slow, quick := watch(t, h, 10), watch(t, h, 10)
		slow.want(t, pollInterval, event("1"), false)
		quick.want(t, 0, event("1"), false)
		slow.mu.Lock()
		slow.stalled = true
		slow.mu.Unlock()
		for _, page := range []string{"2", "3"} {
			b.set(page, laurel.AudiencePublic, nil)
			quick.want(t, pollInterval, event(page), false)
		}
		slow.want(t, stallTimeout, "", true)
	})
}

func TestAStreamOutlastsAnOutage(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board, h *Hub) {
		v := watch(t, h, 10)
		v.want(t, 0, event("1"), false)
		b.set("", "", laurel.ErrUnavailable)
		if _, _, err := watch(t, h, 10).after(pollInterval); !errors.Is(err, laurel.ErrUnavailable) {
			t.Errorf("a newcomer got %v, want unavailable", err)
		}
		b.set("1", laurel.AudiencePublic, nil)
		v.want(t, time.Second, "", false)
		b.set("2", laurel.AudiencePublic, nil)
		v.want(t, time.Second, event("2"), false)
	})
}

func TestAStreamEnds(t *testing.T) {
	for code, cause := range map[string]func(*board, *Hub){
		"board_not_found": func(b *board, _ *Hub) { b.set("", "", laurel.ErrBoardNotFound) },
		"unauthorized":    func(b *board, _ *Hub) { b.set("secret", laurel.AudienceServer, nil) },
		"unavailable":     func(_ *board, h *Hub) { h.Close() },
	} {
		inBubble(t, func(t *testing.T, b *board, h *Hub) {
			v := watch(t, h, 10)
			v.want(t, 0, event("1"), false)
			cause(b, h)
			v.want(t, pollInterval, ": ended: "+code+"\n\n", true)
			if text, _, err := watch(t, h, 10).after(0); text != "" || !errors.Is(err, &laurel.Error{Code: code}) {
				t.Errorf("connecting again gave %q, %v; want %s", text, err, code)
			}
		})
	}
}
