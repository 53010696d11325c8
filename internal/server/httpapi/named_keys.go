package httpapi

import (
	"context"
	"errors"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
)

// keyRecheck is how often a call that lasts looks whether its named key still exists. With the half second for which
// the library remembers a key, a deleted one ends within a second.
const keyRecheck = 250 * time.Millisecond

var errKeyDeleted = unauthorized("the key has been deleted")

// checkNoNamedKeys keeps a server without an admin key off a store with named keys. Their holders could do
// everything there, by sending none.
func (s *Server) checkNoNamedKeys(ctx context.Context) error {
	if !s.keys.Keyless() {
		return nil
	}
	named, err := s.db.Keys(context.WithoutCancel(ctx)) // a server that is stopped at once has not failed
	if err != nil || len(named) == 0 {
		return err
	}
	return errNeedsAdminKey("a store with named keys")
}

// identify tells who sent an Authorization header: a flag's key, a player's token or, failing those, a named key.
func (c *call) identify(authorization []string) (auth.Caller, error) {
	caller, err := c.server.keys.Identify(authorization)
	if !errors.Is(err, auth.ErrUnknownKey) || c.server.keys.Keyless() {
		return caller, err
	}
	key, err := c.server.db.FindKey(c.ctx(), auth.Credential(c.r))
	switch {
	case errors.Is(err, laurel.ErrKeyNotFound):
		return caller, auth.ErrUnknownKey
	case err != nil && (key.Name == "" || c.endpoint.media != mediaMetrics): // an outage is when the metrics are needed most
		return caller, err
	}
	return auth.Named(key), nil
}

// confirmKey refuses a call whose named key was deleted while it sent its body, or waited for room.
func (c *call) confirmKey() error {
	if c.caller.KeyName == "" || time.Since(c.began) < keyRecheck {
		return nil
	}
	if _, err := c.server.db.FindKey(c.ctx(), auth.Credential(c.r)); errors.Is(err, laurel.ErrKeyNotFound) {
		return errKeyDeleted
	}
	return nil
}

// endWithKey has the context of a stream, a download or an upload end once its named key is deleted.
func (c *call) endWithKey() (stop func()) {
	ctx, cancel := context.WithCancelCause(c.ctx())
	c.context = ctx
	db, secret := c.server.db, auth.Credential(c.r) // the goroutine may outlive the call
	go func() {
		ticker := time.NewTicker(keyRecheck)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
			case <-ctx.Done():
				return
			}
			if _, err := db.FindKey(ctx, secret); errors.Is(err, laurel.ErrKeyNotFound) {
				cancel(errKeyDeleted)
			}
		}
	}()
	return func() {
		cancel(nil)
		c.context = c.r.Context()
	}
}
