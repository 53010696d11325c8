package engine

import (
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/mirror"
)

// newMirror returns nil where there is to be none: without a budget, or for a store that is in memory anyway.
func newMirror(s store.Store, o Options) *mirror.Mirror {
	feed, isFeed := s.(store.Feed)
	if !isFeed || o.MirrorBudget <= 0 {
		return nil
	}
	return mirror.New(feed, mirror.Options{
		Budget: o.MirrorBudget,
		Covers: func(p store.Partition) bool { return layout.HomeOf(p) == layout.InBoard },
		Logger: o.Logger,
	})
}

func (e *Engine) cheapestGather() store.Gather {
	if e.mirror != nil {
		return e.mirror.Gather
	}
	if _, isRemote := e.Bare.(store.Remote); isRemote {
		return store.AtOnce(e.Store)
	}
	return store.InTurn(e.Store)
}

func (e *Engine) mirrorStats() mirror.Stats {
	if e.mirror == nil {
		return mirror.Stats{}
	}
	return e.mirror.Stats()
}
