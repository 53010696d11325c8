package suite

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

const loggedSums = `{"operator": "sum", "log": "24h"}`

func (b board) tryVoid(member, query string) (int, error) {
	b.t.Helper()
	return b.Void(b.t.Context(), member, parsed[laurel.VoidQuery](b.t, query))
}

func (b board) voidID(member, id string) int {
	b.t.Helper()
	return must(b.Void(b.t.Context(), member, laurel.VoidQuery{IDs: []string{id}}))(b.t)
}

func (b board) tryCorrect(member, correction string, v laurel.View) (laurel.Standing, error) {
	b.t.Helper()
	return b.Correct(b.t.Context(), member, parsed[laurel.Correction](b.t, correction), v)
}

// logged writes a member's log as "9 voided, 5", newest first.
func (b board) logged(member string) string {
	b.t.Helper()
	var texts []string
	for _, item := range must(b.Log(b.t.Context(), member, laurel.Paging{}))(b.t).Items {
		text := item.Score.String()
		if item.Voided {
			text += " voided"
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, ", ")
}

func TestBadUndoingNamesItsFieldAndChangesNothing(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db, ctx := s.server(), t.Context()
	b := db.create("b", `{"operator": "latest", "log": "24h", "periods": ["day", "week", "last:3d"], "rollup": true,
		"segments": ["clan"], "teams": {"clan": {}}}`)
	b.send(`{"member": "ana", "score": 5, "id": "x", "segments": {"clan": "red"}}`)
	total := db.create("total", `{"segments": ["level"], "total_of": "level"}`)
	total.send(`{"member": "ana", "score": 5, "segments": {"level": "1"}}`)
	before := s.rows()

	for _, c := range []struct {
		field string
		err   error
	}{
		{"ids", errOf(b.tryVoid("ana", `{"refs": [], "ids": ["x"]}`))},
		{"ids[1]", errOf(b.tryVoid("ana", `{"ids": ["x", ""]}`))},
		{"ids", errOf(b.Void(ctx, "ana", laurel.VoidQuery{IDs: append(numbered("id", 1000), "x")}))},
		{"member", errOf(b.tryVoid("", `{"ids": ["x"]}`))},
		{"score", errOf(b.tryCorrect("ana", `{}`, laurel.View{}))},
		{"score", errOf(b.tryCorrect("ana", `{"score": 1.5}`, laurel.View{}))},
		{"tiebreaks.wins", errOf(b.tryCorrect("ana", `{"score": 1, "tiebreaks": {"wins": 1}}`, laurel.View{}))},
		{"at", errOf(b.tryCorrect("ana", `{"score": 1, "at": "2027-01-01T00:00:00Z"}`, laurel.View{}))},
		{"data", errOf(b.tryCorrect("ana", `{"score": 1, "data": [1]}`, laurel.View{}))},
		{"compare", errOf(b.tryCorrect("ana", `{"score": 1}`, laurel.View{Compare: laurel.CompareStart}))},
		{"period", errOf(b.tryCorrect("ana", `{"score": 1}`, laurel.View{Period: "week"}))},
		{"period", errOf(b.tryCorrect("ana", `{"score": 1}`, laurel.View{Period: "last:3d"}))},
		{"by", errOf(b.tryCorrect("red", `{"score": 1}`, laurel.View{By: "clan"}))},
		{"segment", errOf(total.tryCorrect("ana", `{"score": 1}`, laurel.View{}))},
		{"period", b.Clear(ctx, laurel.Scope{Period: "day"})},
		{"period", b.Clear(ctx, laurel.Scope{Period: "last:3d"})},
		{"segment", b.Clear(ctx, laurel.Scope{Segment: "city:x"})},
		{"log", db.board("other").tryPut(`{"log": "24h", "capacity": 5}`)},
	} {
		refused(t, c.err, laurel.ErrInvalid)
		refusal, _ := errors.AsType[*laurel.Error](c.err)
		equal(t, refusal.Field+": "+refusal.Detail, c.field+": "+refusal.Detail)
	}
	refused(t, errOf(b.tryVoid("ana", `{}`)), laurel.ErrInvalid, "refs, ids and since")
	refused(t, errOf(total.tryVoid("ana", `{"ids": ["x"]}`)), laurel.ErrInvalid, "rule log")
	refused(t, errOf(total.Log(ctx, "ana", laurel.Paging{})), laurel.ErrInvalid, "rule log")
	equal(t, s.rows(), before)
}

func TestARefNamesOneSubmissionOfOneMember(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().create("b", loggedSums)
	ana, bo := b.send(`{"member": "ana", "score": 1, "id": "x"}`), b.add("bo", 2) // in the same microsecond
	b.add("ana", 10)
	equal(t, b.send(`{"member": "ana", "score": 1, "id": "x"}`).Ref, ana.Ref)
	equal(t, must(b.Void(t.Context(), "ana", laurel.VoidQuery{Refs: []string{bo.Ref, "nonsense"}}))(t), 0)
	equal(t, must(b.Void(t.Context(), "ana", laurel.VoidQuery{Refs: []string{ana.Ref, ana.Ref}}))(t), 1)
	b.shows("", "1 ana 10, 2 bo 2")
}

func TestSinceGoesByArrivalAndIncludesItsInstant(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	b := s.server().create("b", loggedSums)
	b.add("ana", 1)
	b.addAgo(s, "ana", 10, time.Hour)
	b.add("ana", 100)
	second := must(b.Log(t.Context(), "ana", laurel.Paging{}))(t).Items[1].ReceivedAt
	since := func(instant time.Time) int {
		return must(b.Void(t.Context(), "ana", laurel.VoidQuery{Since: instant}))(t)
	}
	equal(t, since(second.Add(time.Microsecond)), 1)
	equal(t, since(second), 1)
	b.shows("", "1 ana 1")
	equal(t, since(instant("9999-01-01T00:00:00Z")), 0)
	equal(t, since(instant("0002-01-01T00:00:00Z")), 1)
}

func TestAVoidThatWouldOverflowChangesNothing(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().create("b", loggedSums)
	b.add("ana", math.MaxInt64)
	b.send(`{"member": "ana", "score": -5, "id": "refund"}`, `{"member": "ana", "score": 3}`)
	refused(t, errOf(b.tryVoid("ana", `{"ids": ["refund"]}`)), laurel.ErrOutOfRange)
	b.shows("", "1 ana 9223372036854775805")
	equal(t, b.logged("ana"), "3, -5, 9223372036854775807")
}

func TestAVoidLeavesNoRoundingBehind(t *testing.T) {
	t.Parallel()
	for _, rules := range []string{
		`"operator": "sum", "type": "float", "periods": ["day", "last:2d"]`,
		`"operator": "latest", "type": "float", "periods": ["day", "week"], "rollup": true`,
		`"operator": "decay", "half_life": "1h", "periods": ["day", "week"]`,
	} {
		s := embeddedSite(t)
		db := s.server()
		honest, cheated := db.create("honest", `{`+rules+`}`), db.create("cheated", `{`+rules+`, "log": "24h"}`)
		for _, b := range []board{honest, cheated} {
			b.send(`{"member": "ana", "score": 0.3, "at": "2026-03-26T08:00:00Z"}`, `{"member": "ana", "score": 0.1, "at": "2026-03-27T07:00:00Z"}`)
			if b == cheated {
				b.send(`{"member": "ana", "score": 1e30, "id": "x", "at": "2026-03-27T09:00:00Z"}`)
			}
			b.send(`{"member": "ana", "score": 0.7, "at": "2026-03-27T08:00:00Z"}`)
		}
		cheated.voidID("ana", "x")
		for _, kind := range must(honest.Info(t.Context()))(t).Periods {
			v := laurel.View{Period: string(kind)}
			equal(t, cheated.page(v).Entries, honest.page(v).Entries)
		}
	}
}

func TestADecayingEntryIsCorrectedToItsWorth(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	b := s.server().create("b", `{"operator": "decay", "half_life": "1h"}`)
	b.add("ana", 64)
	b.add("bo", 32)
	s.advance(time.Hour)
	must(b.tryCorrect("ana", `{"score": 8}`, laurel.View{}))(t)
	b.shows("", "1 bo 16, 2 ana 8")
	must(b.tryCorrect("bo", `{"score": 8, "at": "2026-03-27T10:00:00Z"}`, laurel.View{}))(t)
	b.shows("", "1 ana 8, 2 bo 4")
}

func TestIfScoreKeepsACorrectionFromOverwritingNewPoints(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", loggedSums)
		b.add("ana", 0)
		b.add("ana", 5)
		refused(t, errOf(b.tryCorrect("ana", `{"score": 1, "if_score": 0}`, laurel.View{})), laurel.ErrPreconditionFailed, "has 5")
		refused(t, errOf(b.tryCorrect("ana", `{"score": 1, "if_score": 0.5}`, laurel.View{})), laurel.ErrInvalid, "if_score")
		refused(t, errOf(b.tryCorrect("bo", `{"score": 1, "if_score": 5}`, laurel.View{})), laurel.ErrEntryNotFound)
		equal(t, b.logged("ana"), "5, 0")
		must(b.tryCorrect("ana", `{"score": 1, "if_score": 5}`, laurel.View{}))(t)
		b.shows("", "1 ana 1")

		fading := s.server().create("fading", `{"operator": "decay", "half_life": "1h"}`)
		fading.add("ana", 64)
		fading.add("bo", 64)
		s.advance(time.Hour)
		fading.add("bo", 1)
		refused(t, errOf(fading.tryCorrect("bo", `{"score": 1, "if_score": 32}`, laurel.View{})), laurel.ErrPreconditionFailed)
		must(fading.tryCorrect("ana", `{"score": 1, "if_score": 50}`, laurel.View{}))(t) // as it was read a while ago
	})
}

