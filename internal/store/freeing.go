package store

import "context"

type freeingKey struct{}

// Freeing marks the writes made with a context as steps of a deletion. A store that is full still applies them, small
// additions such as the deletion's own bookkeeping included, because deleting is how an operator makes room.
func Freeing(ctx context.Context) context.Context { return context.WithValue(ctx, freeingKey{}, true) }

// Growing undoes [Freeing], for work that a deletion has to wait for but that takes much room itself.
func Growing(ctx context.Context) context.Context { return context.WithValue(ctx, freeingKey{}, nil) }

// IsFreeing reports whether a context comes from [Freeing].
func IsFreeing(ctx context.Context) bool { return ctx.Value(freeingKey{}) != nil }
