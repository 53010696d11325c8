package suite

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func boardIDs(t *testing.T, db server) (ids []string) {
	for _, info := range walk(t, 70, func(p laurel.Paging) (laurel.List[laurel.BoardInfo], error) { return db.Boards(t.Context(), p) }) {
		ids = append(ids, info.ID)
	}
	return ids
}

func TestWorkOnAllBoardsReachesTheLast(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	s := embeddedSite(t)
	db, ids := s.server(), numbered("b", 205)
	for _, id := range ids {
		db.create(id, `{}`)
	}
	last := db.board(ids[len(ids)-1])
	last.add("forget-me", 2)
	last.add("ana", 1)
	equal(t, boardIDs(t, db), ids)

	succeed(t, db.Member("forget-me").Erase(t.Context()))
	equal(t, s.traces("forget-me"), nil)

	folder := t.TempDir()
	succeed(t, restoreFrom(t.Context(), folder, backupOf(t, db), nil))
	openRestored(t, folder, laurel.Options{ReadOnly: true}).board(last.ID()).shows("", "1 ana 1")
}

// counted counts the reads of boards' partitions.
type counted struct {
	store.Store
	reads atomic.Int64
}

func (c *counted) count(p store.Partition) {
	if layout.HomeOf(p) == layout.InBoard {
		c.reads.Add(1)
	}
}

func (c *counted) Read(ctx context.Context, p store.Partition, queries []store.Query) ([]store.Result, error) {
	c.count(p)
	return c.Store.Read(ctx, p, queries)
}

func (c *counted) Tables(ctx context.Context, p store.Partition, names store.Span) ([]store.Table, error) {
	c.count(p)
	return c.Store.Tables(ctx, p, names)
}

func TestErasureAsksLittleOfABoardThatTheMemberIsNotOn(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	s.server().create("b", `{"periods": ["all", "day"]}`).add("ana", 1)
	before, front := s.traces("board/"), &counted{Store: s.store}
	succeed(t, must(openOver(t.Context(), s.store, front, s.options()))(t).Member("nobody").Erase(t.Context()))
	equal(t, front.reads.Load() <= 2, true)
	equal(t, s.traces("board/"), before)
}

func TestABoardWithUnreadableRulesFailsAlone(t *testing.T) {
	for name, damage := range map[string]func(string) string{
		"cut off":      func(row string) string { return row[:len(row)/2] },
		"noise":        func(string) string { return "\xff\x00" },
		"unknown zone": func(row string) string { return strings.Replace(row, "UTC", "Mars/Olympus", 1) },
	} {
		t.Run(name, func(t *testing.T) {
			onBothStores(t, func(t *testing.T, s *site) { testUnreadableBoard(t, s, damage) })
		})
	}
}

func testUnreadableBoard(t *testing.T, s *site, damage func(string) string) {
	ctx := t.Context()
	for _, id := range []string{"a", "broken", "c"} {
		b := s.server().create(id, `{"shards": 2}`)
		b.add("forget-me", 2)
		b.add("ana", 1)
	}
	row := must(store.GetRow(ctx, s.store, layout.Catalog, layout.Boards, "broken"))(t)
	must(store.Apply(ctx, s.store, layout.Catalog, store.Put(layout.Boards, "broken", damage(row.Value))))(t)
	db := s.server()

	refused(t, errOf(db.board("broken").Info(ctx)), laurel.ErrUnavailable, `"broken"`)
	equal(t, boardIDs(t, db), []string{"a", "c"})
	equal(t, slices.ContainsFunc(damageIn(t, db), func(detail string) bool { return strings.Contains(detail, `"broken"`) }), true)

	succeed(t, db.Member("forget-me").Erase(ctx))
	equal(t, s.traces("forget-me"), nil)

	folder := t.TempDir()
	succeed(t, restoreFrom(ctx, folder, backupOf(t, db), nil))
	restored := openRestored(t, folder, laurel.Options{ReadOnly: true})
	restored.board("c").shows("", "1 ana 1")
	refused(t, errOf(restored.board("broken").Info(ctx)), laurel.ErrUnavailable, `"broken"`)

	succeed(t, db.Board("broken").Delete(ctx))
	equal(t, s.traces("broken"), nil)
	db.create("broken", `{}`).shows("", "")
}

func TestAFenceDoesNotOutliveABoardDeletedWhileItWasRaised(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		maker, deleter := s.server(), s.server()
		maker.tap.interpose(layout.Control.Name, func() { succeed(t, deleter.Board("gone").Delete(t.Context())) })
		_ = maker.board("gone").tryPut(`{"shards": 2}`) // either answer is true
		equal(t, s.traces("gone"), nil)
	})
}

func TestAPopTakesNoMoreForAChangeOfRulesBeforeItsReply(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		other := s.server().create("b", `{"segments": ["city"]}`)
		other.send(`{"member": "ana", "score": 2, "segments": {"city": "oslo"}}`, `{"member": "bo", "score": 1, "segments": {"city": "oslo"}}`)
		front := &afterWrite{Store: s.store, do: func() { other.put(`{"segments": ["city"], "title": "changed"}`) }}
		popper := must(openOver(t.Context(), s.store, front, s.options()))(t)

		oslo := laurel.View{Segment: "city:oslo", Likes: true} // the likes are read after the write
		equal(t, lineup(must(popper.Board("b").Pop(t.Context(), laurel.PopQuery{View: oslo}))(t).Entries), "1 ana 2")
		equal(t, front.done.Load(), true)
		equal(t, lineup(other.page(oslo).Entries), "1 bo 1")
	})
}

// afterWrite does something once, after the first write to a board.
type afterWrite struct {
	store.Store
	do   func()
	done atomic.Bool
}

func (a *afterWrite) Write(ctx context.Context, p store.Partition, batch store.Batch) (store.Outcome, error) {
	outcome, err := a.Store.Write(ctx, p, batch)
	if layout.HomeOf(p) == layout.InBoard && a.done.CompareAndSwap(false, true) {
		a.do()
	}
	return outcome, err
}

func TestALateStepOfAFinishedRemovalTakesNoNewScore(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, other := s.server(), s.server()
		b := other.create("b", `{}`)
		b.add("ana", 1)
		slow.tap.interpose("rank", func() {
			s.advance(day) // the removal counts as abandoned, so the submission finishes it
			b.add("ana", 2)
		})
		must(slow.Board("b").Remove(t.Context(), "ana", laurel.Scope{}))(t)
		b.shows("", "1 ana 2")
	})
}
