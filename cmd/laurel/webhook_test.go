package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestWhatAGoneEndpointRefusedGoesToTheNext(t *testing.T) {
	testenv.Slow(t)
	store := t.TempDir()
	serveTo := func(status int) (*running, chan string) {
		ids := make(chan string, 100)
		receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			ids <- r.Header.Get("Webhook-Id")
			w.WriteHeader(status)
		}))
		t.Cleanup(receiver.Close)
		return launch(t, "serve", "--store", store, "--webhook-url", receiver.URL, "--webhook-secret", "whsec_"+strings.Repeat("A", 32)), ids
	}

	server, refused := serveTo(http.StatusGone)
	server.must("board", "put", "b", "--periods", "day")
	server.must("submit", "b", "ana", "1", "--at", noon)
	server.must("board", "put", "b", "--periods", "day", "--close-after", "1s")
	testenv.Eventually(t, "the first attempt", func() bool { return len(refused) > 0 })
	server.stop()

	_, delivered := serveTo(http.StatusNoContent)
	testenv.Eventually(t, "the delivery", func() bool { return len(delivered) > 0 })
	wantText(t, <-delivered, <-refused)
}
