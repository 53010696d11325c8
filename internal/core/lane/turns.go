package lane

import (
	"math/rand/v2"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// Guards alone starve a process that is farther from the store than the others: a hot row has always changed by the
// time its write arrives. So a group that keeps failing takes a ticket, a row keyed [digest of the group][since when
// it has waited][random], and every lane holds a group back while it sees an older ticket than its own.
//
// Tickets only make things fair; the guards keep the data right. So a ticket needs no guard, and clocks need not agree.
const (
	failuresBeforeTicket = 2
	ticketLife           = time.Second // from first sight; a process that crashed delays its group this long
	maxTicketsSeen       = 1024
)

var ticketsRange = store.Query{Op: store.Range, Table: layout.Tickets, Span: store.Span{Limit: maxTicketsSeen}}

// turns is what a lane knows of the tickets in its partition.
type turns struct {
	mine    map[string]string    // by group
	seen    map[string]time.Time // every ticket in the store, and when it was first seen
	oldest  map[string]string    // by digest of the group
	expired []string
}

func (t *turns) observe(tickets []store.Row) {
	earlier := t.seen
	t.seen, t.oldest, t.expired = nil, nil, nil
	if len(tickets) == 0 {
		return
	}
	t.seen, t.oldest = map[string]time.Time{}, map[string]string{}
	now := time.Now()
	for _, ticket := range tickets {
		since, known := earlier[ticket.Key]
		if !known {
			since = now
		}
		if now.Sub(since) > ticketLife {
			t.expired = append(t.expired, ticket.Key)
			continue
		}
		t.seen[ticket.Key] = since
		digest := ticket.Key[:max(0, len(ticket.Key)-2*sortkey.IntSize)]
		if t.oldest[digest] == "" {
			t.oldest[digest] = ticket.Key
		}
	}
}

// mustWait reports whether a Tx must skip this round: another process has an older ticket, or its own is not stored
// yet.
func (t *turns) mustWait(tx *Tx) bool {
	if t.oldest == nil && len(t.mine) == 0 {
		return false
	}
	return t.oldest[layout.Digest(tx.turn)] != t.mine[tx.turn]
}

// release gives up a ticket together with the write that it was for.
func (t *turns) release(tx *Tx) []store.Edit {
	if key, ok := t.mine[tx.turn]; ok {
		return []store.Edit{store.Delete(layout.Tickets, key)}
	}
	return nil
}

// noteOutcome takes a ticket for a Tx that has failed too often, and forgets that of one that has succeeded.
func (t *turns) noteOutcome(tx *Tx) {
	_, hasTicket := t.mine[tx.turn]
	switch {
	case !tx.failed:
		delete(t.mine, tx.turn)
	case !hasTicket && tx.first.failures+1 >= failuresBeforeTicket:
		if t.mine == nil {
			t.mine = map[string]string{}
		}
		t.mine[tx.turn] = layout.Digest(tx.turn) + sortkey.IntString(tx.first.arrived.UnixNano()) + sortkey.IntString(rand.Int64())
	}
}

// changes publishes this lane's tickets, and clears those that nobody waits for any more.
func (t *turns) changes(byTurn map[string]*Tx) []store.Change {
	if len(t.mine) == 0 && len(t.expired) == 0 {
		return nil
	}
	var changes []store.Change
	own := map[string]bool{}
	for turn, key := range t.mine {
		own[key] = true
		_, published := t.seen[key]
		switch tx := byTurn[turn]; {
		case tx == nil || !tx.waits && !tx.wrote:
			changes = append(changes, store.Change{store.Delete(layout.Tickets, key)})
			delete(t.mine, turn)
		case tx.waits && !published:
			changes = append(changes, store.Change{store.Put(layout.Tickets, key, "")})
		}
	}
	for _, key := range t.expired {
		if !own[key] {
			changes = append(changes, store.Change{store.Delete(layout.Tickets, key)})
		}
	}
	return changes
}
