package suite

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/webhook"
)

func TestAServerWithoutAWebhookKeepsAClosedPeriodForOneThatHasIt(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		deaf := s.server()
		b := deaf.create("b", `{"periods": ["day"], "close_after": "1h", "keep": {"day": 0}}`)
		scoreAndWait := func(member string, days int) (backlog int) {
			b.add(member, 5)
			for range days {
				s.advance(day)
				deaf.runJobs()
			}
			equal(t, s.traces("period/day/"), nil)
			return must(deaf.Activity(t.Context()))(t).WebhookBacklog
		}
		var heard listener
		listen := func() {
			s.advance(time.Hour)
			s.server(heard.listen).runJobs()
		}

		// Until the store has had a webhook, standings wait for a week, and raise no alert.
		equal(t, scoreAndWait("unheard", 10), 0)
		equal(t, s.traces("unheard"), nil)
		equal(t, scoreAndWait("ana", 6), 0)
		listen()
		equal(t, scoreAndWait("bo", 30), 1)
		listen()
		equal(t, heard.standings(), []string{"2026-04-06: 1 ana 5", "2026-04-12: 1 bo 5"})
	})
}

func TestDeliveryWaitsAsLongAsTheWebhookAsks(t *testing.T) {
	t.Parallel()
	var posts atomic.Int64
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if posts.Add(1) == 1 {
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusTooManyRequests)
		}
	}))
	defer receiver.Close()

	s := embeddedSite(t)
	db := s.server(func(o *laurel.Options) {
		// A new sender remembers no pause, as after a restart, so only the job can hold the event back.
		o.OnPeriodClosed = func(ctx context.Context, event laurel.PeriodClosed) error {
			sender, err := webhook.New(receiver.URL, "whsec_"+strings.Repeat("A", 32))
			if err != nil {
				return err
			}
			return sender.Send(ctx, event)
		}
	})
	db.create("b", closesDaily).add("ana", 1)
	var seen []int64
	for _, after := range []time.Duration{0, time.Minute, 59 * time.Minute, time.Hour, day} {
		s.setClock(fridayCloses.Add(after))
		db.runJobs()
		seen = append(seen, posts.Load())
	}
	equal(t, seen, []int64{1, 1, 1, 2, 2})
}

func TestCountsDoNotDriftWhenAnErasureRacesLikesAndFriends(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		ctx, one, other := t.Context(), s.server(), s.server()
		b := one.create("b", `{"shards": 2}`)
		members := numbered("m", 20)
		for _, member := range members {
			b.add(member, 1)
			must(b.Like(ctx, member, "fan", ""))(t)
			must(b.Like(ctx, member, "gone", ""))(t)
			must(one.Member(member).SetFriends(ctx, []string{"fan", "gone"}))(t)
		}

		// Three calls take each like and friend back at once, and only one of them may lower the count.
		concurrently(t, 2+len(members), func(i int) error {
			if i >= len(members) {
				return []server{one, other}[i%2].Member("gone").Erase(ctx)
			}
			if _, err := other.Board("b").Unlike(ctx, members[i], "gone", ""); err != nil {
				return err
			}
			if _, err := other.Board("b").Like(ctx, members[i], "new", ""); err != nil {
				return err
			}
			return other.Member(members[i]).RemoveFriend(ctx, "gone")
		})
		equal(t, s.traces("gone"), nil)
		for _, entry := range b.page(laurel.View{Likes: true}).Entries {
			equal(t, *entry.Likes, 2)
		}
		for _, member := range members {
			succeed(t, one.Member(member).RemoveFriend(ctx, "fan"))
		}
		equal(t, s.traces("friend"), nil)
	})
}
