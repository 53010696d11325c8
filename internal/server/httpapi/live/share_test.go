package live

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/budget"
)

func player(name string) budget.Caller { return budget.Caller{Kind: budget.Player, Name: name} }

// joinUntilRefused opens streams of so many distinct views, and returns how many it got and why no more.
func joinUntilRefused(h *Hub, caller budget.Caller, limit, views int) (int, error) {
	for streams := 0; ; streams++ {
		view := View{Board: caller.Name, Query: laurel.PageQuery{Limit: limit, Offset: streams % views}}
		if _, _, err := h.join(view, caller); err != nil {
			return streams, err
		}
	}
}

func TestEachCallerLeavesRoomForOthers(t *testing.T) {
	const unlimited = 1 << 30
	for _, test := range []struct {
		kind               budget.Kind
		limit, views, want int
		refusal            error
		cause              string
	}{
		{budget.Player, 10, 1, maxPlayerStreams, laurel.ErrRateLimited, "streams"},
		{budget.Player, 1000, unlimited, 41, laurel.ErrRateLimited, "memory"},
		{budget.Address, 10, 1, maxStreams / 2, laurel.ErrRateLimited, "streams"},
		{budget.Address, 10, unlimited, maxViews / 2, laurel.ErrRateLimited, "views"},
		{budget.Key, 10, 1, maxStreams / 4 * 3, laurel.ErrUnavailable, "streams"},
	} {
		inBubble(t, func(t *testing.T, b *board, h *Hub) {
			b.set("", "", laurel.ErrUnavailable) // so that every page keeps its guessed size
			got, err := joinUntilRefused(h, budget.Caller{Kind: test.kind}, test.limit, test.views)
			if got != test.want || !errors.Is(err, test.refusal) || !strings.Contains(err.Error(), test.cause) {
				t.Errorf("%+v: got %d streams, and then %v", test, got, err)
			}
			b.set("1", laurel.AudiencePublic, nil)
			watchAs(t, h, player("other"), 1000).want(t, 0, event("1"), false)
		})
	}
}

func TestManyCallersStopAtTheServersLimits(t *testing.T) {
	inBubble(t, func(t *testing.T, _ *board, h *Hub) {
		var err error
		for i := range maxViews + 1 {
			_, err = joinUntilRefused(h, player(fmt.Sprint(i)), 1, maxViews)
		}
		if _, views, _ := h.Size(); views != maxViews || !errors.Is(err, laurel.ErrUnavailable) {
			t.Errorf("%d views, and then %v", views, err)
		}
	})
}

func TestAGreedyCallerSlowsOnlyItsOwnViews(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board, h *Hub) {
		page := strings.Repeat("x", 63<<10)
		b.set(page, laurel.AudiencePublic, nil)
		for limit := range 40 {
			watchAs(t, h, player("greedy"), limit)
		}
		time.Sleep(10 * time.Second)
		before := b.readsSoFar()
		time.Sleep(10 * time.Second)
		if reads := b.readsSoFar() - before; reads != 160 { // 1 MiB a second
			t.Errorf("40 views of 64 KiB made %d reads in 10 s, want 160", reads)
		}

		modest := watchAs(t, h, player("modest"), 7)
		modest.want(t, pollInterval, event(page), false)
		b.set("2", laurel.AudiencePublic, nil)
		modest.want(t, pollInterval, event("2"), false)
	})
}

func TestAPageThatOutgrowsItsShareEndsTheStream(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board, h *Hub) {
		first := watchAs(t, h, player("me"), 1)
		first.want(t, time.Millisecond, event("1"), false)
		second := watchAs(t, h, player("me"), 2)
		second.want(t, 0, event("1"), false)
		large := strings.Repeat("x", 3<<20)
		b.set(large, laurel.AudiencePublic, nil)
		first.want(t, pollInterval, event(large), false)
		second.want(t, 0, ": ended: rate_limited\n\n", true)

		first.hangUp()
		first.want(t, 0, "", true)
		if streams, views, bytes := h.Size(); streams+views+bytes+len(h.callers) != 0 {
			t.Errorf("after all left: %d streams, %d views, %d bytes, %d callers", streams, views, bytes, len(h.callers))
		}
	})
}
