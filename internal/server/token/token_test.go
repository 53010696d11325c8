package token

import (
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

const secret = "a secret of exactly thirty-two b"

var now = time.Date(2026, 5, 4, 12, 0, 0, 0, time.UTC)

func verifier(t *testing.T) *Verifier {
	t.Helper()
	v, err := NewVerifier(secret, Options{Now: func() time.Time { return now }})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestASignedTokenNamesItsMember(t *testing.T) {
	for _, member := range []string{"ana", "a/b", "서울", strings.Repeat("x", 128)} {
		text, err := Sign(secret, member, now.Add(time.Hour))
		if err != nil {
			t.Fatal(err)
		}
		player, err := verifier(t).Verify(text)
		if err != nil || player.Member != member || !player.Expires.Equal(now.Add(time.Hour)) {
			t.Errorf("Verify = %+v, %v; want %q for an hour", player, err, member)
		}
	}
}

func TestVerifyRefuses(t *testing.T) {
	later := now.Add(61 * time.Second).Unix()
	hs256, key := jwt.SigningMethodHS256, []byte(secret)
	for name, test := range map[string]struct {
		method jwt.SigningMethod
		key    any
		claims jwt.MapClaims
		want   string
	}{
		"expired now":     {hs256, key, jwt.MapClaims{"sub": "ana", "exp": now.Unix()}, "expired"},
		"no expiry":       {hs256, key, jwt.MapClaims{"sub": "ana"}, `no "exp"`},
		"not yet valid":   {hs256, key, jwt.MapClaims{"sub": "ana", "exp": later, "nbf": later}, `"nbf"`},
		"no subject":      {hs256, key, jwt.MapClaims{"exp": later}, `"sub"`},
		"numeric subject": {hs256, key, jwt.MapClaims{"sub": 7, "exp": later}, `"sub"`},
		"padded subject":  {hs256, key, jwt.MapClaims{"sub": " ana", "exp": later}, `"sub"`},
		"another secret":  {hs256, []byte(secret + "x"), jwt.MapClaims{"sub": "ana", "exp": later}, "signature"},
		"HS512":           {jwt.SigningMethodHS512, key, jwt.MapClaims{"sub": "ana", "exp": later}, "HS256"},
		"unsigned":        {jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, jwt.MapClaims{"sub": "ana", "exp": later}, "HS256"},
	} {
		text, err := jwt.NewWithClaims(test.method, test.claims).SignedString(test.key)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := verifier(t).Verify(text); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want an error about %s", name, err, test.want)
		}
	}
}

func TestSignRefuses(t *testing.T) {
	short := secret[1:]
	if _, err := Sign(short, "ana", now); err == nil || strings.Contains(err.Error(), short) {
		t.Errorf("a short secret gave %v, want an error that does not show it", err)
	}
	for _, member := range []string{"", ".", "..", "ana ", "a\nb", "\xff", strings.Repeat("x", 129)} {
		if _, err := Sign(secret, member, now); err == nil {
			t.Errorf("signed a token for %q", member)
		}
	}
}
