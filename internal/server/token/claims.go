package token

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// leeway is how far the signer's clock may be ahead of the server's.
const leeway = time.Minute

// claims are what a token says. Issuers stray from the standard's types, so the claims that Laurel can do without
// are declared again, to take any value.
type claims struct {
	jwt.RegisteredClaims // for "sub", "exp" and "nbf"

	ID       any `json:"jti"`
	Issuer   any `json:"iss"`
	IssuedAt any `json:"iat"`
	Audience any `json:"aud"`
	ClientID any `json:"client_id"`
	Guest    any `json:"laurel_guest"`
}

// judge applies the rules to a token whose signature is good.
func (v *Verifier) judge(c *claims, fromIssuer bool) (Player, error) {
	now := v.options.Now()
	expires, err := v.expiry(c, now)
	if err != nil {
		return Player{}, err
	}
	if fromIssuer && v.options.Issuer != "" && c.Issuer != v.options.Issuer {
		return Player{}, errors.New(`the token's "iss" is not this server's --token-issuer`)
	}
	if err := v.checkAudience(c); err != nil {
		return Player{}, err
	}
	if err := checkMember(c.Subject); err != nil {
		return Player{}, fmt.Errorf(`the token's "sub": %w`, err)
	}
	return Player{Member: c.Subject, Expires: expires, IsGuest: c.Guest == true}, nil
}

// expiry returns when a token stops being good, or why it is not good now.
func (v *Verifier) expiry(c *claims, now time.Time) (time.Time, error) {
	maxAge := v.options.MaxAge
	switch {
	case c.ExpiresAt == nil:
		return time.Time{}, errors.New(`the token has no "exp"; sign it with an expiry`)
	case !now.Before(c.ExpiresAt.Time):
		return time.Time{}, errors.New("the token has expired; get a new one")
	case c.NotBefore != nil && c.NotBefore.After(now.Add(leeway)):
		return time.Time{}, errors.New(`the token's "nbf" is still ahead; check the clock of whatever signs it`)
	case maxAge == 0:
		return c.ExpiresAt.Time, nil
	case c.ExpiresAt.After(now.Add(maxAge).Add(leeway)):
		return time.Time{}, fmt.Errorf(`the token's "exp" is more than %s away; sign a shorter one, in seconds and not milliseconds`, maxAge)
	}

	issued, known := c.IssuedAt.(float64)
	tooOld := time.Unix(int64(issued), 0).Add(maxAge)
	switch {
	case !known || tooOld.After(c.ExpiresAt.Time):
		return c.ExpiresAt.Time, nil
	case !now.Before(tooOld):
		return time.Time{}, fmt.Errorf("the token was issued more than %s ago; get a new one", maxAge)
	}
	return tooOld, nil
}

// checkAudience refuses a token that was made for another service. One secret may sign for several services, and one
// set of keys for all of an issuer's customers, as Firebase's does. Only the audience tells their tokens apart.
func (v *Verifier) checkAudience(c *claims) error {
	claim, named := c.audience()
	switch {
	case len(v.options.Audiences) == 0 && named == nil:
		return nil
	case len(v.options.Audiences) == 0:
		return fmt.Errorf("the token has %q, and this server has no audience to compare; start it with --token-audience", claim)
	}
	list, isList := named.([]any)
	if !isList {
		list = []any{named}
	}
	for _, ours := range v.options.Audiences {
		if slices.Contains(list, any(ours)) {
			return nil
		}
	}
	return fmt.Errorf("the token is not meant for this server; its %q must hold the server's --token-audience", claim)
}

// audience returns the claim that says whom the token is for, and its value. Cognito's access tokens have no "aud".
func (c *claims) audience() (claim string, value any) {
	if c.Audience == nil && c.ClientID != nil {
		return "client_id", c.ClientID
	}
	return "aud", c.Audience
}
