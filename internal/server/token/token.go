// Package token signs and verifies player tokens: JSON Web Tokens whose subject is a member. They are signed with a
// secret that the server shares (HS256), or with a key that an issuer publishes (RS256 or ES256).
package token

import (
	"fmt"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/laurelrank/laurel/internal/value/input"
)

// minSecretBytes is the size of the hash, below which RFC 7518 forbids an HS256 key: any one token would let its
// holder guess the secret offline.
const minSecretBytes = 32

// Player is what a valid token says.
type Player struct {
	Member  string
	Expires time.Time
}

// Sign returns a token with which member can act until expires.
func Sign(secret, member string, expires time.Time, audiences ...string) (string, error) {
	if err := checkSecret("token secret", secret); err != nil {
		return "", err
	}
	if err := checkMember(member); err != nil {
		return "", err
	}
	claims := jwt.RegisteredClaims{Subject: member, ExpiresAt: jwt.NewNumericDate(expires), Audience: audiences}
	return jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(secret))
}

func checkSecret(name, secret string) error {
	if len(secret) < minSecretBytes {
		return fmt.Errorf("the %s has %d bytes and needs at least %d; make one with: openssl rand -hex 32",
			name, len(secret), minSecretBytes)
	}
	return nil
}

func checkMember(id string) error { return input.Member("member", id) }
