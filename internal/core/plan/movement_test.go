package plan_test

import (
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
)

func TestOnlyTheFirstMoveOfAnIntervalNotesWhereAMemberStood(t *testing.T) {
	b := newBoard(t, `"movement": "day"`)
	b.submit("ana 5, bo 3, cy 1")
	b.advance(day)
	b.submit("bo 6, bo 8, cy 0, di 9")

	moves := layout.MovesIn("2026-03-28", b.ranking("").Table)
	moved := func() string {
		return strings.Join(lists.Map(b.stored.listed(moves.After, store.Span{}), func(row store.Row) string {
			earlier := store.Content{}
			if value := moves.Earlier(row.Content); value != "" {
				earlier = store.Listing(value)
			}
			return b.Codec.Member(row.Key) + " from " + b.scoreIn(b.Shape, earlier)
		}), ", ")
	}
	equal(t, moved(), "di from -, bo from 3")
	equal(t, len(b.stored.listed(moves.Before, store.Span{})), 1)

	b.setBan("bo", true)
	equal(t, moved(), "di from -")
	equal(t, len(b.stored.listed(moves.Before, store.Span{})), 0)
}

func TestALateChangeReachesTheMovesOfTheNextInterval(t *testing.T) {
	b := newBoard(t, `"movement": "hour"`)
	b.advance(time.Hour)
	b.submit("ana 1")
	interval, _ := b.Interval(b.now)
	moves := layout.MovesIn(interval.ID, b.ranking("").Table)
	equal(t, len(b.stored.listed(moves.After, store.Span{})), 1)

	b.advance(-time.Second) // as another server's clock says
	b.setBan("ana", true)
	equal(t, len(b.stored.listed(moves.After, store.Span{})), 0)
}
