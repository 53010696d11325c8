package client_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/laurelrank/laurel/client"
	"github.com/laurelrank/laurel/laureltype"
)

const roundTrip = 10 * time.Millisecond

// slowNetwork answers each submission with a receipt after a round trip, unless its member is named for a fault.
type slowNetwork struct {
	began time.Time
	mu    sync.Mutex
	log   []string // "when path?query members"
	ids   map[string][]string
}

func (n *slowNetwork) RoundTrip(r *http.Request) (*http.Response, error) {
	body, _ := io.ReadAll(r.Body)
	var many struct{ Scores []laureltype.BoardSubmission }
	isShared := r.URL.Path == "/v1/scores"
	if !isShared {
		body = []byte(`{"scores":[` + string(body) + `]}`)
	}
	if err := json.Unmarshal(body, &many); err != nil {
		return nil, err
	}
	var members, receipts []string
	n.mu.Lock()
	for _, s := range many.Scores {
		members, n.ids[s.Member] = append(members, s.Member), append(n.ids[s.Member], s.ID)
		receipt := fmt.Sprintf(`{"member":%q}`, s.Member)
		if s.Member == "limited" {
			receipt = `{"error":{"code":"rate_limited"}}`
		}
		receipts = append(receipts, receipt)
	}
	n.log = append(n.log, fmt.Sprint(time.Since(n.began), " ", r.URL.RequestURI(), " ", members))
	n.mu.Unlock()

	time.Sleep(roundTrip)
	switch {
	case slices.Contains(members, "stuck") || r.Context().Err() != nil:
		return hang(r)
	case slices.Contains(members, "away"):
		return problem(503, "unavailable")(r)
	case slices.Contains(members, "bad"):
		return problem(422, "invalid")(r)
	case isShared:
		return ok(`{"receipts":[` + strings.Join(receipts, ",") + `]}`)(r)
	case members[0] == "limited":
		return problem(429, "rate_limited", "Retry-After: 7")(r)
	}
	return ok(receipts[0])(r)
}

// crowd makes calls one after another, without waiting for their replies.
type crowd struct {
	*slowNetwork
	t      *testing.T
	client *client.Client
	calls  sync.WaitGroup
	errs   sync.Map // by member
}

func withCrowd(t *testing.T, opts client.Options, test func(*testing.T, *crowd)) {
	synctest.Test(t, func(t *testing.T) {
		c := &crowd{slowNetwork: &slowNetwork{began: time.Now(), ids: map[string][]string{}}, t: t}
		opts.HTTPClient = &http.Client{Transport: c.slowNetwork}
		var err error
		if c.client, err = client.New("http://laurel.test", &opts); err != nil {
			t.Fatal(err)
		}
		test(t, c)
	})
}

func (c *crowd) start(ctx context.Context, board string, s laureltype.Submission) {
	s.Score = laureltype.Int(1)
	c.calls.Go(func() {
		receipt, err := c.client.Board(board).Submit(ctx, s)
		if err != nil {
			c.errs.Store(s.Member, err)
		} else if receipt.Member != s.Member {
			c.t.Errorf("%s got the receipt of %s", s.Member, receipt.Member)
		}
	})
	synctest.Wait()
}

func (c *crowd) submit(members ...string) {
	for _, member := range members {
		c.start(c.t.Context(), "b", laureltype.Submission{Member: member})
	}
}

// failed waits for all calls, checks that only these members' have failed, and returns the first one's error.
func (c *crowd) failed(members ...string) (first error) {
	c.t.Helper()
	c.calls.Wait()
	for _, member := range slices.Backward(members) {
		err, _ := c.errs.LoadAndDelete(member)
		if first, _ = err.(error); first == nil {
			c.t.Errorf("%s did not fail", member)
		}
	}
	for member, err := range c.errs.Range {
		c.t.Errorf("%s: %v", member, err)
	}
	return first
}

func (c *crowd) sent(want ...string) {
	c.t.Helper()
	if !slices.Equal(slices.Sorted(slices.Values(c.log)), slices.Sorted(slices.Values(want))) {
		c.t.Errorf("sent %q, want %q", c.log, want)
	}
}

func TestCallsThatArriveDuringARequestShareTheNext(t *testing.T) {
	withCrowd(t, client.Options{}, func(_ *testing.T, c *crowd) {
		c.submit("ana", "bo", "cy")
		time.Sleep(roundTrip + time.Millisecond)
		c.submit("di", "ed")
		_ = c.failed()
		c.submit("flo")
		_ = c.failed()
		c.sent("0s /v1/boards/b/scores [ana]", "10ms /v1/scores [bo cy]", "20ms /v1/scores [di ed]", "30ms /v1/boards/b/scores [flo]")
	})
}

