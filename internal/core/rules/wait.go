package rules

import (
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// WaitError says that a call cannot go on yet, and should be run again once some other work is finished. The loop
// in catalog.With has the engine finish that work, so callers see this error only if that takes too long.
type WaitError struct{ For []Work }

// Work is something that must be finished first. Each feature has its own type, which says all that is needed to
// finish it, and a function in the engine's list of finishers.
type Work interface {
	// String says what is unfinished, as a clause for the caller to read.
	String() string
}

// WaitFor returns a [WaitError] for one piece of work or more.
func WaitFor(work ...Work) error { return &WaitError{For: work} }

func (e *WaitError) Error() string { return e.Unwrap().Error() }

// Unwrap returns what callers see.
func (e *WaitError) Unwrap() error {
	return fault.New(laureltype.ErrUnavailable, "%s; try again shortly", e.For[0])
}
