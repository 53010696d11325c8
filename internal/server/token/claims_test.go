package token

import (
	"log/slog"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// server is a Verifier with a clock that the test moves, and a log that it reads.
type server struct {
	*Verifier
	t       *testing.T
	elapsed atomic.Int64
	mu      sync.Mutex
	log     strings.Builder
}

func newServer(t *testing.T, secret string, options Options) *server {
	t.Helper()
	s := &server{t: t}
	options.Now = func() time.Time { return now.Add(time.Duration(s.elapsed.Load())) }
	options.Logger = slog.New(slog.NewTextHandler(s, nil))
	var err error
	if s.Verifier, err = NewVerifier(secret, options); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *server) advance(d time.Duration) { s.elapsed.Add(int64(d)) }

func (s *server) Write(line []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.Write(line)
}

func (s *server) wantLogged(text string, times int) {
	s.t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if got := strings.Count(s.log.String(), text); got != times {
		s.t.Errorf("%q is logged %d times, want %d:\n%s", text, got, times, &s.log)
	}
}

func (s *server) accepts(token string) {
	s.t.Helper()
	if player, err := s.Verify(token); err != nil || player.Member != "ana" {
		s.t.Errorf("got %+v, %v; want ana", player, err)
	}
}

func (s *server) refuses(token, why string) {
	s.t.Helper()
	if _, err := s.Verify(token); err == nil || !strings.Contains(err.Error(), why) {
		s.t.Errorf("got %v, want an error with %s", err, why)
	}
}

func in(d time.Duration) int64 { return now.Add(d).Unix() }

// signed returns a token for ana that lasts an hour, unless the claims say otherwise.
func signed(t *testing.T, method jwt.SigningMethod, key any, id string, claims jwt.MapClaims) string {
	t.Helper()
	all := jwt.MapClaims{"sub": "ana", "exp": in(time.Hour)}
	maps.Copy(all, claims)
	token := jwt.NewWithClaims(method, all)
	if id != "" {
		token.Header["kid"] = id
	}
	text, err := token.SignedString(key)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func withSecret(t *testing.T, secret string, claims jwt.MapClaims) string {
	return signed(t, jwt.SigningMethodHS256, []byte(secret), "", claims)
}

func TestClaimsThatLaurelDoesNotUseMayBeAnything(t *testing.T) {
	s := newServer(t, secret, Options{})
	for _, name := range []string{"jti", "iss", "iat", "scope"} {
		for _, value := range []any{7, 1.5, "text", true, nil, []any{1, "a"}, map[string]any{"a": 1}} {
			s.accepts(withSecret(t, secret, jwt.MapClaims{name: value}))
		}
	}
}

func TestOnlyNotBeforeHasLeeway(t *testing.T) {
	s := newServer(t, secret, Options{})
	s.accepts(withSecret(t, secret, jwt.MapClaims{"nbf": in(time.Minute)}))
	s.refuses(withSecret(t, secret, jwt.MapClaims{"nbf": in(61 * time.Second)}), `"nbf"`)
	s.refuses(withSecret(t, secret, jwt.MapClaims{"exp": in(-time.Second)}), "expired")
}

func TestAudience(t *testing.T) {
	s := newServer(t, secret, Options{Audiences: []string{"game", "web"}})
	for _, aud := range []any{"game", "web", []any{"billing", map[string]any{}, "game"}} {
		s.accepts(withSecret(t, secret, jwt.MapClaims{"aud": aud}))
	}
	for _, aud := range []any{nil, "", "billing", "Game", "game,web", []any{}, []any{"billing"}, map[string]any{"game": 1}} {
		s.refuses(withSecret(t, secret, jwt.MapClaims{"aud": aud}), `"aud"`)
	}
	s.wantLogged("WARN", 0)
}

func TestMaxAge(t *testing.T) {
	s := newServer(t, secret, Options{MaxAge: 2 * time.Hour})
	s.accepts(withSecret(t, secret, jwt.MapClaims{"iat": in(time.Minute), "exp": in(2*time.Hour + time.Minute)}))
	s.accepts(withSecret(t, secret, jwt.MapClaims{"iat": "yesterday"}))
	s.refuses(withSecret(t, secret, jwt.MapClaims{"exp": in(2*time.Hour + 61*time.Second)}), "2h0m0s away")
	s.refuses(withSecret(t, secret, jwt.MapClaims{"exp": now.UnixMilli()}), "milliseconds")
	s.refuses(withSecret(t, secret, jwt.MapClaims{"exp": now.UnixNano()}), "milliseconds")
	s.refuses(withSecret(t, secret, jwt.MapClaims{"iat": in(-2 * time.Hour)}), "ago")

	// A stream ends at Expires, so that must follow the limit too.
	player, err := s.Verify(withSecret(t, secret, jwt.MapClaims{"iat": in(-110 * time.Minute)}))
	if err != nil || player.Expires.Unix() != in(10*time.Minute) {
		t.Errorf("got %+v, %v; want ten minutes more", player, err)
	}
}

func TestAnAudienceIsRefusedUntilItIsNamed(t *testing.T) {
	s := newServer(t, secret, Options{})
	s.refuses(withSecret(t, secret, jwt.MapClaims{"aud": "billing"}), "--token-audience")
	s.refuses(withSecret(t, secret, jwt.MapClaims{"client_id": "billing"}), "--token-audience")
	s.accepts(withSecret(t, secret, jwt.MapClaims{"aud": nil}))
}

func TestAClientIDServesWhereThereIsNoAudience(t *testing.T) {
	s := newServer(t, secret, Options{Audiences: []string{"game"}})
	s.accepts(withSecret(t, secret, jwt.MapClaims{"client_id": "game"}))
	s.accepts(withSecret(t, secret, jwt.MapClaims{"client_id": "billing", "aud": "game"}))
	s.refuses(withSecret(t, secret, jwt.MapClaims{"client_id": "billing"}), `"client_id"`)
	s.refuses(withSecret(t, secret, jwt.MapClaims{"client_id": "game", "aud": "billing"}), `"aud"`)
}

func TestTwoSecrets(t *testing.T) {
	const second = "another secret, which has a comma in it"
	s := newServer(t, secret, Options{SecondSecret: second})
	s.accepts(withSecret(t, secret, nil))
	s.accepts(withSecret(t, second, nil))
	s.refuses(withSecret(t, "another secret", nil), "signature")
	newServer(t, secret, Options{}).refuses(withSecret(t, "", nil), "signature")
	newServer(t, "", Options{}).refuses(withSecret(t, "", nil), "takes no player tokens")
}

func TestOptionsThatMakeNoSense(t *testing.T) {
	for _, test := range []struct {
		secret  string
		options Options
		want    string
	}{
		{secret, Options{SecondSecret: "hush"}, "second token secret has 4"},
		{"hush", Options{SecondSecret: secret}, "the token secret has 4"},
		{"", Options{SecondSecret: secret}, "needs --token-secret"},
		{secret, Options{MaxAge: -1}, "negative"},
		{secret, Options{Audiences: []string{"a", ""}}, "empty"},
		{secret, Options{Audiences: []string{"upid:1", "envName:production"}}, "envId:"},
		{secret, Options{Issuer: "a"}, "needs --token-jwks-url"},
		{"", Options{JWKSURL: "http://issuer.invalid/hush"}, "https"},
		{"", Options{JWKSURL: "issuer.invalid/hush"}, "https"},
	} {
		_, err := NewVerifier(test.secret, test.options)
		if err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%+v: got %v, want an error with %q", test.options, err, test.want)
		}
	}
}
