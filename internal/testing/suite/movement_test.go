package suite

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

const ladderRules = `{"operator": "sum", "movement": "day"}`

// moves writes a compared ranking as "ana 2@30, bo new": each member in order, with their previous rank and score.
func (b board) moves(v laurel.View) string {
	b.t.Helper()
	var texts []string
	for _, e := range b.page(v).Entries {
		text := e.Member + " new"
		if e.Previous != nil {
			text = fmt.Sprintf("%s %d@%s", e.Member, e.Previous.Rank, e.Previous.Score)
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, ", ")
}

var sinceStart = laurel.View{Compare: laurel.CompareStart}

func TestMovementWaitsForAnIntervalThatBeginsUnderTheRule(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{"operator": "sum"}`)
		b.add("ana", 20)
		b.add("bo", 10)
		s.advance(day)
		b.put(ladderRules)
		b.add("bo", 15)
		equal(t, b.moves(sinceStart), "bo new, ana new")
		equal(t, s.traces("moves/"), nil)

		s.advance(day)
		b.add("ana", 6)
		equal(t, b.moves(sinceStart), "ana 2@20, bo 1@25")

		b.put(`{"operator": "sum"}`) // bo's next move is missed, so the day's moves are of no more use
		b.add("bo", 100)
		b.put(ladderRules)
		equal(t, b.moves(sinceStart), "bo new, ana new")
		db.runJobs()
		equal(t, s.traces("moves/"), nil)
	})
}

func TestMovesAreKeptOnlyForThoseWhoMovedAndOnlyForTheirInterval(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", ladderRules)
		for i, member := range []string{"ana", "bo", "forget-me"} {
			b.add(member, 10*i)
		}
		s.advance(day)
		b.add("ana", 50)
		b.add("forget-me", 1)
		must(b.Like(t.Context(), "bo", "ana", ""))(t)
		equal(t, len(s.traces("moves/")) > 0, true)
		for _, row := range s.traces("moves/") {
			equal(t, strings.Contains(row, `"bo"`), false)
		}

		succeed(t, db.Member("forget-me").Erase(t.Context()))
		equal(t, s.traces("forget-me"), nil)
		equal(t, b.moves(sinceStart), "ana 2@0, bo 1@10")

		s.advance(day)
		db.runJobs()
		equal(t, s.traces("moves/"), nil)
		equal(t, b.moves(sinceStart), "ana 1@50, bo 2@10")
	})
}

func TestAScoreThatIsStoredAfterTheTurnItPrecededLeavesNoFalsePlace(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		midnight := instant("2026-03-28T00:00:00Z")
		slow := s.server(func(o *laurel.Options) { o.Now = func() time.Time { return s.now().Add(-time.Second) } })
		b := s.server().create("b", ladderRules)
		b.add("ana", 10)
		b.add("bo", 20)
		s.setClock(midnight)
		b.add("ana", 1)
		slow.board("b").add("ana", 100)
		equal(t, b.moves(sinceStart), "ana 2@10, bo 1@20")
	})
}

func TestMovesSurviveABackupAndResharding(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	b := db.create("b", `{"operator": "sum", "movement": "day", "ties": "member_desc"}`)
	for i, member := range cast {
		b.add(member, i)
	}
	s.advance(day)
	for i, member := range cast[:5] {
		b.add(member, 20-3*i)
	}
	folder := t.TempDir()
	succeed(t, restoreFrom(t.Context(), folder, backupOf(t, db), &laurel.RestoreOptions{Shards: map[string]int{"b": 3}}))
	restored := openRestored(t, folder, laurel.Options{Now: s.now})
	equal(t, restored.board("b").moves(sinceStart), b.moves(sinceStart))
	equal(t, strings.HasPrefix(b.moves(sinceStart), "a 8@0, ab 7@1"), true)
}

func TestComparisonsThatCannotBeMadeAreRefused(t *testing.T) {
	t.Parallel()
	db := embeddedSite(t).server()
	b := db.create("b", `{"periods": ["day"], "keep": {"day": 1}}`)
	for compare, kind := range map[string]error{
		"start": laurel.ErrInvalid, "week-1": laurel.ErrInvalid, "yesterday": laurel.ErrInvalid, "day-2": laurel.ErrPeriodNotFound,
	} {
		refused(t, errOf(b.Entries(t.Context(), laurel.PageQuery{View: laurel.View{Compare: compare}})), kind, "compare")
	}
	for rules, other := range map[string]string{
		`{"movement": "year"}`: "year", `{"movement": "day", "capacity": 5}`: "capacity", `{"movement": "day", "ranks": "dense"}`: "dense",
		`{"movement": "day", "operator": "decay", "half_life": "1h"}`: "decay",
	} {
		refused(t, db.board("other").tryPut(rules), laurel.ErrInvalid, "movement", other)
	}
}
