package audit

import "context"

// The names of those who act without a named key. No key may take one.
const (
	ByAdmin       = "admin"        // a flag's admin key, or anyone on a server without one
	ByServer      = "server"       // a flag's server key
	ByPlayer      = "player"       // the member themselves
	ByLibrary     = "library"      // a Go program that gave no name
	ByCommandLine = "command-line" // a command that opens the store itself
	ByLaurel      = "laurel"       // background work, such as ending a ban on time
)

// ReservedNames are all of those.
var ReservedNames = []string{ByAdmin, ByServer, ByPlayer, ByLibrary, ByCommandLine, ByLaurel}

const maxByBytes = 64

type byKey struct{}

// OnBehalfOf names who is behind the calls made with a context.
func OnBehalfOf(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, byKey{}, name)
}

// By returns who is behind a call.
func By(ctx context.Context) string {
	if name, _ := ctx.Value(byKey{}).(string); name != "" {
		return clip(name, maxByBytes)
	}
	return ByLibrary
}
