package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/golang-jwt/jwt/v5"

	"github.com/laurelrank/laurel"
)

func TestTokenLimitsAndASecondSecret(t *testing.T) {
	const first, second = "a secret, with a comma, of over 32 bytes", "the next secret, with a comma of its own"
	t.Setenv("LAUREL_TOKEN_SECRET", first)
	t.Setenv("LAUREL_TOKEN_SECOND_SECRET", second)
	server := launchKeyedServer(t, "--token-audience", "web, game", "--token-max-age", "2h")
	server.must("board", "put", "b", "--read", "players")
	topWith := func(flags ...string) outcome {
		return server.try("top", "b", "--key", invoke(t, "", append([]string{"token", "ana"}, flags...)...).succeeds(t))
	}
	topWith("--token-audience", "game").succeeds(t)
	topWith("--token-audience", "game", "--token-secret", second).succeeds(t)
	topWith().failsWith(t, `"aud"`)
	topWith("--token-audience", "game", "--valid-for", "3h").failsWith(t, `"exp"`)
}

func TestTokensAreLimitedByDefault(t *testing.T) {
	t.Setenv("LAUREL_TOKEN_SECRET", "a secret of well over thirty-two bytes")
	server := launchKeyedServer(t)
	server.must("board", "put", "b", "--read", "players")
	topWith := func(flag string) outcome {
		return server.try("top", "b", "--key", invoke(t, "", "token", "ana", flag).succeeds(t))
	}
	topWith("--valid-for=720h").succeeds(t)
	topWith("--valid-for=721h").failsWith(t, `"exp"`)
	topWith("--token-audience=billing").failsWith(t, "--token-audience")
}

func TestTokensOfAnIssuer(t *testing.T) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	issuer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(jose.JSONWebKeySet{Keys: []jose.JSONWebKey{{Key: key.Public(), KeyID: "known"}}})
	}))
	defer issuer.Close()
	t.Setenv("LAUREL_TOKEN_JWKS_URL", issuer.URL)
	server := launchKeyedServer(t, "--token-audience", "game", "--token-issuer", "us")
	server.must("board", "put", "b", "--write", "players")
	submitWith := func(keyID, iss string) outcome {
		token := jwt.NewWithClaims(jwt.SigningMethodES256,
			jwt.MapClaims{"sub": "auth0|ana", "aud": "game", "iss": iss, "exp": time.Now().Add(time.Hour).Unix()})
		token.Header["kid"] = keyID
		text, err := token.SignedString(key)
		if err != nil {
			t.Fatal(err)
		}
		return server.try("submit", "b", "auth0|ana", "1", "--key", text)
	}
	submitWith("known", "us").succeeds(t)
	submitWith("known", "them").failsWith(t, `"iss"`)

	// A 401 would make an app sign its player out.
	issuer.Close()
	submitWith("known", "us").succeeds(t)
	if err := submitWith("new", "us").err; !errors.Is(err, laurel.ErrUnavailable) {
		t.Errorf("with the issuer away, a new key gave %v", err)
	}
}
