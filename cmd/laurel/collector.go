package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	leastHeadroom = 24 << 20 // bytes of garbage between collections, for a heap that is at least as large
	leastPercent  = 25
	usualPercent  = 100
)

// paceCollector keeps a server's memory close to its data, unless GOGC is set.
//
// Go lets the heap double between collections, so that their cost, which grows with the heap, stays in proportion.
// But most of a large heap here is rankings, which hold no pointers and cost a collection nothing.
func paceCollector(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	defer debug.SetGCPercent(usualPercent)
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for current := usualPercent; ; {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		if percent := gcPercent(readHeap()); percent != current {
			current = percent
			debug.SetGCPercent(percent)
		}
	}
}

// heap is the sizes of Go's heap, in bytes.
type heap struct {
	live      int64 // after the last collection
	allocated int64 // with the garbage since
	scannable int64 // the part of that which holds pointers
}

func readHeap() heap {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	return heap{int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64()), int64(samples[2].Value.Uint64())}
}

// gcPercent allows as much garbage as there are bytes that a collection has to scan. It does not scan garbage, which
// would otherwise earn room for more of itself.
func gcPercent(h heap) int {
	garbage := h.allocated - h.live
	percent := 100 * max(h.scannable-garbage, leastHeadroom) / max(h.live, 1)
	return int(min(max(percent, leastPercent), usualPercent))
}
