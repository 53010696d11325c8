package client_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/laurelrank/laurel/client"
	"github.com/laurelrank/laurel/laureltype"
)

var ana = laureltype.Submission{Member: "ana", Score: laureltype.Int(1)}

func TestASubmissionIsSentAgainAsItWas(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		board, n := answered(t, client.Options{RetryFor: time.Hour},
			hang, hang, problem(503, "unavailable", "Retry-After: 3"), lose, reply(504, "text/html", ""), ok(`{"member": "a`), ok(`{"duplicate": true}`))
		for range 2 {
			if receipt, err := board.Submit(t.Context(), ana); err != nil || receipt.Duplicate {
				t.Fatalf("got %+v, %v", receipt, err)
			}
		}
		if distinct := slices.Compact(slices.Clone(n.bodies)); len(n.bodies) != 8 || len(distinct) != 2 || n.bodies[0] != n.bodies[6] {
			t.Errorf("sent %q", n.bodies)
		}
		for i, want := range []time.Duration{10 * time.Second, 20 * time.Second, 3 * time.Second} {
			if waited := n.times[i+1].Sub(n.times[i]); waited.Truncate(time.Second) != want {
				t.Errorf("attempt %d was followed after %v, want %v", i+1, waited, want)
			}
		}
	})
}

func TestAnIDThatTheClientMadeIsNotReliedOnBeyondItsWindow(t *testing.T) {
	own := ana
	own.ID = "game-7"
	for name, c := range map[string]struct {
		call func(context.Context, client.Board) error
		made bool
	}{
		"a submission": {func(ctx context.Context, b client.Board) error { _, err := b.Submit(ctx, ana); return err }, true},
		"a batch": {func(ctx context.Context, b client.Board) error {
			_, err := b.SubmitBatch(ctx, []laureltype.Submission{ana, own})
			return err
		}, true},
		"a pop": {func(ctx context.Context, b client.Board) error {
			_, err := b.Pop(ctx, laureltype.PopQuery{})
			return err
		}, true},
		"an own id": {func(ctx context.Context, b client.Board) error { _, err := b.Submit(ctx, own); return err }, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			board, n := answered(t, client.Options{RetryFor: time.Hour}, lose)
			err := c.call(t.Context(), board)
			last := n.times[len(n.times)-1].Sub(n.times[0])
			if !errors.Is(err, laureltype.ErrUnavailable) || last < 8*time.Minute || (last <= 9*time.Minute) != c.made {
				t.Errorf("%s: %v, and the last attempt came after %v", name, err, last)
			}
			if len(slices.Compact(n.bodies)) != 1 || strings.Contains(n.bodies[0], `"retry_window":"10m"`) != c.made {
				t.Errorf("%s: sent %s", name, n.bodies[0])
			}
		})
	}
}

func TestRetriesEndWithTheCallersPatience(t *testing.T) {
	for name, c := range map[string]struct {
		opts           client.Options
		deadline, want time.Duration
	}{
		"by default":        {want: 30 * time.Second},
		"with RetryFor":     {opts: client.Options{RetryFor: time.Minute}, want: time.Minute},
		"with a deadline":   {deadline: 8 * time.Second, want: 8 * time.Second},
		"with a longer one": {deadline: time.Hour, want: time.Hour},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx := t.Context()
			if c.deadline > 0 {
				var cancel context.CancelFunc
				ctx, cancel = context.WithTimeout(ctx, c.deadline)
				defer cancel()
			}
			board, n := answered(t, c.opts, lose)
			_, err := board.Info(ctx)
			spent := time.Since(n.times[0])
			if !errors.Is(err, laureltype.ErrUnavailable) || spent > c.want || spent < c.want-5*time.Second {
				t.Errorf("%s: %v after %v", name, err, spent)
			}
			if most := 8 + int(c.want/(2500*time.Millisecond)); len(n.requests) > most {
				t.Errorf("%s: %d requests, want at most %d", name, len(n.requests), most)
			}
		})
	}
}

