package main

import (
	"time"

	"github.com/laurelrank/laurel/internal/server/token"
)

// tokenFlags say which player tokens a server accepts. A secret may hold a comma, so the secrets are not a list.
type tokenFlags struct {
	TokenSecret       string        `placeholder:"SECRET" help:"What player tokens are signed with; 32 bytes or more."`
	TokenSecondSecret string        `placeholder:"SECRET" help:"Another secret to accept, while one replaces the other."`
	TokenJWKSURL      string        `name:"token-jwks-url" placeholder:"URL" help:"Accept RS256 and ES256 tokens signed with the keys published here."`
	TokenIssuer       string        `placeholder:"ISS" help:"Refuse RS256 and ES256 tokens with any other iss."`
	TokenAudience     []string      `placeholder:"AUD" help:"Accept only tokens whose aud holds one of these. Without it, only tokens that have no aud."`
	TokenMaxAge       time.Duration `default:"720h" help:"Refuse tokens that live longer than this; 0 for no limit."`
}

func (f tokenFlags) tokenOptions() token.Options {
	return token.Options{
		SecondSecret: f.TokenSecondSecret, JWKSURL: f.TokenJWKSURL,
		Issuer: f.TokenIssuer, Audiences: trimmed(f.TokenAudience), MaxAge: f.TokenMaxAge,
	}
}
