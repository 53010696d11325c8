package redis

import (
	"errors"
	"fmt"
	"time"
)

// DefaultTimeout lets a caller hear of a frozen Redis within 3 s.
const DefaultTimeout = 2500 * time.Millisecond

// Options adjust a [Store].
type Options struct {
	// Prefix and a colon begin every key that the store touches.
	Prefix string

	// ReadOnly is for a caller who will not write. It needs fewer permissions.
	ReadOnly bool

	// MinReplicas is how many replicas must have a write, and all that its guards saw, before Write returns.
	// The same goes for what a [store.Deciding] read saw.
	MinReplicas int

	// AwaitConnected, in place of MinReplicas, has a write wait for one replica whenever its master has one connected.
	AwaitConnected bool

	// Timeout bounds a call with all of its attempts. The default is [DefaultTimeout].
	Timeout time.Duration
}

func (o Options) check() error {
	switch {
	case !validPrefix.MatchString(o.Prefix):
		return fmt.Errorf("redis: prefix %q: %w", o.Prefix, errPrefix)
	case o.MinReplicas < 0:
		return errors.New("redis: the least number of replicas cannot be negative")
	case o.Timeout < 0:
		return errors.New("redis: the store timeout cannot be negative")
	}
	return nil
}
