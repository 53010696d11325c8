package webhook

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

func TestFinalsReadyIsReadAsItWasSent(t *testing.T) {
	bodies := make(chan []byte, 1)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		bodies <- body
	}))
	defer receiver.Close()
	sender, err := New(receiver.URL, "whsec_"+strings.Repeat("abcd", 8))
	if err != nil {
		t.Fatal(err)
	}
	sent := laurel.Finals{Board: "cup", Period: laurel.Period{ID: "2026-W13", Closed: true}, MadeAt: time.Unix(0, 0).UTC(), Total: 2}
	if err := sender.SendFinals(t.Context(), laurel.FinalsReady{ID: "evt_1", Finals: sent}); err != nil {
		t.Fatal(err)
	}

	body := <-bodies
	const want = `{"type":"finals.ready","timestamp":"1970-01-01T00:00:00Z",` +
		`"data":{"board":"cup","period":{"id":"2026-W13","closed":true},"made_at":"1970-01-01T00:00:00Z","total":2}}`
	var read laurel.FinalsReady
	if err := json.Unmarshal(body, &read); string(body) != want || err != nil || !reflect.DeepEqual(read.Finals, sent) {
		t.Errorf("the body is %s, and reads as %+v, %v", body, read, err)
	}
}
