package plan_test

import (
	"testing"

	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/laureltype"
)

func (b *board) like(member, liker string, liked bool) (int, error) {
	b.t.Helper()
	return run(b, func(w *plan.Writer) (int, error) {
		return w.Like(plan.LikedEntry{Period: b.ranking("").Period, Member: member}, liker, liked)
	})
}

func (b *board) likesAfter(member, liker string, liked bool) int {
	b.t.Helper()
	likes, err := b.like(member, liker, liked)
	succeed(b.t, err)
	return likes
}

func TestEachLikerCountsOnceAndLikesOutlastANewScore(t *testing.T) {
	b := newBoard(t, ``)
	refused(t, errOf(b.like("ana", "bo", true)), laureltype.ErrEntryNotFound)
	b.submit("ana 1")
	equal(t, b.likesAfter("ana", "bo", true), 1)
	equal(t, b.likesAfter("ana", "bo", true), 1)
	equal(t, b.likesAfter("ana", "cy", true), 2)
	b.submit("ana 2")
	b.correct("", "ana 3")
	equal(t, b.entry("", "ana").Likes, 2)
	equal(t, b.likesAfter("ana", "bo", false), 1)

	b.submit("bo 1")
	equal(t, b.likesAfter("bo", "cy", true), 1)
	equal(t, b.entry("", "bo").Likes, 1)
}

func TestANewEntryInheritsNoLikes(t *testing.T) {
	b := newBoard(t, ``)
	b.submit("ana 1")
	b.likesAfter("ana", "bo", true)
	b.remove("ana", plan.Removal{})
	b.submit("ana 1")

	orphans := waitsFor[plan.Orphans](t, errOf(b.like("ana", "cy", true)))
	clearOrphans := func(w *plan.Writer) (bool, error) { return w.ClearOrphans(orphans.LikedEntry), nil }
	succeed(t, errOf(run(b, clearOrphans)))
	equal(t, b.likesAfter("ana", "cy", true), 1)
	succeed(t, errOf(run(b, clearOrphans))) // late, as by another server
	equal(t, b.likesAfter("ana", "di", true), 2)
}