func TestAFullRequestLeavesAtOnce(t *testing.T) {
	withCrowd(t, client.Options{}, func(_ *testing.T, c *crowd) {
		full := strings.Split("abcdefghijklmnopqrst", "")
		c.submit("ana")
		c.submit(full...)
		c.submit("bo")
		_ = c.failed()
		c.sent("0s /v1/boards/b/scores [ana]", fmt.Sprint("0s /v1/scores ", full), "10ms /v1/scores [bo]")
	})
}

func TestEachBoardAndKindOfReceiptHasItsOwnLine(t *testing.T) {
	withCrowd(t, client.Options{}, func(t *testing.T, c *crowd) {
		c.submit("ana")
		for _, member := range []string{"bo", "cy"} {
			c.start(t.Context(), "other", laureltype.Submission{Member: member})
			c.start(t.Context(), "b", laureltype.Submission{Member: member, SkipRanks: true})
			c.start(t.Context(), "b", laureltype.Submission{Member: member, Passed: 3})
		}
		_ = c.failed()
		c.sent("0s /v1/boards/b/scores [ana]", "0s /v1/boards/other/scores [bo]", "10ms /v1/scores [cy]",
			"0s /v1/boards/b/scores?ranks=false [bo]", "10ms /v1/scores?ranks=false [cy]",
			"0s /v1/boards/b/scores?passed=3 [bo]", "10ms /v1/scores?passed=3 [cy]")
	})
}

func TestARefusedSubmissionIsSentAloneForItsOwnError(t *testing.T) {
	withCrowd(t, client.Options{}, func(t *testing.T, c *crowd) {
		c.submit("ana", "bo", "limited")
		if refusal, _ := errors.AsType[*laureltype.Error](c.failed("limited")); refusal == nil || refusal.RetryAfter != 7*time.Second {
			t.Errorf("got %+v", refusal)
		}
		c.sent("0s /v1/boards/b/scores [ana]", "10ms /v1/scores [bo limited]", "20ms /v1/boards/b/scores [limited]")

		c.submit("cy", "bad", "di")
		if err := c.failed("bad"); !errors.Is(err, laureltype.ErrInvalid) {
			t.Errorf("got %v", err)
		}
	})
}

func TestASubmissionIsRetriedAloneWithItsID(t *testing.T) {
	withCrowd(t, client.Options{}, func(t *testing.T, c *crowd) {
		c.submit("ana", "away", "bo", "cy")
		if err := c.failed("away"); !errors.Is(err, laureltype.ErrUnavailable) {
			t.Errorf("got %v", err)
		}
		if ids := c.ids["bo"]; len(ids) != 2 || ids[0] != ids[1] || ids[0] == "" {
			t.Errorf("bo was sent with the ids %q", ids)
		}
		if all := strings.Join(c.log, "\n"); strings.Count(all, "/v1/scores") != 1 || strings.Contains(all, "\n20ms ") {
			t.Errorf("a retry was shared, or made without a pause:\n%s", all)
		}
	})
}

func TestAStuckRequestHoldsUpItsLineOnlyBriefly(t *testing.T) {
	withCrowd(t, client.Options{}, func(t *testing.T, c *crowd) {
		patient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		hasty, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		c.start(patient, "b", laureltype.Submission{Member: "stuck"})
		c.start(hasty, "b", laureltype.Submission{Member: "gone"})
		c.submit("ana", "bo")
		if err := c.failed("gone", "stuck"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		c.sent("0s /v1/boards/b/scores [stuck]", "100ms /v1/scores [ana bo]")
	})
}

func TestACallerWhoLeavesDoesNotEndTheSharedRequest(t *testing.T) {
	withCrowd(t, client.Options{}, func(t *testing.T, c *crowd) {
		hasty, cancel := context.WithTimeout(t.Context(), roundTrip+time.Millisecond)
		defer cancel()
		c.submit("ana")
		c.start(hasty, "b", laureltype.Submission{Member: "gone"})
		c.submit("bo")
		_ = c.failed("gone")
		c.sent("0s /v1/boards/b/scores [ana]", "10ms /v1/scores [gone bo]")
	})
}

func TestHowManyRequestsACrowdMakes(t *testing.T) {
	for want, opts := range map[int]client.Options{7: {}, 102: {NoSharing: true}} {
		withCrowd(t, opts, func(t *testing.T, c *crowd) {
			for i := range 102 {
				c.submit(fmt.Sprint(i))
			}
			if _ = c.failed(); len(c.log) != want {
				t.Errorf("%+v made %d requests, want %d", opts, len(c.log), want)
			}
		})
	}
}
