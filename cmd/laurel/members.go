package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/token"
)

type renameCmd struct {
	Member string `arg:"" help:"Id of the member."`
	Name   string `arg:"" optional:"" help:"The new name. Without it, only the lock changes."`
	Lock   bool   `xor:"lock" help:"Keep the player from changing it."`
	Unlock bool   `xor:"lock" help:"Let the player change it again."`
	remote
}

func (c *renameCmd) Run(ctx context.Context) error {
	if c.Name == "" && !c.Lock && !c.Unlock {
		return usageError("expected a name, --lock or --unlock")
	}
	api, err := c.client()
	if err != nil {
		return err
	}
	_, err = api.Member(c.Member).UpdateProfile(ctx, func(profile *laurel.Profile) error {
		profile.Name = cmp.Or(c.Name, profile.Name)
		profile.NameLocked = c.Lock || profile.NameLocked && !c.Unlock
		return nil
	})
	return err
}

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
