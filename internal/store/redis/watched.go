package redis

import (
	"time"

	"github.com/laurelrank/laurel/internal/store"
)

// Most partitions have no log, so a write leaves out the copy of its batch that a log would need. If there is a log after
// all, write.lua does nothing and asks for the batch. A wrong guess costs a trip or an encoding, and never an update.

// batchWanted is the only failure in the reply of a write that lacked its batch.
const batchWanted = -1

func (s *Store) mayBeWatched(slot uint16) bool {
	return time.Now().UnixNano() < s.watchedUntil[slot].Load()
}

func (s *Store) noteWatched(slot uint16) {
	s.watchedUntil[slot].Store(time.Now().Add(store.WatchLease).UnixNano())
}

// asksForBatch looks at the reply to a [Store.Write], and leaves it unread.
func (r *reply) asksForBatch() bool {
	peek := *r
	failures := peek.list()
	return len(failures) == 1 && peek.number(&failures[0]) == batchWanted
}
