package main

import (
	"context"
	"fmt"
	"time"

	"github.com/laurelrank/laurel"
)

type keyCmd struct {
	Create createKeyCmd `cmd:"" help:"Make a key, and print its secret, which is never shown again."`
	List   listKeysCmd  `cmd:"" help:"List the named keys."`
	Delete deleteKeyCmd `cmd:"" help:"End a key on every server."`
}

type createKeyCmd struct {
	Name   string  `arg:"" help:"Whose it is, as the audit will say."`
	Role   string  `required:"" enum:"admin,server,moderator,reader" help:"What it may do: admin, server, moderator or reader."`
	Boards *string `placeholder:"PREFIX" help:"Reach only the boards whose id begins so."`
	remote
}

func (c *createKeyCmd) Run(ctx context.Context, s *streams) error {
	terms := laurel.KeyTerms{Name: c.Name, Role: laurel.Role(c.Role)}
	if c.Boards != nil {
		if terms.Boards = *c.Boards; terms.Boards == "" {
			return usageError("--boards is empty; give a prefix, or leave it out for a key that reaches every board")
		}
	}
	api, err := c.client()
	if err != nil {
		return err
	}
	key, err := api.CreateKey(ctx, terms)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(s.out, printable(key.Secret))
	return err
}

type listKeysCmd struct {
	remote
	JSON bool `help:"Print the server's reply in place of a table."`
}

func (c *listKeysCmd) Run(ctx context.Context, s *streams) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	keys, err := api.Keys(ctx)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, map[string][]laurel.Key{"keys": keys})
	}
	if len(keys) == 0 {
		fmt.Fprintln(s.err, "There are no named keys.")
	}
	return printTable(s.out, keys, []tableColumn[laurel.Key]{
		{heading: "NAME", cell: func(k laurel.Key) string { return k.Name }},
		{heading: "ROLE", cell: func(k laurel.Key) string { return string(k.Role) }},
		{heading: "BOARDS", cell: func(k laurel.Key) string { return k.Boards }},
		{heading: "CREATED", cell: func(k laurel.Key) string { return k.CreatedAt.Format(time.RFC3339) }},
	})
}

type deleteKeyCmd struct {
	Name string `arg:"" help:"The key's name."`
	remote
}

func (c *deleteKeyCmd) Run(ctx context.Context) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	return api.DeleteKey(ctx, c.Name)
}
