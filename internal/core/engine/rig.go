package engine

import (
	"context"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/store"
)

// Rig lets a test stand between an engine and a real store, and decide when jobs run. [Open] finds it in its context.
type Rig struct {
	Bare  store.Store // the store itself
	Front store.Store // what the engine reaches it through

	Engine *Engine // set by Open, with no background work started
}

type rigKey struct{}

// WithRig returns a context in which [Open] uses a rig in place of a location.
func WithRig(ctx context.Context, rig *Rig) context.Context {
	return context.WithValue(ctx, rigKey{}, rig)
}

func rigIn(ctx context.Context) *Rig {
	rig, _ := ctx.Value(rigKey{}).(*Rig)
	return rig
}

func (r *Rig) open(ctx context.Context, options Options, prepare Prepare) (*Engine, error) {
	r.Engine = newEngine(r.Front, options)
	r.Engine.Bare = r.Bare
	r.Engine.WindowPatience = time.Minute // so that no answer depends on how busy the machine is

	// A build in the background could outlast the call that began it, and do work that the test means another server to do.
	r.Engine.BuildWindows = func(ref catalog.Ref) { r.Engine.buildWindows(context.WithoutCancel(ctx), ref) }
	return r.Engine, prepare(ctx, r.Engine)
}
