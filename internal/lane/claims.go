package lane

import (
	"math/rand/v2"
	"time"

	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/sortkey"
	"github.com/laurelrank/laurel/internal/store"
)

// Guards alone starve a process that is farther from the store than the others: a hot row has always changed by the
// time its write arrives. So a group that keeps failing leaves a claim, a row keyed [digest of the group][since when
// it has waited][random], and every lane holds a group back while it sees an older claim than its own.
//
// Claims only give turns; guards keep the data right. That is why they need no guard, and no agreement on the time.
const (
	failuresBeforeClaim = 2
	claimLife           = time.Second // from first sight; a crashed claimant delays its group this long
	maxClaimsSeen       = 1024
)

var claimsRange = store.Query{Op: store.Range, Table: layout.Claims, Span: store.Span{Limit: maxClaimsSeen}}

type claims struct {
	mine    map[string]string    // by group
	seen    map[string]time.Time // every claim in the store, and when it was first seen
	oldest  map[string]string    // by digest of the group
	expired []string
}

func (c *claims) observe(rows []store.Row) {
	earlier := c.seen
	c.seen, c.oldest, c.expired = nil, nil, nil
	if len(rows) == 0 {
		return
	}
	c.seen, c.oldest = map[string]time.Time{}, map[string]string{}
	now := time.Now()
	for _, row := range rows {
		since, known := earlier[row.Key]
		if !known {
			since = now
		}
		if now.Sub(since) > claimLife {
			c.expired = append(c.expired, row.Key)
			continue
		}
		c.seen[row.Key] = since
		if digest := row.Key[:max(0, len(row.Key)-2*sortkey.IntSize)]; c.oldest[digest] == "" {
			c.oldest[digest] = row.Key
		}
	}
}

// outranked reports whether a group must sit the round out: for another's claim, or to publish its own.
func (c *claims) outranked(tx *Tx) bool {
	if c.oldest == nil && len(c.mine) == 0 {
		return false
	}
	return c.oldest[layout.Digest(tx.group)] != c.mine[tx.group]
}

// release gives up a claim together with the write that it was for.
func (c *claims) release(tx *Tx) []store.Edit {
	if key, ok := c.mine[tx.group]; ok {
		return []store.Edit{store.Delete(layout.Claims, key)}
	}
	return nil
}

// settle notes how a group's round ended.
func (c *claims) settle(tx *Tx) {
	_, claimed := c.mine[tx.group]
	switch {
	case !tx.failed:
		delete(c.mine, tx.group)
	case !claimed && tx.first.failures+1 >= failuresBeforeClaim:
		if c.mine == nil {
			c.mine = map[string]string{}
		}
		c.mine[tx.group] = layout.Digest(tx.group) + sortkey.IntString(tx.first.arrived.UnixNano()) + sortkey.IntString(rand.Int64())
	}
}

// changes publishes this lane's claims, and clears those that nobody waits for any more.
func (c *claims) changes(groups map[string]*Tx) []store.Change {
	if len(c.mine) == 0 && len(c.expired) == 0 {
		return nil
	}
	var changes []store.Change
	own := map[string]bool{}
	for group, key := range c.mine {
		own[key] = true
		_, published := c.seen[key]
		switch tx := groups[group]; {
		case tx == nil || !tx.yields && tx.change == none:
			changes = append(changes, store.Change{store.Delete(layout.Claims, key)})
			delete(c.mine, group)
		case tx.yields && !published:
			changes = append(changes, store.Change{store.Put(layout.Claims, key, "")})
		}
	}
	for _, key := range c.expired {
		if !own[key] {
			changes = append(changes, store.Change{store.Delete(layout.Claims, key)})
		}
	}
	return changes
}
