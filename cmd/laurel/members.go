package main

import "context"

type banCmd struct {
	Board  string `arg:"" help:"Id of the board."`
	Member string `arg:"" help:"Id of the member."`
	remote
}

func (c *banCmd) Run(ctx context.Context) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	return api.Ban(ctx, c.Board, c.Member)
}

type unbanCmd banCmd

func (c *unbanCmd) Run(ctx context.Context) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	return api.Unban(ctx, c.Board, c.Member)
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
	return api.Erase(ctx, c.Member)
}
