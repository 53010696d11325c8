package clients_test

import (
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/client"
	"github.com/laurelrank/laurel/internal/server/httpapi"
)

// playersMethods need a player's token, so they are tested here and not with the suite's key.
var playersMethods = []string{"DB.NewGuest", "Member.HasSecret", "Member.Rename", "Member.RequestFriend", "Member.EndFriendship"}

func TestGuestsInGoOutliveTheirTokens(t *testing.T) {
	t.Parallel()
	ctx, db := t.Context(), openDB(t)
	var service atomic.Pointer[httpapi.Server]
	restartWith := func(secret string) {
		restarted, err := httpapi.New(db, httpapi.Config{
			AdminKeys: []string{adminKey}, TokenSecret: secret, Guests: true, PlayerEdits: httpapi.AllEdits(), Logger: slog.New(slog.DiscardHandler),
		})
		check(t, err)
		service.Store(restarted)
	}
	restartWith(tokenSecret)
	address := serveLossy(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { service.Load().ServeHTTP(w, r) }), everyFault...)
	stranger := connect(t, address, "")
	join := func(name string) (laurel.Guest, client.Member) {
		guest, err := stranger.NewGuest(ctx, laurel.GuestOptions{Name: name})
		check(t, err)
		return guest, stranger.AsGuest(guest).Member(guest.Member)
	}
	want := func(what string, holds bool, err error) {
		t.Helper()
		if !holds || err != nil {
			t.Fatalf("%s: %v", what, err)
		}
	}
	ana, asAna := join("Ana")
	bo, asBo := join("")

	check(t, asAna.RequestFriend(ctx, bo.Member))
	askers, err := asBo.FriendRequests(ctx)
	want("Ana has asked", slices.Equal(askers, []string{ana.Member}), err)
	check(t, asBo.EndFriendship(ctx, ana.Member))
	askers, err = asBo.FriendRequests(ctx)
	want("Bo has refused", len(askers) == 0, err)
	err = connect(t, address, adminKey).Member(bo.Member).RequestFriend(ctx, ana.Member)
	want("a key cannot ask", errors.Is(err, laurel.ErrInvalid), nil)

	restartWith("another secret, which ends all tokens")
	profile, err := asBo.Rename(ctx, "Bo")
	want("Bo has a name", profile.Name == "Bo", err)

	check(t, asBo.Erase(ctx))
	_, err = asBo.Rename(ctx, "Back")
	want("Bo is gone", errors.Is(err, client.ErrUnauthorized), nil)
	for guest, exists := range map[laurel.Guest]bool{ana: true, bo: false} {
		hasSecret, err := stranger.Member(guest.Member).HasSecret(ctx, guest.Secret)
		want("only Ana's secret is good", hasSecret == exists, err)
	}
}
