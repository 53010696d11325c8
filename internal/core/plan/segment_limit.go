package plan

import (
	"cmp"
	"strings"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// segmentLimit keeps each period's index of its members' segments, and refuses a submission that adds one too many.
// A member who was past the limit when it was set can still score in the segments that they are in.
//
// The index has a row for each segment, and not only a count. That makes it safe to index an entry twice, or while
// writes go on.
type segmentLimit struct{}

func newSegmentLimit(set *rules.Set) follower {
	if !set.IndexesSegments() {
		return nil
	}
	return segmentLimit{}
}

func (segmentLimit) follow(w *Writer, u update) error {
	if u.Was.Exists() == u.Is.Exists() || !w.isIndexed(u.Ranking) {
		return nil
	}
	index := u.Period.Tables.SegmentIndex()
	count := segmentCount(w.Rows.Get(index, u.Member))
	added := w.indexSegment(Place{u.Ranking, u.Member})
	w.Rows.Set(index, u.Member, segmentCountRow(count+added))

	if added <= 0 || !w.cause.isNewScore || u.Period.Frame != nil || w.Rows.Missing() {
		return nil
	}
	return w.checkRoomForSegment(Place{u.Ranking, u.Member}, count)
}

// checkRoomForSegment refuses a new segment to a member who is in so many already, if that is their limit.
func (w *Writer) checkRoomForSegment(at Place, count int) error {
	limit := w.Rules.SegmentsPerMember
	switch {
	case limit > 0 && count >= limit:
		return fault.Invalid("segments", "segment %s would put %s in more than the board's segments_per_member, %d, in period %s; "+
			"remove them from another segment, or raise the rule", fault.Quote(at.Segment), fault.Quote(at.Member), limit, fault.Quote(at.Period.ID))
	case limit == 0 && w.cause.isPlayers && count >= rules.PlayerSegments:
		return fault.Invalid("segments", "segment %s would put %s in more than %d segments in period %s, which is the limit for a player "+
			"unless the board sets segments_per_member", fault.Quote(at.Segment), fault.Quote(at.Member), rules.PlayerSegments, fault.Quote(at.Period.ID))
	}
	return nil
}

// checkRoomForMatch applies the limit to an amendment or a late match, whose entries are written by a task that cannot
// refuse. A segment that the amendment takes a member out of makes room for another. Either match may be nil.
func (w *Writer) checkRoomForMatch(was, next *match.Match) error {
	if w.Rules.SegmentsPerMember == 0 {
		return nil
	}
	type memberInPeriod struct {
		period layout.Period
		member string
	}
	gained := map[memberInPeriod]int{}
	left := map[PlaceID]bool{}
	for at := range placesOf(w.FixturesOf(was)) {
		state, err := w.stateAt(at)
		if err != nil {
			return err
		}
		if w.isIndexed(at.Ranking) && state.Played+state.Adjustments == 1 {
			left[at.ID()] = true
			gained[memberInPeriod{at.Period.Tables, at.Member}]--
		}
	}

	var joined []Place
	for at := range placesOf(w.FixturesOf(next)) {
		switch {
		case left[at.ID()]: // they stay after all
			gained[memberInPeriod{at.Period.Tables, at.Member}]++
		case w.isIndexed(at.Ranking) && !match.IsAlias(at.Member) && !w.exists(at):
			joined = append(joined, at)
		}
	}

	var refusal error // the others go on, so that all their rows are asked for in one trip
	for _, at := range joined {
		who := memberInPeriod{at.Period.Tables, at.Member}
		count := segmentCount(w.Rows.Get(at.Period.Tables.SegmentIndex(), at.Member)) + gained[who]
		refusal = cmp.Or(refusal, w.checkRoomForSegment(at, count))
		gained[who]++
	}
	return refusal
}

// ReindexSegment makes the index agree with one entry, which need not exist, and counts the member's segments afresh.
// Without the rule it deletes from the index.
func (w *Writer) ReindexSegment(at Place) {
	index := at.Period.Tables.SegmentIndex()
	w.Rows.Get(index, at.Member) // which guards the count
	if at.Segment != "" {
		w.indexSegment(at)
	}
	w.Rows.Set(index, at.Member, segmentCountRow(w.Rows.Count(index, layout.PairsFrom(at.Member, 0))))
}

// indexSegment returns by how much it has changed the number of the member's segments. It looks at the entry as it
// stands, since capacity may have pushed out the very one that was put.
func (w *Writer) indexSegment(at Place) (added int) {
	index, key := at.Period.Tables.SegmentIndex(), layout.Pair(at.Member, at.Segment)
	isThere := w.Rows.Get(index, key).Exists()
	belongs := w.isIndexed(at.Ranking) && w.exists(at)
	switch {
	case belongs && !isThere:
		w.Rows.Set(index, key, store.Listing(""))
		return +1
	case isThere && !belongs:
		w.Rows.Set(index, key, store.Content{})
		return -1
	}
	return 0
}

// isIndexed is true only of the segments that a submission can name. A rolling window has whichever its days have, so
// it is never limited, and needs the index only for its totals.
func (p *Planner) isIndexed(r rules.Ranking) bool {
	if frame := r.Period.Frame; frame != nil && (p.Rules.TotalOf == "" || !frame.IsLive()) {
		return false
	}
	name, _, _ := strings.Cut(r.Segment, ":")
	return p.IndexesSegments() && p.IsSentSegment(name)
}

func segmentCount(row store.Content) int {
	if len(row.Value) != sortkey.IntSize {
		return 0
	}
	return int(sortkey.Int(row.Value))
}

func segmentCountRow(count int) store.Content {
	if count <= 0 {
		return store.Content{}
	}
	return store.Content{Value: sortkey.IntString(int64(count)), State: store.Hidden}
}
