package laurel

import (
	"strings"

	"github.com/laurelrank/laurel/internal/jobs"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/sortkey"
	"github.com/laurelrank/laurel/internal/store"
)

// holdLife leaves time for the job of a crashed removal to be taken over.
const holdLife = Duration(2 * jobs.Lease)

// mark is what a board knows of a member besides their entries. Every submission guards it.
type mark struct {
	banned bool
	hold   hold
}

// hold is a removal under way. A removal takes many writes, and the member's submissions wait for it, so that each
// is removed from all of its rankings or from none. The hold says what is being removed, so anyone can finish it.
type hold struct {
	call    string // empty if there is none
	period  layout.Period
	segment string
	until   int64 // unless it is renewed by then, it counts as abandoned
}

// heldError has a write wait for the removal of its member.
type heldError struct {
	member    string
	call      string
	abandoned bool
}

func (*heldError) Error() string { return "the member is being removed" }

// wait is the error for a write that meets the hold, or nil if there is none.
func (h hold) wait(member string, now int64) error {
	if h.call == "" {
		return nil
	}
	return &heldError{member, h.call, now >= h.until}
}

// decodeMark reads [until][call][0][period][0][segment], or nothing if there is no hold.
func decodeMark(c store.Content) mark {
	m := mark{banned: c.State == store.Listed}
	if len(c.Value) > sortkey.IntSize {
		call, scope, _ := strings.Cut(c.Value[sortkey.IntSize:], "\x00")
		period, segment, _ := strings.Cut(scope, "\x00")
		m.hold = hold{call, layout.Period(period), segment, sortkey.Int(c.Value)}
	}
	return m
}

// content is listed only for a ban, so that the table's order is the list of bans.
func (m mark) content() store.Content {
	var c store.Content
	if h := m.hold; h.call != "" {
		c = store.Content{Value: sortkey.IntString(h.until) + h.call + "\x00" + string(h.period) + "\x00" + h.segment, State: store.Hidden}
	}
	if m.banned {
		c.State = store.Listed
	}
	return c
}

// state is what the member's entries should be in.
func (m mark) state() store.State {
	if m.banned {
		return store.Hidden
	}
	return store.Listed
}
