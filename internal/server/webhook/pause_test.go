package webhook

import (
	"encoding/base64"
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

var noon = time.Date(2026, 5, 4, 12, 0, 0, 0, time.UTC)

// refusingOnce returns a Sender whose endpoint takes every request but the first, and their count.
func refusingOnce(t *testing.T, status int, retryAfter string) (*Sender, *atomic.Int32) {
	requests := new(atomic.Int32)
	sender := endpoint(t, func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) == 1 {
			w.Header().Set("Retry-After", retryAfter)
			w.WriteHeader(status)
		}
	})
	sender.now = func() time.Time { return noon }
	return sender, requests
}

func waitOf(err error) time.Duration {
	var patient interface{ RetryAfter() time.Duration }
	if errors.As(err, &patient) {
		return patient.RetryAfter()
	}
	return 0
}

func TestRetryAfterReachesTheCaller(t *testing.T) {
	for header, want := range map[string]time.Duration{
		"120":                           2 * time.Minute,
		"Mon, 04 May 2026 13:00:00 GMT": time.Hour,
		"Mon, 04 May 2026 11:00:00 GMT": 0,
		"Fri, 31 Dec 9999 23:59:59 GMT": 24 * time.Hour,
		"99999999999999999999999":       24 * time.Hour,
		"":                              0,
		"-5":                            0,
		"soon":                          0,
	} {
		sender, _ := refusingOnce(t, http.StatusServiceUnavailable, header)
		if err := sender.Send(t.Context(), closed); err == nil || waitOf(err) != want {
			t.Errorf("Retry-After %q gave %v, want a wait of %s", header, err, want)
		}
	}
}

func TestABusyEndpointIsLeftAloneForAsLongAsItAsks(t *testing.T) {
	for _, status := range []int{http.StatusTooManyRequests, http.StatusServiceUnavailable} {
		sender, requests := refusingOnce(t, status, "60")
		_ = sender.Send(t.Context(), closed)
		sender.now = func() time.Time { return noon.Add(59 * time.Second) }
		if err := sender.Send(t.Context(), closed); waitOf(err) != time.Second || requests.Load() != 1 {
			t.Errorf("%d, a second early: %v after %d requests", status, err, requests.Load())
		}
		sender.now = func() time.Time { return noon.Add(time.Minute) }
		if err := sender.Send(t.Context(), closed); err != nil {
			t.Errorf("%d, on time: %v", status, err)
		}
	}
}

func TestOneBadEventDoesNotHoldUpTheRest(t *testing.T) {
	sender, _ := refusingOnce(t, http.StatusInternalServerError, "60")
	first, second := sender.Send(t.Context(), closed), sender.Send(t.Context(), closed)
	if waitOf(first) != time.Minute || second != nil {
		t.Errorf("got %v, and then %v", first, second)
	}
}

func TestAnEndpointThatIsGoneGetsNothingMore(t *testing.T) {
	sender, requests := refusingOnce(t, http.StatusGone, "")
	for year := range 3 {
		sender.now = func() time.Time { return noon.AddDate(year, 0, 0) }
		if err := sender.Send(t.Context(), closed); !errors.Is(err, errGone) || requests.Load() != 1 {
			t.Errorf("got %v after %d requests", err, requests.Load())
		}
	}
}

func TestAShortSecretIsRefused(t *testing.T) {
	for size, refused := range map[int]bool{1: true, 23: true, 24: false} {
		encoded := base64.StdEncoding.EncodeToString([]byte(strings.Repeat("k", size)))
		_, err := New("http://127.0.0.1/", "whsec_"+encoded)
		if (err != nil) != refused || (refused && strings.Contains(err.Error(), encoded)) {
			t.Errorf("%d bytes: %v", size, err)
		}
	}
}
