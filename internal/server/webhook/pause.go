package webhook

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// maxWait keeps a slip in a Retry-After, such as a timestamp for a number of seconds, from ending deliveries for good.
const maxWait = 24 * time.Hour

// errGone fails an attempt like any other error, so its announcement stays in the store.
var errGone = errors.New("answered 410 Gone, so this server posts nothing more; announcements are kept, " +
	"and sent after a restart with a --webhook-url that takes them")

// pause remembers that the endpoint has asked to be left alone, which holds for every event.
type pause struct {
	mu    sync.Mutex
	gone  bool
	until time.Time
}

// check says why nothing may be sent now, or returns nil.
func (p *pause) check(now time.Time) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.gone:
		return errGone
	case now.Before(p.until):
		return &waitError{"refused an earlier event", p.until.Sub(now)}
	}
	return nil
}

// heed takes note of a refusal, and returns it as an error.
func (p *pause) heed(response *http.Response, now time.Time) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	status := response.StatusCode
	if status == http.StatusGone {
		p.gone = true
		return errGone
	}
	answer := fmt.Sprintf("answered %d %s", status, http.StatusText(status))
	wait := retryAfter(response.Header.Get("Retry-After"), now)
	if wait <= 0 {
		return errors.New(answer)
	}
	// Another status may be about this event alone, which must not hold up the rest.
	busy := status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable
	if busy && now.Add(wait).After(p.until) {
		p.until = now.Add(wait)
	}
	return &waitError{answer, wait}
}

// retryAfter reads a number of seconds or a date. Anything else is no wait.
func retryAfter(header string, now time.Time) time.Duration {
	if date, err := http.ParseTime(header); err == nil {
		return min(date.Sub(now), maxWait)
	}
	seconds, _ := strconv.ParseUint(header, 10, 32) // 0 if it is no number, and the largest if it is too large
	return min(time.Duration(seconds)*time.Second, maxWait)
}

// waitError is a failed attempt after which the endpoint wants a rest.
type waitError struct {
	answer string
	wait   time.Duration
}

func (e *waitError) Error() string {
	return fmt.Sprintf("%s, and asks for a wait of %s", e.answer, e.wait.Round(time.Second))
}

// RetryAfter is the least time until the next attempt.
func (e *waitError) RetryAfter() time.Duration { return e.wait }
