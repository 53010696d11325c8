package rules

import (
	"time"

	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// Retry is the id by which a call is known when it is sent again.
type Retry struct {
	ID string

	// ShortWindow is how long the id is remembered for, if that is less than the board's retry_window. Otherwise it is 0.
	ShortWindow time.Duration
}

// ParseRetry checks a call's id and retry_window. A longer window than the board's is no fault, since clients send
// theirs without knowing the board.
func (s *Set) ParseRetry(id string, window laureltype.Duration) (Retry, error) {
	if window < 0 {
		return Retry{}, fault.Invalid("retry_window", `retry_window is %s; send a positive duration, such as "10m", or leave it out`, window)
	}
	retry := Retry{ID: id}
	if window < s.Rules.RetryWindow {
		retry.ShortWindow = time.Duration(window)
	}
	return retry, input.Text("id", id, input.MaxRetryIDBytes)
}
