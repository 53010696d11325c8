// Package webhook posts events to the operator's endpoint, signed as Standard Webhooks specifies.
package webhook

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/laurelrank/laurel"
)

const (
	attemptTimeout = 15 * time.Second
	minSecretBytes = 24 // the specification's least
)

// Sender delivers to one endpoint. The endpoint's path, query and password may be secrets, so its errors name
// only the host.
type Sender struct {
	endpoint *url.URL
	signer   *standardwebhooks.Webhook
	client   *http.Client
	now      func() time.Time
	pause    pause
}

type event struct {
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Data      any       `json:"data"`
}

type standings struct {
	laurel.Page
	Tiers []laurel.TierCount `json:"tiers,omitzero"`
}

// New returns a Sender. The secret is base64, usually after the prefix "whsec_".
func New(address, secret string) (*Sender, error) {
	endpoint, err := url.Parse(address)
	if err != nil || endpoint.Hostname() == "" || (endpoint.Scheme != "http" && endpoint.Scheme != "https") {
		return nil, errors.New("the webhook URL must be an http or https address, such as https://example.com/hooks/laurel")
	}
	signer, err := newSigner(secret)
	if err != nil {
		return nil, err
	}
	client := &http.Client{
		Timeout: attemptTimeout,
		// A redirect would turn the POST into a GET, whose success would be taken for a delivery.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return &Sender{endpoint: endpoint, signer: signer, client: client, now: time.Now}, nil
}

func newSigner(secret string) (*standardwebhooks.Webhook, error) {
	const mend = "make one with: echo whsec_$(openssl rand -base64 32)"
	key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, "whsec_"))
	if err != nil || len(key) == 0 {
		return nil, errors.New(`the webhook secret must be "whsec_" and then base64; ` + mend)
	}
	if len(key) < minSecretBytes {
		return nil, fmt.Errorf("the webhook secret has %d bytes once decoded, and needs at least %d; %s", len(key), minSecretBytes, mend)
	}
	return standardwebhooks.NewWebhookRaw(key)
}

// Send makes one attempt to deliver period.closed. Any answer but a 2xx is an error, and so is an endpoint that
// has asked to be left alone. An error with a RetryAfter method says how long the next attempt must wait.
func (s *Sender) Send(ctx context.Context, closed laurel.PeriodClosed) error {
	return s.send(ctx, closed.ID, event{Type: "period.closed", Timestamp: closed.Time.UTC(), Data: standings{closed.Standings, closed.Tiers}})
}

// SendFinals is [Sender.Send] for finals.ready.
func (s *Sender) SendFinals(ctx context.Context, ready laurel.FinalsReady) error {
	return s.send(ctx, ready.ID, event{Type: "finals.ready", Timestamp: ready.Finals.MadeAt.UTC(), Data: ready.Finals})
}

func (s *Sender) send(ctx context.Context, id string, e event) error {
	err := s.post(ctx, id, e)
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	if err != nil {
		return fmt.Errorf("webhook to %s: %w", s.endpoint.Host, err)
	}
	return nil
}

func (s *Sender) post(ctx context.Context, id string, e event) error {
	if err := s.pause.check(s.now()); err != nil {
		return err
	}
	body, err := json.Marshal(e, json.Deterministic(true))
	if err != nil {
		return err
	}
	// Receivers refuse an old timestamp as a replay, so each attempt is signed with the time at which it is made.
	sent := s.now()
	signature, err := s.signer.Sign(id, sent, body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "laurel")
	request.Header.Set(standardwebhooks.HeaderWebhookID, id)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(sent.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)

	response, err := s.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return s.pause.heed(response, s.now())
	}
	return nil
}