func TestAnEndedContextIsTheCause(t *testing.T) {
	for _, failure := range []answer{lose, hang} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			time.AfterFunc(time.Second, cancel)
			board, n := answered(t, client.Options{}, failure)
			_, err := board.Info(ctx)
			if !errors.Is(err, context.Canceled) || !errors.Is(err, laureltype.ErrUnavailable) || time.Since(n.times[0]) != time.Second {
				t.Errorf("got %v after %v", err, time.Since(n.times[0]))
			}
		})
	}
}

func TestWhatIsNeverRepeated(t *testing.T) {
	for _, failure := range []answer{lose, problem(503, "unavailable")} {
		board, n := answered(t, client.Options{}, failure, ok("{}"))
		_, importErr := board.Import(t.Context(), io.MultiReader(strings.NewReader("read once")), client.ImportOptions{})
		if !errors.Is(importErr, laureltype.ErrUnavailable) || len(n.requests) != 1 {
			t.Errorf("got %v after %d requests", importErr, len(n.requests))
		}

		board, n = answered(t, client.Options{NoRetry: true}, failure, ok("{}"))
		if _, err := board.Submit(t.Context(), ana); err == nil || strings.Contains(n.bodies[0], `"id"`) {
			t.Errorf("with NoRetry: sent %q, got %v", n.bodies, err)
		}
	}
}

func TestASweepMayTakeItsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		board, _ := answered(t, client.Options{}, func(r *http.Request) (*http.Response, error) {
			time.Sleep(time.Hour)
			return &http.Response{StatusCode: http.StatusNoContent}, r.Context().Err()
		}, problem(500, "internal"))
		if err := board.Ban(t.Context(), "ana"); err != nil {
			t.Error(err)
		}
	})
}

func TestAnUpdateWhoseReplyWasLostIsNotAppliedAgain(t *testing.T) {
	for capacityAfter, want := range map[string]error{"6": nil, "9": laureltype.ErrUnavailable} {
		synctest.Test(t, func(t *testing.T) {
			board, n := answered(t, client.Options{},
				ok(`{"capacity": 5, "newer_rule": 1}`, `ETag: "1"`), lose, problem(412, "precondition_failed"), ok(`{"capacity": `+capacityAfter+`}`, `ETag: "2"`))
			_, err := board.Update(t.Context(), func(rules *laureltype.Rules) error {
				rules.Capacity++
				return nil
			})
			const patch = `{"capacity":6}` + "\n"
			if !errors.Is(err, want) || !slices.Equal(n.bodies, []string{"", patch, patch, ""}) {
				t.Errorf("sent %q, got %v", n.bodies, err)
			}
		})
	}
}

// stream sends events and falls silent.
func stream(events string) answer {
	return func(r *http.Request) (*http.Response, error) {
		body, w := io.Pipe()
		context.AfterFunc(r.Context(), func() { w.CloseWithError(r.Context().Err()) })
		go io.WriteString(w, events) //nolint:errcheck // the client may hang up first
		return &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"text/event-stream"}}, Body: body}, nil
	}
}

func TestLiveOutlastsSilenceAndHeedsTheServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const one, two = "event: page\ndata: {\"total\": 1}\n\n", ": heartbeat\r\n\r\nevent: page\r\ndata: {\"total\": 2}\r\n\r\n"
		board, n := answered(t, client.Options{}, stream(one), reply(200, "text/event-stream", "retry: 7000\n\n"), lose, stream(one+two))
		var totals []int
		for page, err := range board.Live(t.Context(), laureltype.PageQuery{}) {
			if totals = append(totals, page.Total); err != nil || page.Total == 2 {
				break
			}
			time.Sleep(time.Hour) // which is no silence of the server's
		}
		if !slices.Equal(totals, []int{1, 2}) || n.requests[3].Context().Err() == nil {
			t.Fatalf("saw %v, and the stream is left with %v", totals, n.requests[len(n.requests)-1].Context().Err())
		}
		for i, want := range []time.Duration{time.Hour + 45*time.Second, 7 * time.Second} {
			if waited := n.times[i+1].Sub(n.times[i]); waited.Truncate(time.Second) != want {
				t.Errorf("connection %d was followed after %v, want %v", i+1, waited, want)
			}
		}
	})
}
