package engine

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/zones"
	"github.com/laurelrank/laurel/internal/store/embedded"
)

// watchZones has the log tell when another process on the store disagrees with this one about a board's days. It
// must be called before anything else reads boards in the background.
func (e *Engine) watchZones(ctx context.Context) {
	if _, isFolder := e.Bare.(*embedded.Store); isFolder { // which one process has to itself
		return
	}
	watch := zones.NewWatch(e.Store, e.options.Now, e.options.Logger)
	e.Catalog.UseZone = watch.Use
	e.background.Go(func() { watch.Serve(ctx) })
}
