package token

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rsa"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/golang-jwt/jwt/v5"
)

const (
	fetchTimeout   = 5 * time.Second
	maxKeySetBytes = 1 << 20
	minRSABits     = 2048 // RFC 7518's least
)

var keysClient = &http.Client{
	Timeout: fetchTimeout,
	// A redirect could lead away from https.
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// publicKey is one of an issuer's keys, with the only algorithm that it may verify.
type publicKey struct {
	id     string
	method jwt.SigningMethod
	value  jwt.VerificationKey
}

// parseKeysURL insists on https, since whoever can change the reply can act as any player.
func parseKeysURL(text string) (*url.URL, error) {
	refusal := errors.New("--token-jwks-url must be an https address, such as https://example.com/.well-known/jwks.json, " +
		"or an http one on loopback")
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" {
		return nil, refusal
	}
	local := address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback()
	if address.Scheme == "https" || (address.Scheme == "http" && local) {
		return address, nil
	}
	return nil, refusal
}

// fetchKeys reads a JSON Web Key Set. Its errors leave out the address, which may hold a secret.
func fetchKeys(address *url.URL) ([]publicKey, error) {
	response, err := keysClient.Get(address.String())
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	var set struct {
		Keys []jsontext.Value `json:"keys"`
	}
	if err := json.UnmarshalRead(http.MaxBytesReader(nil, response.Body, maxKeySetBytes), &set); err != nil {
		return nil, fmt.Errorf("the reply is not a JSON Web Key Set of up to 1 MiB: %w", err)
	}
	if set.Keys == nil {
		return nil, errors.New(`the reply has no "keys"; give the address that the issuer calls jwks_uri`)
	}
	var keys []publicKey
	for _, text := range set.Keys {
		if key, ok := signingKey(text); ok {
			keys = append(keys, key)
		}
	}
	return keys, nil
}

// signingKey passes over a key of another kind or use, which must not spoil the rest of its set.
func signingKey(text jsontext.Value) (key publicKey, ok bool) {
	var jwk jose.JSONWebKey
	if jwk.UnmarshalJSON(text) != nil || (jwk.Use != "" && jwk.Use != "sig") {
		return key, false
	}
	key = publicKey{id: jwk.KeyID, value: jwk.Key}
	switch value := jwk.Key.(type) {
	case *rsa.PublicKey:
		key.method, ok = jwt.SigningMethodRS256, value.N.BitLen() >= minRSABits
	case *ecdsa.PublicKey:
		key.method, ok = jwt.SigningMethodES256, value.Curve == elliptic.P256()
	}
	return key, ok && (jwk.Algorithm == "" || jwk.Algorithm == key.method.Alg())
}
