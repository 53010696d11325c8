package main

import (
	"context"
	"fmt"
	"time"

	"github.com/laurelrank/laurel/internal/server/token"
)

type eraseCmd struct {
	Member string `arg:"" help:"Id of the member."`
	remote
}

func (c *eraseCmd) Run(ctx context.Context) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	return api.Member(c.Member).Erase(ctx)
}

type tokenCmd struct {
	Member        string        `arg:"" help:"Id of the member."`
	TokenSecret   string        `required:"" placeholder:"SECRET" help:"The server's token secret."`
	TokenAudience []string      `placeholder:"AUD" help:"The token's aud, for a server that asks for one."`
	ValidFor      time.Duration `default:"1h" help:"How long the token lasts."`

	// No server is called, but a script may give every command the same connection flags.
	URL string `hidden:""`
	Key string `hidden:""`
}

func (c *tokenCmd) Run(s *streams) error {
	if c.ValidFor < time.Second {
		return usageError(fmt.Sprintf("--valid-for: must be a second or more, not %s", c.ValidFor))
	}
	signed, err := token.Sign(c.TokenSecret, c.Member, time.Now().Add(c.ValidFor), trimmed(c.TokenAudience)...)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(s.out, signed)
	return err
}
