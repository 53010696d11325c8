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
	IsGuest bool // the token is good for writing only while the guest exists
}

// Sign returns a token with which member can act until expires.
func Sign(secret, member string, expires time.Time, audiences ...string) (string, error) {
	return sign(secret, Player{Member: member, Expires: expires}, audiences)
}

// SignGuest is [Sign] for a guest.
func SignGuest(secret, member string, expires time.Time, audiences ...string) (string, error) {
	return sign(secret, Player{Member: member, Expires: expires, IsGuest: true}, audiences)
}

func sign(secret string, player Player, audiences []string) (string, error) {
	if err := checkSecret("token secret", secret); err != nil {
		return "", err
	}
	if err := checkMember(player.Member); err != nil {
		return "", err
	}
	claims := struct {
		jwt.RegisteredClaims
		Guest bool `json:"laurel_guest,omitempty"`
	}{jwt.RegisteredClaims{Subject: player.Member, ExpiresAt: jwt.NewNumericDate(player.Expires), Audience: audiences}, player.IsGuest}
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
