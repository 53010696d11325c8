package main

import (
	"errors"
	"fmt"

	"github.com/laurelrank/laurel/client"
)

// remote are the flags of a command that calls a server.
type remote struct {
	URL string `group:"Connection" default:"http://${address}" help:"Address of the server."`
	Key string `group:"Connection" placeholder:"KEY" help:"Admin key, server key or player token."`
}

// client makes each call once, so that a command without a server fails at once. An import retries by itself.
func (r remote) client() (*client.Client, error) {
	api, err := client.New(r.URL, &client.Options{Key: r.Key, NoRetry: true})
	if err != nil {
		return nil, fmt.Errorf("check --url and --key: %w", err)
	}
	return api, nil
}

func (r remote) board(id string) (client.Board, error) {
	api, err := r.client()
	if err != nil {
		return client.Board{}, err
	}
	return api.Board(id), nil
}

// withConnectionHint names the flag that would mend a failure to reach a server.
func withConnectionHint(err error) error {
	switch {
	case errors.Is(err, client.ErrNoServer):
		return fmt.Errorf("%w; start one with `laurel serve`, or give its address with --url", err)
	case errors.Is(err, client.ErrNotLaurel):
		return fmt.Errorf("%w; check --url", err)
	case errors.Is(err, client.ErrUnauthorized):
		return fmt.Errorf("%w (give a key with --key or LAUREL_KEY)", err)
	}
	return err
}
