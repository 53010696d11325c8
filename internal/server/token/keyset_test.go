package token

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

var (
	rsaKey, _   = rsa.GenerateKey(rand.Reader, 2048)
	weakKey, _  = rsa.GenerateKey(rand.Reader, 1024)
	ecKey, _    = ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	otherKey, _ = ecdsa.GenerateKey(elliptic.P256(), rand.Reader)

	rs256, es256 = jwt.SigningMethodRS256, jwt.SigningMethodES256
	encode       = base64.RawURLEncoding.EncodeToString
)

// The keys are written by hand, as RFC 7518 lays them out, and not by the library that reads them.

func rsaJWK(key *rsa.PrivateKey, id, more string) string {
	return fmt.Sprintf(`{"kty": "RSA", "kid": %q, "e": "AQAB", "n": %q%s}`, id, encode(key.N.Bytes()), more)
}

func ecJWK(key *ecdsa.PrivateKey, id string) string {
	point, _ := key.PublicKey.Bytes()
	return fmt.Sprintf(`{"kty": "EC", "kid": %q, "crv": "P-256", "x": %q, "y": %q}`, id, encode(point[1:33]), encode(point[33:]))
}

type issuer struct {
	url     string
	handler atomic.Value // an http.HandlerFunc
	fetches atomic.Int32
}

func newIssuer(t *testing.T, keys ...string) *issuer {
	i := &issuer{}
	i.publish(keys...)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		i.fetches.Add(1)
		i.handler.Load().(http.HandlerFunc)(w, r)
	}))
	t.Cleanup(site.Close)
	i.url = site.URL + "/keys?key=hush"
	return i
}

func replying(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
}

func (i *issuer) publish(keys ...string) {
	i.handler.Store(replying(`{"keys": [` + strings.Join(keys, ",") + `]}`))
}

// wantFetches first lets a fetch in the background end.
func (s *server) wantFetches(i *issuer, want int32) {
	s.t.Helper()
	s.published.mu.Lock()
	fetching := s.published.fetching
	s.published.mu.Unlock()
	if fetching != nil {
		<-fetching
	}
	if got := i.fetches.Load(); got != want {
		s.t.Errorf("%d fetches, want %d", got, want)
	}
}

func TestTokensShapedLikeFirebasesAndAuth0s(t *testing.T) {
	i := newIssuer(t, rsaJWK(rsaKey, "r", `, "alg": "RS256", "use": "sig"`), ecJWK(ecKey, "e"))
	const iss = "https://issuer.invalid/game"
	s := newServer(t, secret, Options{JWKSURL: i.url, Issuer: iss, Audiences: []string{"game"}})
	s.Prepare()
	s.wantFetches(i, 1)

	s.accepts(signed(t, rs256, rsaKey, "r", jwt.MapClaims{
		"iss": iss, "aud": "game", "iat": in(0), "auth_time": in(0), "firebase": map[string]any{"sign_in_provider": "anonymous"},
	}))
	s.accepts(signed(t, es256, ecKey, "e", jwt.MapClaims{"iss": iss, "aud": []string{"game", iss + "/userinfo"}, "scope": "openid"}))
	s.accepts(signed(t, es256, ecKey, "", jwt.MapClaims{"iss": iss, "aud": "game"}))
	s.accepts(withSecret(t, secret, jwt.MapClaims{"aud": "game"}))
	s.refuses(signed(t, rs256, rsaKey, "r", jwt.MapClaims{"iss": iss, "aud": "another-project"}), `"aud"`)
	s.refuses(signed(t, rs256, rsaKey, "r", jwt.MapClaims{"iss": iss + "2", "aud": "game"}), `"iss"`)
	s.refuses(signed(t, rs256, rsaKey, "r", jwt.MapClaims{"iss": []string{iss}, "aud": "game"}), `"iss"`)
	s.refuses(signed(t, es256, otherKey, "e", jwt.MapClaims{"iss": iss, "aud": "game"}), "signature")
	s.wantFetches(i, 1)
	s.wantLogged("WARN", 0)
}

func TestAnIssuersAudienceIsNeverLeftUnchecked(t *testing.T) {
	s := newServer(t, "", Options{JWKSURL: newIssuer(t, ecJWK(ecKey, "e")).url})
	s.Prepare()
	s.wantLogged("--token-audience", 1)
	s.refuses(signed(t, es256, ecKey, "e", jwt.MapClaims{"aud": "another-project"}), "--token-audience")
	s.accepts(signed(t, es256, ecKey, "e", nil))
}

