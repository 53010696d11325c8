package token

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// Options say which tokens a [Verifier] accepts. The zero Options accept any that its secret signed, and
// that names no audience.
type Options struct {
	SecondSecret string // accepted as well, while the secret is being replaced
	JWKSURL      string // where an issuer publishes its keys

	Issuer    string        // the "iss" of tokens that the published keys signed
	Audiences []string      // a token's "aud" must hold one
	MaxAge    time.Duration // the longest that a token may live; 0 for no limit

	Logger *slog.Logger     // default slog.Default
	Now    func() time.Time // default time.Now
}

// Verifier checks tokens. It is safe for concurrent use.
type Verifier struct {
	options   Options
	parser    *jwt.Parser
	secrets   jwt.VerificationKeySet
	published *keySet // nil without a JWKS URL
}

// keyError says why there is no key to try on a token.
type keyError string

func (e keyError) Error() string { return string(e) }

// ErrIssuerAway means that a token may well be good, but the keys that would tell cannot be fetched.
var ErrIssuerAway error = keyError("the keys of the token's issuer cannot be fetched just now; try again")

// NewVerifier returns a Verifier, and fetches nothing. With neither a secret nor a JWKS URL, it refuses every token.
func NewVerifier(secret string, options Options) (*Verifier, error) {
	if err := options.check(secret); err != nil {
		return nil, err
	}
	options.Logger = cmp.Or(options.Logger, slog.Default())
	if options.Now == nil {
		options.Now = time.Now
	}
	v := &Verifier{
		options: options,
		parser:  jwt.NewParser(jwt.WithStrictDecoding(), jwt.WithoutClaimsValidation()), // judge does that
	}
	for _, text := range []string{secret, options.SecondSecret} {
		if text != "" {
			v.secrets.Keys = append(v.secrets.Keys, []byte(text))
		}
	}
	if options.JWKSURL == "" {
		return v, nil
	}
	address, err := parseKeysURL(options.JWKSURL)
	if err != nil {
		return nil, err
	}
	v.published = newKeySet(address, options.Logger, options.Now)
	return v, nil
}

func (o Options) check(secret string) error {
	switch {
	case o.MaxAge < 0:
		return fmt.Errorf("--token-max-age is %s; it cannot be negative", o.MaxAge)
	case slices.Contains(o.Audiences, ""):
		return errors.New("a --token-audience is empty; look for a stray comma or an unset variable")
	case slices.ContainsFunc(o.Audiences, isSharedByUnityProjects):
		return errors.New("a --token-audience that begins with envName: admits the players of every Unity project that has such an environment; " +
			"give envId:ENVIRONMENT_ID alone, or upid:PROJECT_ID for all of your environments")
	case o.Issuer != "" && o.JWKSURL == "":
		return errors.New("--token-issuer needs --token-jwks-url")
	case o.SecondSecret != "" && secret == "":
		return errors.New("--token-second-secret needs --token-secret")
	case o.SecondSecret != "":
		return errors.Join(checkSecret("token secret", secret), checkSecret("second token secret", o.SecondSecret))
	case secret != "":
		return checkSecret("token secret", secret)
	}
	return nil
}

// isSharedByUnityProjects knows the one value in the "aud" of Unity's tokens that is not a project's own. Unity signs
// for all projects with the same keys, and one match in "aud" is enough.
func isSharedByUnityProjects(audience string) bool { return strings.HasPrefix(audience, "envName:") }

// Prepare begins to fetch the issuer's keys, so that a wrong address shows in the log before a player meets it.
func (v *Verifier) Prepare() {
	if v.published == nil {
		return
	}
	if len(v.options.Audiences) == 0 {
		v.options.Logger.Warn(`without --token-audience, the issuer's tokens are refused if they have an "aud", as most do`)
	}
	v.published.refresh()
}

// Verify returns the player that a token names. Its errors are fit to show to the token's holder. It may wait, for
// no longer than fetchTimeout, for the issuer's keys.
func (v *Verifier) Verify(text string) (Player, error) {
	if len(v.secrets.Keys) == 0 && v.published == nil {
		return Player{}, errors.New("this server takes no player tokens; start it with --token-secret or --token-jwks-url")
	}
	var said claims
	parsed, err := v.parser.ParseWithClaims(text, &said, v.keysFor)
	if noKey, ok := errors.AsType[keyError](err); ok {
		return Player{}, noKey
	}
	switch {
	case errors.Is(err, jwt.ErrTokenMalformed):
		return Player{}, errors.New(`the token is malformed; send a JWT with a string "sub" and a numeric "exp"`)
	case err != nil:
		return Player{}, v.wrongSignature()
	}
	return v.judge(&said, parsed.Method != jwt.SigningMethodHS256)
}

// keysFor keeps each algorithm to its own keys, so that a published key can never be taken for a secret.
func (v *Verifier) keysFor(t *jwt.Token) (any, error) {
	switch t.Method {
	case jwt.SigningMethodHS256:
		return v.secrets, nil
	case jwt.SigningMethodRS256, jwt.SigningMethodES256:
		if v.published != nil {
			id, _ := t.Header["kid"].(string)
			return v.published.find(t.Method, id)
		}
	}
	return nil, jwt.ErrTokenUnverifiable
}

func (v *Verifier) wrongSignature() error {
	const withSecret, withKey = "HS256 and the server's token secret", "RS256 or ES256 and a key of the server's issuer"
	how := withSecret + ", or with " + withKey
	switch {
	case v.published == nil:
		how = withSecret
	case len(v.secrets.Keys) == 0:
		how = withKey
	}
	return errors.New("the token's signature is wrong; sign it with " + how)
}
