// Package token signs and verifies player tokens: HS256 JSON Web Tokens whose subject is a member.
package token

import (
	"errors"
	"fmt"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/laurelrank/laurel/internal/ident"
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
func Sign(secret, member string, expires time.Time) (string, error) {
	if err := checkSecret(secret); err != nil {
		return "", err
	}
	if err := checkMember(member); err != nil {
		return "", err
	}
	claims := jwt.RegisteredClaims{Subject: member, ExpiresAt: jwt.NewNumericDate(expires)}
	return jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(secret))
}

// Verifier checks tokens against one secret. It is safe for concurrent use.
type Verifier struct {
	parser *jwt.Parser
	key    jwt.Keyfunc
}

// NewVerifier returns a Verifier that judges expiry by the clock now.
func NewVerifier(secret string, now func() time.Time) (*Verifier, error) {
	if err := checkSecret(secret); err != nil {
		return nil, err
	}
	var key any = []byte(secret)
	return &Verifier{
		parser: jwt.NewParser(
			jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}),
			jwt.WithExpirationRequired(),
			jwt.WithStrictDecoding(),
			jwt.WithTimeFunc(now),
		),
		key: func(*jwt.Token) (any, error) { return key, nil },
	}, nil
}

// Verify returns the player that a token names. Its errors are fit to show to the token's holder.
func (v *Verifier) Verify(text string) (Player, error) {
	var claims jwt.RegisteredClaims
	_, err := v.parser.ParseWithClaims(text, &claims, v.key)
	switch {
	case errors.Is(err, jwt.ErrTokenExpired):
		return Player{}, errors.New("the token has expired; get a new one")
	case errors.Is(err, jwt.ErrTokenNotValidYet):
		return Player{}, errors.New(`the token's "nbf" is still ahead; check the clock of whatever signs it`)
	case errors.Is(err, jwt.ErrTokenRequiredClaimMissing):
		return Player{}, errors.New(`the token has no "exp"; sign it with an expiry`)
	case errors.Is(err, jwt.ErrTokenMalformed):
		return Player{}, errors.New(`the token is malformed; send a JWT with a string "sub" and a numeric "exp"`)
	case err != nil:
		return Player{}, errors.New("the token's signature is wrong; sign it with HS256 and the server's token secret")
	}
	if err := checkMember(claims.Subject); err != nil {
		return Player{}, fmt.Errorf(`the token's "sub": %w`, err)
	}
	return Player{Member: claims.Subject, Expires: claims.ExpiresAt.Time}, nil
}

func checkSecret(secret string) error {
	if len(secret) < minSecretBytes {
		return fmt.Errorf("the token secret has %d bytes and needs at least %d; make one with: openssl rand -hex 32",
			len(secret), minSecretBytes)
	}
	return nil
}

func checkMember(id string) error {
	if err := ident.Check(id, ident.MaxMemberBytes); err != nil {
		return fmt.Errorf("member %.140q %w", id, err)
	}
	return nil
}
