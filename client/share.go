package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/laurelrank/laurel/laureltype"
)

// A request costs a server more than a submission does, so concurrent submissions share requests. One that finds its
// line idle leaves at once. Those that arrive while it is in flight wait, and leave together in POST /v1/scores when it
// is answered, or as soon as they fill a request.
//
// Only a submission's first attempt is shared, and only a receipt is taken from it. After any refusal the submission is
// sent alone, so it gets the very error that it would have got. That is safe because each has an id.
const (
	// maxShared is the most that a player may send. Larger requests would be slower, as client and server would take
	// turns where they can work at once.
	maxShared = 20

	// maxLineWait is how long a slow or lost request holds up those behind it.
	maxLineWait = 100 * time.Millisecond
)

// errSendAlone tells a caller who has waited to make a request of their own.
var errSendAlone = errors.New("the shared request gave no receipt")

// line names the submissions that can share a request. Each board has its own, so a slow one holds up no other.
type line struct {
	board     string
	skipRanks bool
	passed    int
}

// waiter is a submission in a line.
type waiter struct {
	ctx     context.Context // of its attempt, so it always ends
	body    json.RawMessage
	receipt laureltype.Receipt // set before done gets nil
	done    chan error
}

// lines are those of one credential.
type lines struct {
	mu      sync.Mutex
	waiting map[line][]*waiter // has a line while a request holds it; a full one holds none
}

func newLines() *lines { return &lines{waiting: map[line][]*waiter{}} }

// join returns no waiter if the line was idle. It is then held for the caller, who must see that it moves on.
// If the waiter fills a request, join takes all out of the line, and the caller must send them.
func (l *lines) join(ctx context.Context, which line, body json.RawMessage) (w *waiter, full []*waiter) {
	l.mu.Lock()
	defer l.mu.Unlock()
	ahead, isBusy := l.waiting[which]
	if !isBusy {
		l.waiting[which] = nil
		return nil, nil
	}
	w = &waiter{ctx: ctx, body: body, done: make(chan error, 1)}
	l.waiting[which] = append(ahead, w)
	if len(l.waiting[which]) == maxShared {
		full, l.waiting[which] = stillWaiting(l.waiting[which]), nil
	}
	return w, full
}

// take returns the waiters whose callers are still there. With none, the line becomes idle.
func (l *lines) take(which line) []*waiter {
	l.mu.Lock()
	defer l.mu.Unlock()
	waiters := stillWaiting(l.waiting[which])
	l.waiting[which] = nil
	if len(waiters) == 0 {
		delete(l.waiting, which)
	}
	return waiters
}

func stillWaiting(waiters []*waiter) []*waiter {
	return slices.DeleteFunc(waiters, func(w *waiter) bool { return w.ctx.Err() != nil })
}

// share makes one attempt at a submission, together with others or else by calling alone.
func (c *Client) share(ctx context.Context, which line, body json.RawMessage, alone func() (laureltype.Receipt, error),
) (laureltype.Receipt, error) {
	w, full := c.lines.join(ctx, which, body)
	if w == nil {
		release := c.holdLine(which)
		defer release()
		return alone()
	}
	if len(full) > 0 {
		go c.sendTogether(which, full, func() {})
	}
	select {
	case err := <-w.done:
		if errors.Is(err, errSendAlone) {
			return alone()
		}
		return w.receipt, err
	case <-ctx.Done():
		return laureltype.Receipt{}, c.lost(ctx, ctx.Err())
	}
}

// holdLine moves a line on once, when release is first called or after [maxLineWait].
func (c *Client) holdLine(which line) (release func()) {
	moveOn := sync.OnceFunc(func() { c.sendWaiting(which) })
	timer := time.AfterFunc(maxLineWait, moveOn)
	return func() {
		timer.Stop()
		moveOn()
	}
}

func (c *Client) sendWaiting(which line) {
	if waiters := c.lines.take(which); len(waiters) > 0 {
		go c.sendTogether(which, waiters, c.holdLine(which))
	}
}

// sendTogether makes one request for some waiters, and answers them.
func (c *Client) sendTogether(which line, waiters []*waiter, release func()) {
	receipts, err := c.fetchReceipts(which, waiters, release)
	answerWaiters(waiters, receipts, err)
}

// fetchReceipts lasts as long as any of the waiters does. It releases the line as soon as the reply begins, so that
// the server works on the next request while this one is decoded.
func (c *Client) fetchReceipts(which line, waiters []*waiter, release func()) ([]laureltype.BoardReceipt, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		for _, w := range waiters {
			<-w.ctx.Done()
		}
		cancel()
	}()

	body := sharedBody(which.board, waiters)
	r := request{method: http.MethodPost, path: path{"v1", "scores"}, params: receiptParams(which.skipRanks, which.passed), body: body}
	resp, err := c.send(ctx, r, bytes.NewReader(body))
	release()
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	var reply struct{ Receipts []laureltype.BoardReceipt }
	err = c.decode(ctx, resp, &reply)
	return reply.Receipts, err
}

// sharedBody adds the board to each submission, which its caller has already encoded.
func sharedBody(board string, waiters []*waiter) json.RawMessage {
	quoted, _ := json.Marshal(board) // a string always encodes
	opening := `{"board":` + string(quoted) + `,`
	body := []byte(`{"scores":[`)
	for i, w := range waiters {
		if i > 0 {
			body = append(body, ',')
		}
		body = append(body, opening...)
		body = append(body, w.body[len("{"):]...)
	}
	return append(body, "]}"...)
}

// answerWaiters passes on an outage, after which each caller pauses and retries as usual.
func answerWaiters(waiters []*waiter, receipts []laureltype.BoardReceipt, err error) {
	for i, w := range waiters {
		switch {
		case errors.Is(err, laureltype.ErrUnavailable):
			w.done <- err
		case err != nil || len(receipts) != len(waiters) || receipts[i].Error != nil:
			w.done <- errSendAlone
		default:
			w.receipt = receipts[i].Receipt
			w.done <- nil
		}
	}
}
