package catalog

import (
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// maxCachedBoards bounds the cache at some tens of megabytes. A board that has left it costs one read to find again.
const maxCachedBoards = 8192

// cache holds the boards that this process has loaded most recently. One that is in use is loaded twice a second.
type cache struct {
	mu   sync.RWMutex
	byID *simplelru.LRU[string, cached]
}

type cached struct {
	board *Board    // nil if there is none
	asked time.Time // when the read that found it began
}

func (c *cache) get(id string) cached {
	c.mu.RLock()
	defer c.mu.RUnlock()
	if c.byID == nil {
		return cached{}
	}
	known, _ := c.byID.Peek(id)
	return known
}

// put caches a board, unless a later read has. If the row is unchanged it keeps the cached Board, so that all writers
// share its lanes.
func (c *cache) put(id string, found cached) *Board {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byID == nil {
		c.byID, _ = simplelru.NewLRU[string, cached](maxCachedBoards, nil) // fails only for a size below 1
	}
	known, _ := c.byID.Peek(id)
	if known.board != nil && found.board != nil && known.board.Row == found.board.Row {
		found.board = known.board
	}
	switch {
	case known.asked.After(found.asked):
	case found.board == nil:
		c.byID.Remove(id)
	default:
		c.byID.Add(id, found)
	}
	return found.board
}
