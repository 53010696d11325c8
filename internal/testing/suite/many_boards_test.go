package suite

import (
	"errors"
	"fmt"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
	"github.com/laurelrank/laurel/internal/value/lists"
)

func scoreOn(board, member string, n int) laurel.BoardSubmission {
	return laurel.BoardSubmission{Board: board, Submission: score(member, n)}
}

func TestManyScoresGetTheReceiptsThatTheyWouldAloneButForRanks(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db, ctx := s.server(), t.Context()
		rules := []string{`{"operator": "sum", "shards": 3}`, `{"capacity": 2, "rate_limit": {"count": 2, "per": "1m"}}`}
		for i := range rules {
			db.create(fmt.Sprint("many", i), rules[i])
			db.create(fmt.Sprint("alone", i), rules[i])
		}
		var scores []laurel.BoardSubmission
		var want []laurel.BoardReceipt
		refusals, duplicates := 0, 0
		for i := range 24 {
			sent := scoreOn(fmt.Sprint("many", i%2), cast[i%3], i*7%10)
			sent.At, sent.ID, sent.SkipRanks = friday, fmt.Sprint(i%18), i == 4
			receipt, err := db.Board(fmt.Sprint("alone", i%2)).Submit(ctx, sent.Submission)
			alone := laurel.BoardReceipt{Board: sent.Board, Receipt: receipt}
			if refusal, isRefused := errors.AsType[*laurel.Error](err); isRefused {
				alone.Member, alone.Error = sent.Member, &laurel.Refusal{Code: refusal.Code, Detail: refusal.Detail}
				refusals++
			} else if receipt.Duplicate {
				duplicates++
			}
			scores, want = append(scores, sent), append(want, alone)
		}
		equal(t, []int{refusals, duplicates}, []int{3, 6})
		equal(t, withoutRanks(must(db.SubmitMany(ctx, scores))(t)), withoutRanks(want))
	})
}

func withoutRanks(receipts []laurel.BoardReceipt) []laurel.BoardReceipt {
	for _, receipt := range receipts {
		for i := range receipt.Results {
			result := &receipt.Results[i]
			result.Rank, result.PreviousRank, result.Total = 0, 0, nil
		}
	}
	return receipts
}

func TestAFewScoresAmongManyShareARound(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db, ctx := s.server(), t.Context()
		db.create("one", `{}`)
		db.create("sharded", `{"shards": 3}`)
		for board, shards := range map[string]uint64{"one": 1, "sharded": 3} {
			var scores []laurel.BoardSubmission
			for i := range 20 {
				scores = append(scores, scoreOn(board, fmt.Sprint("m", i), i))
			}
			before := must(db.Activity(ctx))(t).WriteRounds
			receipts := must(db.SubmitMany(ctx, scores))(t)
			if rounds := must(db.Activity(ctx))(t).WriteRounds - before; rounds > shards+3 { // upkeep may have a few
				t.Errorf("%s took %d rounds", board, rounds)
			}
			for i, receipt := range receipts {
				equal(t, []int{receipt.Results[0].Rank, *receipt.Results[0].Total}, []int{20 - i, 20})
			}
		}
	})
}

func TestOneBadScoreAmongManyStopsThemAll(t *testing.T) {
	t.Parallel()
	db := embeddedSite(t).server()
	good, bounded := db.create("good", `{}`), db.create("bounded", `{"max_score": 5}`)
	for field, test := range map[string]struct {
		bad  laurel.BoardSubmission
		kind error
	}{
		"scores[1].score":  {scoreOn(bounded.ID(), "ana", 6), laurel.ErrOutOfRange},
		"scores[1].member": {scoreOn(bounded.ID(), " ana", 1), laurel.ErrInvalid},
		"scores[1].board":  {scoreOn("missing", "ana", 1), laurel.ErrBoardNotFound},
	} {
		err := errOf(db.SubmitMany(t.Context(), []laurel.BoardSubmission{scoreOn("good", "ana", 1), test.bad}))
		refused(t, err, test.kind, "scores[1]")
		refusal, _ := errors.AsType[*laurel.Error](err)
		equal(t, refusal.Field, field)
	}
	refused(t, errOf(db.SubmitMany(t.Context(), make([]laurel.BoardSubmission, 1001))), laurel.ErrInvalid, "1000")
	good.shows("", "")
}

func TestManyScoresThatWereCutShortAreSentAgainAndCountOnce(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		victim, survivor := s.server(), s.server()
		boards := numbered("b", 4)
		for _, id := range boards {
			survivor.create(id, `{"operator": "sum"}`)
		}
		var scores []laurel.BoardSubmission
		for i := range 1000 {
			sent := scoreOn(boards[i%4], "ana", 1)
			sent.ID = fmt.Sprint(i)
			scores = append(scores, sent)
		}
		victim.tap.crashAfter(2)
		refused(t, errOf(victim.SubmitMany(t.Context(), scores)), laurel.ErrUnavailable)
		duplicates := 0
		for _, receipt := range must(survivor.SubmitMany(t.Context(), scores))(t) {
			if receipt.Duplicate {
				duplicates++
			}
		}
		equal(t, duplicates, 500)
		for _, id := range boards {
			survivor.board(id).shows("", "1 ana 250")
		}
	})
}

