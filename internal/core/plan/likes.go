package plan

import (
	"time"

	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/laureltype"
)

// An entry's count of likes is in its whole-board row, so removing the entry removes the count in the same write. The
// likers, who may be many, are deleted afterwards. Until then they are orphans: likers of an entry whose count is zero.
// No read shows them, and they are deleted before a new like is added.

// Orphans is the [rules.Work] of [Writer.ClearOrphans], which a new like waits for.
type Orphans struct{ LikedEntry }

func (Orphans) String() string { return "the likers of an earlier entry are still being deleted" }

// orphansPerWrite keeps one write from holding up the store.
const orphansPerWrite = 500

// LikedEntry is what likes belong to: a member's whole-board entry in a period.
type LikedEntry struct {
	Period *rules.Period
	Member string
}

// Like adds or takes back a like, and returns the entry's likes.
func (w *Writer) Like(e LikedEntry, liker string, liked bool) (int, error) {
	likes := e.Period.Tables.Likes()
	row := w.Row(w.Ranking(e.Period, ""), e.Member)
	HasLink(w.Rows, likes, e.Member, liker)
	likers := CountLinks(w.Rows, likes, e.Member)
	isUnliked := w.Likes(row) == 0
	switch {
	case liked && row.State != store.Listed:
		return 0, laureltype.ErrEntryNotFound
	case liked && isUnliked && likers > 0:
		return 0, rules.WaitFor(Orphans{e})
	}
	SetLink(w.Rows, likes, e.Member, liker, liked)
	if !liked && isUnliked {
		return 0, nil
	}
	return w.storeLikes(e, row)
}

var likeVerifier = verifier{
	covers: func(_ *Planner, r rules.Ranking, _ time.Time) bool { return r.Table == r.Period.Whole },
	verify: (*Writer).verifyLikes,
}

func (w *Writer) verifyLikes(at Place) ([]Fault, error) {
	row := w.Row(at.Ranking, at.Member)
	if w.Likes(row) == 0 {
		return nil, nil // any likers are orphans
	}
	likes, err := w.storeLikes(LikedEntry{at.Period, at.Member}, row)
	return faultIf(likes != w.Likes(row), at, "the likes of %s are miscounted"), err
}

// storeLikes counts an entry's likers and stores the count. It bypasses Put, since the entry's place does not change.
func (w *Writer) storeLikes(e LikedEntry, row store.Content) (int, error) {
	entry, err := w.Codec.Decode(row.Value)
	if err != nil {
		return 0, err
	}
	likes := CountLinks(w.Rows, e.Period.Tables.Likes(), e.Member)
	entry.Likes = int64(likes)
	row.Value = w.Codec.Encode(&entry)
	w.Rows.Set(e.Period.Whole, w.Codec.Key(e.Member), row)
	return likes, nil
}

// ClearOrphans deletes some likers of an entry that has gone, unless a new one has been liked since. It reports
// whether more may remain.
func (w *Writer) ClearOrphans(e LikedEntry) (more bool) {
	likes := e.Period.Tables.Likes()
	row := w.Row(w.Ranking(e.Period, ""), e.Member)
	orphans := Links(w.Rows, likes, e.Member, orphansPerWrite)
	if w.Likes(row) > 0 {
		return false
	}
	for _, liker := range orphans {
		SetLink(w.Rows, likes, e.Member, liker, false)
	}
	return len(orphans) == orphansPerWrite
}