func TestARollupKeepsWhatADeletedDayGaveIt(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	b := db.create("b", `{"periods": ["day", "all"], "rollup": true, "keep": {"day": 0}, "log": "72h"}`)
	b.send(`{"member": "ana", "score": 100, "id": "old"}`)
	s.advance(day)
	db.runJobs()
	b.send(`{"member": "ana", "score": 5, "id": "new"}`)
	equal(t, must(b.tryVoid("ana", `{"ids": ["old", "new"]}`))(t), 2)
	b.shows("day", "")
	b.shows("all", "1 ana 100")
}

func TestAVoidLeavesNeitherItsTimeNorItsDataInATotal(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	b := s.server().create("b", `{"periods": ["day", "all"], "rollup": true, "log": "72h"}`)
	b.send(`{"member": "ana", "score": 5, "at": "2026-03-20T10:00:00Z", "data": {"cheat": true}, "id": "bad"}`,
		`{"member": "ana", "score": 7, "at": "2026-03-20T08:00:00Z"}`,
		`{"member": "bo", "score": 7, "at": "2026-03-20T09:00:00Z"}`)
	equal(t, b.voidID("ana", "bad"), 1)
	b.shows("all", "1 ana 7, 2 bo 7")
	equal(t, len(must(b.Entry(t.Context(), "ana", laurel.View{Period: "all"}))(t).Data), 0)
}