func (s server) anasBoards(q laurel.MemberEntriesQuery) (boards []string, next string) {
	s.t.Helper()
	page := must(s.Member("ana").Entries(s.t.Context(), q))(s.t)
	return lists.Map(page.Items, func(e laurel.BoardStanding) string { return e.Board }), page.NextCursor
}

func TestAMembersEntriesAreNarrowedAndSkipWhatCannotBeRead(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db, ctx := s.server(), t.Context()
		for id, rules := range map[string]string{
			"a-1": `{"access": {"read": "public"}}`, "a-2": `{"access": {"read": "friends"}, "shards": 3}`, "b": `{"periods": ["day", "week"]}`,
			"banning": `{}`, "damaged": `{}`,
		} {
			db.create(id, rules).add("ana", 1)
		}
		db.create("a-3", `{}`).add("bo", 1)
		succeed(t, db.Board("banning").Ban(ctx, "ana"))
		must(store.Apply(ctx, s.store, layout.Catalog, store.Put(layout.Boards, "damaged", "{")))(t)
		reader := s.server()

		for want, q := range map[string]laurel.MemberEntriesQuery{
			"[a-1 a-2 b]": {}, "[a-1 a-2]": {Prefix: "a-"}, "[b]": {Period: "week"}, "[]": {Period: "day-1"},
			"[a-2 b]": {Boards: []string{"b", "missing", "damaged", "a-2", "b"}}, "[a-2]": {Boards: []string{"b", "a-2"}, OpenTo: laurel.AudienceFriends},
			"[a-1]": {OpenTo: laurel.AudiencePlayers},
		} {
			boards, next := reader.anasBoards(q)
			equal(t, fmt.Sprint(boards)+next, want)
		}
		for field, q := range map[string]laurel.MemberEntriesQuery{
			"boards": {Boards: numbered("b", 101)}, "period": {Period: "fortnight"}, "timezone": {Timezone: "Mars"}, "liked_by": {LikedBy: " "},
		} {
			refused(t, errOf(reader.Member("ana").Entries(ctx, q)), laurel.ErrInvalid, field)
		}
	})
}

func TestAPageOfAMembersEntriesEndsAfterAThousandBoards(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	db, ids := embeddedSite(t).server(), numbered("b", 1010)
	concurrently(t, len(ids), func(i int) error { return db.board(ids[i]).tryPut(`{}`) })
	played := []string{ids[0], ids[17], ids[999], ids[1000], ids[1009]}
	for _, id := range played {
		db.board(id).add("ana", 1)
	}

	first, next := db.anasBoards(laurel.MemberEntriesQuery{})
	rest, last := db.anasBoards(laurel.MemberEntriesQuery{Paging: laurel.Paging{Cursor: next}})
	equal(t, [][]string{first, rest, {last}}, [][]string{played[:3], played[3:], {""}})

	var all []string
	for paging := (laurel.Paging{Limit: 1}); len(all) == 0 || paging.Cursor != ""; {
		var page []string
		page, paging.Cursor = db.anasBoards(laurel.MemberEntriesQuery{Paging: paging})
		all = append(all, page...)
	}
	equal(t, all, played)

	listed := walk(t, 4, func(p laurel.Paging) (laurel.List[laurel.BoardInfo], error) {
		return db.BoardsWithPrefix(t.Context(), "b0001", p)
	})
	equal(t, lists.Map(listed, func(b laurel.BoardInfo) string { return b.ID }), ids[10:20])
}

func TestAReadersZonePicksThePeriodThatTheirScoreWentTo(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	b := s.server().create("b", `{"periods": ["day", "week", "month", "year", "hour"], "day_start": "04:00", "timezone": "Europe/Berlin"}`)
	for _, now := range []string{"2026-03-29T16:00:00Z", "2026-12-31T20:00:00Z", "2027-01-01T09:00:00Z"} {
		s.setClock(instant(now))
		for _, zone := range []string{"Pacific/Kiritimati", "Pacific/Pago_Pago"} {
			receipt := b.send(fmt.Sprintf(`{"member": "ana", "score": 1, "timezone": %q}`, zone))
			for i, kind := range []string{"", "week", "month", "year", "hour"} {
				equal(t, b.page(laurel.View{Period: kind, Timezone: zone}).Period, receipt.Results[i].Period)
			}
		}
	}
	equal(t, b.page(laurel.View{Period: "day-1", Timezone: "Pacific/Pago_Pago"}).Period.ID, "2026-12-30")
	equal(t, b.page(laurel.View{Period: "2026-03-29", Timezone: "Pacific/Pago_Pago"}).Period.ID, "2026-03-29")
}
