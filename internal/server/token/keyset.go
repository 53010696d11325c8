package token

import (
	"log/slog"
	"net/url"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/time/rate"
)

const (
	// Keys are fetched again after keysFresh, and outlast an issuer that is away until keysUsable.
	keysFresh  = 5 * time.Minute
	keysUsable = 24 * time.Hour

	// Anyone can send a token with an unknown key id, so the fetches that such tokens cause are rationed.
	fetchInterval = 10 * time.Second
	fetchBurst    = 3
)

const errUnknownKey = keyError(`the token's "kid" and "alg" match no key that its issuer publishes; get a new token`)

// keySet keeps an issuer's published keys up to date. Only tokens cause fetches, so it has nothing to stop.
type keySet struct {
	address *url.URL
	logger  *slog.Logger
	now     func() time.Time
	fetches *rate.Limiter

	mu       sync.Mutex
	latest   fetched
	fetching chan struct{} // closed when the fetch in flight ends; nil without one
}

// fetched is what is known of the issuer.
type fetched struct {
	keys []publicKey
	at   time.Time
	away bool // an attempt has failed since
}

func newKeySet(address *url.URL, logger *slog.Logger, now func() time.Time) *keySet {
	return &keySet{address: address, logger: logger, now: now, fetches: rate.NewLimiter(rate.Every(fetchInterval), fetchBurst)}
}

// find returns the keys that may have signed a token. It waits for the issuer only if it knows of none.
func (s *keySet) find(method jwt.SigningMethod, id string) (jwt.VerificationKeySet, error) {
	known := s.known()
	if found := known.matching(method, id); len(found.Keys) > 0 {
		if s.now().Sub(known.at) >= keysFresh {
			s.refresh()
		}
		return found, nil
	}

	if done := s.refresh(); done != nil {
		<-done
	}
	known = s.known()
	found := known.matching(method, id)
	switch {
	case len(found.Keys) > 0:
		return found, nil
	case known.away:
		return found, ErrIssuerAway
	}
	return found, errUnknownKey
}

// known leaves out keys that are too old to trust.
func (s *keySet) known() fetched {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.now().Sub(s.latest.at) >= keysUsable {
		s.latest.keys = nil
	}
	return s.latest
}

// matching takes a token without a key id to mean any key.
func (f fetched) matching(method jwt.SigningMethod, id string) (found jwt.VerificationKeySet) {
	for _, key := range f.keys {
		if key.method == method && (id == "" || id == key.id) {
			found.Keys = append(found.Keys, key.value)
		}
	}
	return found
}

// refresh starts a fetch or joins the one in flight, and returns a channel that its end closes. It returns nil if
// there have been too many.
func (s *keySet) refresh() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fetching == nil && s.fetches.AllowN(s.now(), 1) {
		s.fetching = make(chan struct{})
		go s.fetch()
	}
	return s.fetching
}

func (s *keySet) fetch() {
	keys, err := fetchKeys(s.address)
	switch {
	case err != nil:
		s.logger.Warn("cannot fetch the keys at --token-jwks-url", "host", s.address.Host, "error", err)
	case len(keys) == 0:
		s.logger.Warn("--token-jwks-url holds no signing key for ES256, or for RS256 with 2048 bits or more", "host", s.address.Host)
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		s.latest.away = true
	} else {
		s.latest = fetched{keys: keys, at: s.now()}
	}
	close(s.fetching)
	s.fetching = nil
}
