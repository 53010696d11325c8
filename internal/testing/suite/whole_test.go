package suite

import (
	"context"
	"slices"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/store"
)

// shakenScans runs meanwhile between the pages of a scan. It returns each page's first row twice, as Redis may while
// it resizes a table.
type shakenScans struct {
	store.Store
	meanwhile func()
}

func (s *shakenScans) Scan(ctx context.Context, p store.Partition, t store.Table, cursor string) ([]store.Row, string, error) {
	rows, next, err := s.Store.Scan(ctx, p, t, cursor)
	s.meanwhile()
	return slices.Concat(rows, rows[:min(1, len(rows))]), next, err
}

func (s *site) boardScannedWhile(id string, meanwhile func()) board {
	db := must(openOver(s.t.Context(), s.store, &shakenScans{Store: s.store, meanwhile: meanwhile}, s.options()))(s.t)
	return board{db.Board(id), s.t}
}

func (b board) all(v laurel.View) (entries []laurel.Entry, _ error) {
	for entry, err := range b.All(b.t.Context(), v) {
		if err != nil {
			return entries, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

func (b board) addTiedCrowd(members []string) {
	b.t.Helper()
	for some := range slices.Chunk(members, 1000) {
		batch := make([]laurel.Submission, len(some))
		for i, member := range some {
			batch[i] = score(member, i%300)
		}
		must(b.SubmitBatch(b.t.Context(), batch))(b.t)
	}
}

func TestAllIsThePagesOfAStillRanking(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		succeed(t, db.Member("m00007").SetProfile(t.Context(), laurel.Profile{Name: "Ana"}))
		for id, rules := range map[string]string{
			"ordinal": `{"shards": 3}`, "competition": `{"ranks": "competition", "order": "asc"}`, "dense": `{"ranks": "dense"}`,
		} {
			b, view := db.create(id, rules), laurel.View{Profiles: true}
			equal(t, must(b.all(view))(t), nil)
			b.addTiedCrowd(numbered("m", 1100))
			succeed(t, b.Ban(t.Context(), "m00299"))

			first := b.page(view)
			rest := must(b.Entries(t.Context(), laurel.PageQuery{View: view, Limit: 1000, Cursor: first.NextCursor}))(t)
			equal(t, must(b.all(view))(t), append(first.Entries, rest.Entries...))
		}
	})
}

func TestAllHasEachMemberOfAMovingRankingOnce(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		members := numbered("m", 2500)
		b := s.server().create("b", `{"operator": "latest", "shards": 2}`)
		b.addTiedCrowd(members)
		moves := 0
		shaken := s.boardScannedWhile("b", func() {
			moves++
			b.addTiedCrowd(members[moves*97:])
		})

		entries := must(shaken.all(laurel.View{}))(t)
		var listed []string
		for i, entry := range entries {
			listed = append(listed, entry.Member)
			equal(t, entry.Rank, i+1)
			if i > 0 && entry.Score.Float64() > entries[i-1].Score.Float64() {
				t.Fatalf("%s comes after a lower score", lineup(entries[i-1:i+1]))
			}
		}
		slices.Sort(listed)
		equal(t, listed, members)
	})
}

func TestAllDoesNotPassOffPartOfADeletedRankingAsWhole(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", `{"shards": 2}`)
		b.addTiedCrowd(numbered("m", 50))
		cleared := false
		entries, err := s.boardScannedWhile("b", func() {
			if !cleared {
				cleared = true
				succeed(t, b.Clear(t.Context(), laurel.Scope{}))
			}
		}).all(laurel.View{Period: "all"})
		succeed(t, err)
		equal(t, lineup(entries), "")

		b.addTiedCrowd(numbered("m", 50))
		_, err = s.boardScannedWhile("b", func() { _ = b.Delete(t.Context()) }).all(laurel.View{})
		refused(t, err, laurel.ErrBoardNotFound)
	})
}
