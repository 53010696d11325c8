package clients_test

import (
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/client"
)

func TestConcurrentSubmissionsCountOnceWithEveryCredential(t *testing.T) {
	const callers, callsEach = 30, 4
	ctx, service := t.Context(), newService(t)
	var shared atomic.Int64
	address := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v1/scores" && shared.Add(1)%3 == 0 {
			loseReply(w, r, service)
		}
		service.ServeHTTP(w, r)
	}))
	admin := connect(t, address, adminKey)
	rules := laurel.Rules{Operator: laurel.OperatorSum, Shards: 2, Access: laurel.Access{Read: laurel.AudiencePlayers, Write: laurel.AudiencePlayers}}
	_, _, err := admin.Board("xp").Put(ctx, rules)
	check(t, err)
	key, err := admin.CreateKey(ctx, laurel.KeyTerms{Name: "game", Role: laurel.RoleServer, Boards: "x"})
	check(t, err)
	guest, err := admin.NewGuest(ctx, laurel.GuestOptions{})
	check(t, err)

	members := map[string]*client.Client{
		"bo": admin, "cy": connect(t, address, key.Secret), "ana": connect(t, address, anasToken(t)), guest.Member: admin.AsGuest(guest),
	}
	var calls sync.WaitGroup
	for member, c := range members {
		for caller := range callers {
			calls.Go(func() {
				for range callsEach {
					sent := laurel.Submission{Member: member, Score: laurel.Int(1), SkipRanks: caller%5 == 1, Passed: caller % 2}
					receipt, err := c.Board("xp").Submit(ctx, sent)
					if err != nil || receipt.Member != member || receipt.Duplicate || (receipt.Results[0].Rank == 0) != sent.SkipRanks {
						t.Errorf("%+v got %+v, %v", sent, receipt, err)
					}
				}
			})
		}
		calls.Go(func() {
			_, err := c.Board("xp").Submit(ctx, laurel.Submission{Member: member, Score: laurel.Float(0.5)})
			if refusal, _ := errors.AsType[*laurel.Error](err); refusal == nil || refusal.Field != "score" {
				t.Errorf("a bad score of %s got %v", member, err)
			}
		})
	}
	calls.Wait()

	page, err := admin.Board("xp").Entries(ctx, laurel.PageQuery{})
	check(t, err)
	for _, entry := range page.Entries {
		if entry.Score != laurel.Int(callers*callsEach) {
			t.Errorf("%s has %v", entry.Member, entry.Score)
		}
	}
	if len(page.Entries) != len(members) || shared.Load() == 0 {
		t.Errorf("%d entries, after %d shared requests", len(page.Entries), shared.Load())
	}
}
