package plan_test

import (
	"errors"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/laureltype"
)

func TestTheOperatorDecidesBetweenAScoreAndTheEntry(t *testing.T) {
	for operator, want := range map[string]string{"best": "all 7>7", "latest": "all 7>3", "first": "all 5>5", "sum": "all 12>15"} {
		b := newBoard(t, `"operator": "`+operator+`"`)
		b.submit("ana 5, ana 7")
		equal(t, b.submit("ana 3").results, want)
	}
}

func TestEachRankingDecidesForItself(t *testing.T) {
	b := newBoard(t, `"periods": ["day", "all"], "segments": ["city"]`)
	b.submit("ana 9")
	b.advance(day)
	equal(t, b.submit("ana 5", in("city:oslo")).results, "2026-03-28 ->5, 2026-03-28 city:oslo ->5, all 9>9, all city:oslo ->5")
}

func TestOnlyExistingMakesNoEntry(t *testing.T) {
	b := newBoard(t, `"segments": ["city"]`)
	b.submit("ana 1")
	equal(t, b.submit("ana 5", in("city:oslo"), `"only_existing": true`).results, "all 1>5, all city:oslo ->-")
}

func TestAnActorCountsOnceAPeriod(t *testing.T) {
	b := newBoard(t, `"operator": "sum", "periods": ["day", "all"]`)
	b.submit("ana 1", `"actor": "fan"`, `"only_existing": true`) // which reaches no entry, and so does not count
	b.submit("ana 1, ana 1, bo 1", `"actor": "fan"`)
	b.advance(day)
	equal(t, b.submit("ana 1", `"actor": "fan"`).results, "2026-03-28 ->1, all 1>1")
}

func TestAScoreThatNoPeriodTakesOrThatOverflowsIsRefused(t *testing.T) {
	b := newBoard(t, `"operator": "sum", "periods": ["day"], "close_after": "0s"`)
	refused(t, errOf(b.trySubmit("ana 1", b.ago(day))), laureltype.ErrNoOpenPeriod)
	b.submit("ana 9223372036854775807")
	refused(t, errOf(b.trySubmit("ana 1")), laureltype.ErrOutOfRange)
}

func TestAnIDCountsOnceWithinTheRetryWindow(t *testing.T) {
	b := newBoard(t, `"operator": "sum", "periods": ["day"], "retry_window": "24h"`)
	b.submit("ana 5, bo 1", `"id": "x"`)
	b.shows("day", "ana 5, bo 1")

	b.advance(day - time.Microsecond)
	equal(t, b.submit("ana 5", `"id": "x"`), receipt{duplicate: true, results: "2026-03-27 5>5"})
	b.advance(time.Microsecond)
	equal(t, b.submit("ana 5", `"id": "x"`), receipt{results: "2026-03-28 ->5"})
}

func TestARateLimitSlidesAndSaysHowLongToWait(t *testing.T) {
	b := newBoard(t, `"rate_limit": {"count": 2, "per": "1m"}`)
	b.submit("ana 1", `"id": "x"`)
	b.advance(20 * time.Second)
	b.submit("ana 1", `"id": "x"`) // a duplicate is free
	b.submit("ana 2, bo 1")

	_, err := b.trySubmit("ana 3")
	refused(t, err, laureltype.ErrRateLimited)
	limited, _ := errors.AsType[*laureltype.Error](err)
	equal(t, limited.RetryAfter, 40*time.Second)

	b.advance(limited.RetryAfter)
	b.submit("ana 3")
	refused(t, errOf(b.trySubmit("ana 4")), laureltype.ErrRateLimited)
}

func TestAClockThatWasFarAheadShutsNobodyOut(t *testing.T) {
	b := newBoard(t, `"rate_limit": {"count": 1, "per": "1m"}`)
	b.submit("ana 1")
	b.advance(-day)
	b.submit("ana 2")
	b.shows("", "ana 2")
}

func TestAFullRankingLosesItsLastEntry(t *testing.T) {
	b := newBoard(t, `"capacity": 2`)
	b.submit("ana 5, bo 3, cy 4")
	b.shows("", "ana 5, cy 4")
	equal(t, b.submit("di 1").results, "all ->-")

	b.setBan("ana", true)
	b.submit("ed 2")
	b.shows("", "cy 4, ed 2")
	b.setBan("ana", false)
	b.shows("", "ana 5, cy 4")
}

func TestAMemberEntersNoMoreSegmentsThanTheLimit(t *testing.T) {
	b := newBoard(t, `"segments": ["city"], "segments_per_member": 2`)
	b.submit("ana 1", in("city:a"))
	b.submit("ana 1", in("city:b"))
	refused(t, errOf(b.trySubmit("ana 1", in("city:c"))), laureltype.ErrInvalid)
	b.submit("ana 2", in("city:b"))
	b.submit("bo 1", in("city:c"))

	b.remove("ana", plan.Removal{Segment: "city:a"})
	b.submit("ana 3", in("city:c"))
	b.shows("all city:c", "ana 3, bo 1")
}