func TestACorrectionIsComparedAsAReadIs(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	b := s.server().create("b", `{"periods": ["day"]}`)
	b.addAgo(s, "ana", 7, day)
	b.add("ana", 9)
	corrected := must(b.tryCorrect("ana", `{"score": 1}`, laurel.View{Compare: "day-1"}))(t)
	equal(t, corrected.Previous, &laurel.Previous{Rank: 1, Score: laurel.Int(7)})
}

func TestTwoVoidsOfOneSubmissionThatChangedNothingCountItOnce(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, other := s.server(), s.server()
		b := other.create("b", `{"log": "24h"}`)
		b.send(`{"member": "ana", "score": 9}`, `{"member": "ana", "score": 1, "id": "x"}`)
		slow.tap.interpose("log", func() { equal(t, b.voidID("ana", "x"), 1) })
		equal(t, slow.board("b").voidID("ana", "x"), 0)
	})
}

func TestVoidsThatRaceCountEachSubmissionOnce(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		boards := s.shared("b", `{"operator": "sum", "log": "24h", "periods": ["all", "day", "last:2d"]}`)
		var voided atomic.Int64
		hammer(t, boards, func(b board, caller, n int) error {
			cheat := laurel.Submission{Member: "ana", Score: laurel.Int(1000), ID: fmt.Sprint(caller/2, "-", n)} // which both servers get
			_, err := b.SubmitBatch(t.Context(), []laurel.Submission{cheat, score("ana", 1)})
			if err != nil {
				return err
			}
			count, err := b.Void(t.Context(), "ana", laurel.VoidQuery{IDs: []string{cheat.ID}})
			voided.Add(int64(count))
			return err
		})
		equal(t, voided.Load(), callers/2*callsEach)
		for _, period := range []string{"all", "day", "last:2d"} {
			boards[0].shows(period, fmt.Sprint("1 ana ", callers*callsEach))
		}
	})
}

// logMeter counts the items of logs that a server reads, and the trips that it takes to.
type logMeter struct {
	store.Store
	items, trips atomic.Int64
}

func (m *logMeter) Read(ctx context.Context, p store.Partition, queries []store.Query) ([]store.Result, error) {
	results, err := m.Store.Read(ctx, p, queries)
	for i, result := range results {
		if queries[i].Table == layout.Log {
			m.items.Add(int64(len(result.Rows)))
			m.trips.Add(1)
		}
	}
	return results, err
}

func TestALongVoidReadsEachItemOnceAndIsOneWrite(t *testing.T) {
	const later = 10_000
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", loggedSums)
		first := b.add("ana", 1_000_000)
		for range later / 1000 {
			must(b.SubmitBatch(t.Context(), slices.Repeat([]laurel.Submission{score("ana", 1)}, 1000)))(t)
		}

		front := &tap{Store: s.store, site: s}
		meter := &logMeter{Store: front}
		metered := must(openOver(t.Context(), s.store, meter, s.options()))(t).Board("b")
		front.crashAfter(2) // the other is the audit's
		equal(t, must(metered.Void(t.Context(), "ana", laurel.VoidQuery{Refs: []string{first.Ref}}))(t), 1)
		b.shows("", "1 ana 10000")
		equal(t, meter.items.Load(), later+1)
		equal(t, meter.trips.Load() <= 10, true)

		equal(t, must(b.Void(t.Context(), "ana", laurel.VoidQuery{Since: friday}))(t), later)
		b.shows("", "")
	})
}
