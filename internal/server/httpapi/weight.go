package httpapi

import (
	"bytes"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

// What requests hold at their peak, in bytes. A read is weighed before it is made, so its rows count at their largest.
const (
	callBytes = 16 << 10 // any call, with a small body

	copiesOfARow = 3                     // from the store, decoded, and in the reply
	entryBytes   = copiesOfARow * 2560   // 2 KiB of data, a member and its columns
	profileBytes = copiesOfARow * 6656   // 2 KiB of data, two URLs and a name
	bucketBytes  = 512                   // of a histogram
	friendsBytes = wire.MaxFriends * 256 // a full list of friends

	requestsBytes = 1000 * 256 // all that can wait for a member's answer

	submissionBytes = 1 << 10 // in the queue
	rankingBytes    = 256     // for each ranking that it counts in
	rowWriteBytes   = 1 << 10 // for each of those on its way to the store,
	copiesOfAWrite  = 4       // with this many copies of its data

	maxRankingsPerTrip = 4096 // the library sends a batch in parts of this size
	maxPeriodKinds     = 10
)

// bodyWeight is what a body holds, as sent and as decoded. Short values swell most, and the limits on lists cap that.
func bodyWeight(size int) int { return 2*size + min(16*size, 4<<20) }

// weight is the work that a call holds. It follows from the query, unless the route knows better.
func (c *call) weight() int {
	switch {
	case c.endpoint.isStream() || !c.endpoint.isAPI():
		return 0 // the hub counts streams, and probes and static pages must answer under any load
	case c.endpoint.weigh != nil:
		return callBytes + c.endpoint.weigh(c)
	}
	return callBytes + weighPage(c)
}

func weighPage(c *call) int {
	limit := c.query.number("limit")
	if limit == 0 {
		return 0
	}
	return weighEntries(c, limit)
}

// weighEntries is the weight of so many entries, with all that the call includes.
func weighEntries(c *call, count int) int {
	weight := entriesWeight(count, c.query.includes("profile"))
	if c.query.includes("matches") {
		weight += count * wire.MaxEntryMatches * entryMatchBytes
	}
	return weight
}

func entriesWeight(count int, withProfiles bool) int {
	if withProfiles {
		return count * (entryBytes + profileBytes)
	}
	return count * entryBytes
}

func weighAround(c *call) int {
	return weighEntries(c, 2*c.query.number("radius")+1)
}

// weighLookup counts commas, which no list has fewer of than gaps between its members.
func weighLookup(c *call) int {
	return weighEntries(c, min(1+bytes.Count(c.body, []byte(",")), wire.MaxItems))
}

func weighFriendsBoard(c *call) int { return friendsBytes + weighPage(c) }
func weighStats(c *call) int        { return c.query.number("buckets") * bucketBytes }
func weighFriends(*call) int        { return friendsBytes + requestsBytes }

// writesWeight is what submissions hold until they are stored, on a board with so many kinds of period.
func writesWeight(periodKinds int, scores ...laurel.Submission) int {
	var rankings, data, mostData int
	for i := range scores {
		rankings += rankingsOf(periodKinds, &scores[i])
		data += len(scores[i].Data)
		mostData = max(mostData, len(scores[i].Data))
	}
	queued := len(scores)*submissionBytes + data + rankings*rankingBytes
	travelling := min(rankings, maxRankingsPerTrip) * (rowWriteBytes + copiesOfAWrite*min(mostData, wire.MaxDataBytes))
	return queued + travelling
}

// rankingsOf is the most rankings that a submission can count in.
func rankingsOf(periodKinds int, s *laurel.Submission) int {
	segments := 1
	for _, values := range s.Segments {
		segments += len(values)
	}
	return min(periodKinds*segments, wire.MaxRankings)
}
