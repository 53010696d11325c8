package token

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

const (
	// leeway is how far the signer's clock may be ahead of the server's.
	leeway = time.Minute

	// longLife is the life beyond which a token draws a warning, on a server with no MaxAge.
	longLife        = 30 * 24 * time.Hour
	warningInterval = time.Hour
)

// claims are what a token says. Issuers stray from the standard's types, so the claims that Laurel can do without
// are declared again, to take any value.
type claims struct {
	jwt.RegisteredClaims // for "sub", "exp" and "nbf"

	ID       any `json:"jti"`
	Issuer   any `json:"iss"`
	IssuedAt any `json:"iat"`
	Audience any `json:"aud"`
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
	if err := v.checkAudience(c, fromIssuer); err != nil {
		return Player{}, err
	}
	if err := checkMember(c.Subject); err != nil {
		return Player{}, fmt.Errorf(`the token's "sub": %w`, err)
	}
	v.warnOfUnsetLimits(c, now)
	return Player{Member: c.Subject, Expires: expires}, nil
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

func (v *Verifier) checkAudience(c *claims, fromIssuer bool) error {
	if len(v.options.Audiences) == 0 {
		// One set of keys may sign for all of an issuer's customers, as Firebase's does. Only "aud" tells them apart.
		if fromIssuer && c.Audience != nil {
			return errors.New(`the token has an "aud", and this server has none to compare; start it with --token-audience`)
		}
		return nil
	}
	if !slices.ContainsFunc(v.options.Audiences, c.isFor) {
		return errors.New(`the token is not meant for this server; its "aud" must hold the server's --token-audience`)
	}
	return nil
}

func (c *claims) isFor(audience string) bool {
	if list, ok := c.Audience.([]any); ok {
		return slices.Contains(list, any(audience))
	}
	return c.Audience == audience
}

// warnOfUnsetLimits tells the operator of an accepted token that a flag could have refused.
func (v *Verifier) warnOfUnsetLimits(c *claims, now time.Time) {
	uncheckedAudience := len(v.options.Audiences) == 0 && c.Audience != nil
	if uncheckedAudience && v.audienceWarnings.AllowN(now, 1) {
		v.options.Logger.Warn("accepted a player token that may be meant for another service; set --token-audience",
			"aud", fmt.Sprintf("%.200s", fmt.Sprint(c.Audience)))
	}
	uncheckedAge := v.options.MaxAge == 0 && c.ExpiresAt.Sub(now) > longLife
	if uncheckedAge && v.ageWarnings.AllowN(now, 1) {
		v.options.Logger.Warn(`accepted a player token that lasts over 30 days; check that "exp" is in seconds, and set --token-max-age`,
			"expires_in_year", c.ExpiresAt.Year())
	}
}
