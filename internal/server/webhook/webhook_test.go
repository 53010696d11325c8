package webhook

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/laurelrank/laurel"
)

const secret = "whsec_c2l4dGVlbiBieXRlcyBhbmQgc2l4dGVlbiBtb3JlISE="

var closed = laurel.PeriodClosed{
	ID:   "closed_1",
	Time: time.Date(2020, 5, 5, 0, 0, 1, 0, time.UTC),
	Standings: laurel.Page{Board: "arcade", Period: laurel.Period{ID: "2020-05-04", Closed: true}, Total: 1, Entries: []laurel.Entry{
		{Rank: 1, Member: "ana", Score: laurel.Int(1<<63 - 1), At: time.Date(2020, 5, 4, 9, 0, 0, 0, time.UTC)},
	}},
}

// endpoint returns a Sender whose URL has a secret in every part that can hold one.
func endpoint(t *testing.T, handler http.HandlerFunc) *Sender {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	sender, err := New("http://user:hush@"+server.Listener.Addr().String()+"/hush?key=hush", secret)
	if err != nil {
		t.Fatal(err)
	}
	return sender
}

func TestAReceiverCanVerifyTheEvent(t *testing.T) {
	const want = `{"type":"period.closed","timestamp":"2020-05-05T00:00:01Z","data":{"board":"arcade",` +
		`"period":{"id":"2020-05-04","closed":true},"total":1,` +
		`"entries":[{"rank":1,"member":"ana","score":9223372036854775807,"at":"2020-05-04T09:00:00Z"}]}}`
	receiver, err := standardwebhooks.NewWebhook(secret)
	if err != nil {
		t.Fatal(err)
	}
	sender := endpoint(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if err := receiver.Verify(body, r.Header); err != nil {
			t.Errorf("verifying: %v", err)
		}
		if id := r.Header.Get("Webhook-Id"); string(body) != want || id != closed.ID {
			t.Errorf("got %s with id %q\nwant %s", body, id, want)
		}
		w.WriteHeader(http.StatusAccepted)
	})
	if err := sender.Send(t.Context(), closed); err != nil {
		t.Fatal(err)
	}
}

func TestTheEventCarriesTheTiers(t *testing.T) {
	const want = `],"tiers":[{"name":"gold","count":1,"cutoff":7},{"name":"rest","count":0}]}}`
	sender := endpoint(t, func(_ http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); !strings.HasSuffix(string(body), want) {
			t.Errorf("got %s\nwant it to end with %s", body, want)
		}
	})
	event := closed
	event.Tiers = []laurel.TierCount{{Name: "gold", Count: 1, Cutoff: laurel.Int(7)}, {Name: "rest"}}
	if err := sender.Send(t.Context(), event); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyA2xxIsADelivery(t *testing.T) {
	for _, status := range []int{http.StatusFound, http.StatusTemporaryRedirect, http.StatusGone, http.StatusInternalServerError} {
		sender := endpoint(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/moved" {
				w.Header().Set("Location", "/moved")
				w.WriteHeader(status)
			}
		})
		if err := sender.Send(t.Context(), closed); err == nil || !strings.Contains(err.Error(), http.StatusText(status)) {
			t.Errorf("status %d gave %v", status, err)
		}
	}
}

func TestErrorsKeepTheURLsSecrets(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	sender := endpoint(t, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		cancel()
		<-r.Context().Done()
	})
	if err := sender.Send(ctx, closed); !errors.Is(err, context.Canceled) || strings.Contains(err.Error(), "hush") {
		t.Errorf("a cancelled attempt gave %v", err)
	}
}

func TestNewRefuses(t *testing.T) {
	for _, test := range [][2]string{
		{"", secret}, {"example.com/hush", secret}, {"ftp://example.com/hush", secret}, {"http://user:hush@[", secret},
		{"https://example.com", ""}, {"https://example.com", "whsec_hush!"},
	} {
		if _, err := New(test[0], test[1]); err == nil || strings.Contains(err.Error(), "hush") {
			t.Errorf("New(%q, %q) = %v, want an error without the secret", test[0], test[1], err)
		}
	}
}