func TestEachKeyServesOneAlgorithm(t *testing.T) {
	i := newIssuer(t, `7`, `{"kty": "new"}`, `{"kty": "RSA", "n": "!"}`, `{"kty": "oct", "kid": "oct", "k": "`+encode([]byte(secret))+`"}`,
		rsaJWK(weakKey, "weak", ""), rsaJWK(rsaKey, "enc", `, "use": "enc"`), rsaJWK(rsaKey, "pss", `, "alg": "PS256"`),
		rsaJWK(rsaKey, "r", ""), ecJWK(ecKey, "e"))
	s := newServer(t, "", Options{JWKSURL: i.url})
	s.accepts(signed(t, rs256, rsaKey, "r", nil))

	public, _ := x509.MarshalPKIXPublicKey(rsaKey.Public())
	s.refuses(signed(t, jwt.SigningMethodHS256, public, "r", nil), "signature")
	s.refuses(signed(t, jwt.SigningMethodHS256, []byte(secret), "oct", nil), "signature")
	s.refuses(withSecret(t, "", nil), "signature")
	s.refuses(signed(t, jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, "r", nil), "signature")
	s.refuses(signed(t, jwt.SigningMethodPS256, rsaKey, "r", nil), "signature")
	s.refuses(signed(t, rs256, weakKey, "weak", nil), `"kid"`)
	for _, id := range []string{"enc", "pss", "e"} {
		s.refuses(signed(t, rs256, rsaKey, id, nil), `"kid"`)
	}
	newServer(t, secret, Options{}).refuses(signed(t, rs256, rsaKey, "r", nil), "HS256")
}

func TestKeysRotate(t *testing.T) {
	i := newIssuer(t, ecJWK(ecKey, "old"))
	s := newServer(t, "", Options{JWKSURL: i.url})
	old := signed(t, es256, ecKey, "old", nil)
	s.accepts(old)

	i.publish(ecJWK(ecKey, "old"), ecJWK(otherKey, "new"))
	s.accepts(signed(t, es256, otherKey, "new", nil))

	i.publish(ecJWK(otherKey, "new"))
	s.advance(keysFresh - time.Second)
	s.accepts(old)
	s.wantFetches(i, 2)
	s.advance(time.Second)
	s.accepts(old)
	s.wantFetches(i, 3)
	s.refuses(old, `"kid"`)
}

func TestUnknownKeysCauseFewFetches(t *testing.T) {
	i := newIssuer(t, ecJWK(ecKey, "e"))
	s := newServer(t, "", Options{JWKSURL: i.url})
	for n := range 50 {
		s.refuses(signed(t, es256, ecKey, strconv.Itoa(n), nil), `"kid"`)
	}
	s.wantFetches(i, fetchBurst)
	s.advance(fetchInterval)
	var callers sync.WaitGroup
	i.publish(ecJWK(otherKey, "new"))
	for range 50 {
		callers.Go(func() { s.accepts(signed(t, es256, otherKey, "new", nil)) })
	}
	callers.Wait()
	s.wantFetches(i, fetchBurst+1)
}

func TestKnownKeysDoNotWaitForTheIssuer(t *testing.T) {
	i := newIssuer(t, ecJWK(ecKey, "e"))
	s := newServer(t, "", Options{JWKSURL: i.url})
	s.accepts(signed(t, es256, ecKey, "e", nil))
	release := make(chan struct{})
	i.handler.Store(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		<-release
		w.WriteHeader(http.StatusTeapot)
	}))
	s.advance(keysFresh)
	for range 5 {
		s.accepts(signed(t, es256, ecKey, "e", nil))
	}
	close(release)
	s.wantFetches(i, 2)
	s.wantLogged("answered 418", 1) // and not a timeout
}

func TestKeysOutlastTheIssuerByADay(t *testing.T) {
	for why, failure := range map[string]http.HandlerFunc{
		"404":                    http.NotFound,
		"302":                    func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/", http.StatusFound) },
		"EOF":                    func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"not a JSON Web Key Set": replying("<html>"),
		"too large":              replying(strings.Repeat(" ", maxKeySetBytes) + `{"keys": []}`),
		"jwks_uri":               replying(`{"e": "-----BEGIN CERTIFICATE-----"}`),
	} {
		i := newIssuer(t, ecJWK(ecKey, "e"))
		s := newServer(t, "", Options{JWKSURL: i.url})
		good := signed(t, es256, ecKey, "e", jwt.MapClaims{"exp": in(2 * keysUsable)})
		s.accepts(good)

		i.handler.Store(failure)
		if _, err := s.Verify(signed(t, es256, otherKey, "new", nil)); !errors.Is(err, ErrIssuerAway) {
			t.Errorf("%s: a new key gave %v", why, err)
		}
		s.accepts(good)
		s.advance(keysUsable)
		s.refuses(good, ErrIssuerAway.Error())
		s.wantLogged("cannot fetch", 2)
		s.wantLogged("hush", 0)
		if !strings.Contains(s.log.String(), why) {
			t.Errorf("the log does not say %q:\n%s", why, &s.log)
		}

		i.publish(ecJWK(ecKey, "e"))
		s.accepts(good)
		s.refuses(signed(t, es256, otherKey, "new", nil), `"kid"`)
	}
}
