package laurel

import (
	"errors"

	"github.com/laurelrank/laurel/internal/jobs"
	"github.com/laurelrank/laurel/internal/sortkey"
	"github.com/laurelrank/laurel/internal/store"
)

// holdLife outlasts the takeover of a crashed removal, yet frees the member if that never comes.
const holdLife = Duration(2 * jobs.Lease)

var errHeld = errors.New("the member is being removed")

// mark is what a board knows of a member besides their entries. Every submission guards it.
//
// A removal takes many writes. It holds the member meanwhile, and submissions wait, so that each is removed from
// all of its rankings or from none.
type mark struct {
	banned bool
	holder string
	until  int64
}

func decodeMark(c store.Content) mark {
	m := mark{banned: c.State == store.Listed}
	if len(c.Value) > sortkey.IntSize {
		m.until, m.holder = sortkey.Int(c.Value), c.Value[sortkey.IntSize:]
	}
	return m
}

// content is listed only for a ban, so that the table's order is the list of bans.
func (m mark) content() store.Content {
	var c store.Content
	if m.holder != "" {
		c = store.Content{Value: sortkey.IntString(m.until) + m.holder, State: store.Hidden}
	}
	if m.banned {
		c.State = store.Listed
	}
	return c
}

func (m mark) held(now int64) bool { return m.holder != "" && now < m.until }

// state is what the member's entries should be in.
func (m mark) state() store.State {
	if m.banned {
		return store.Hidden
	}
	return store.Listed
}
