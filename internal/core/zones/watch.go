package zones

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/calendar"
)

const (
	renewal = time.Minute

	// leavingTime is how long a process that stops may take to delete its notes.
	leavingTime = time.Second
)

// Watch keeps one process's notes, and logs each disagreement that it finds.
type Watch struct {
	store  store.Store
	now    func() time.Time
	logger *slog.Logger

	process string
	used    sync.Map        // the names of zones
	added   chan struct{}   // tells Serve of a new one
	logged  map[string]bool // by zone, while its disagreement lasts
}

// NewWatch returns a Watch, which does nothing until [Watch.Serve].
func NewWatch(s store.Store, now func() time.Time, logger *slog.Logger) *Watch {
	return &Watch{store: s, now: now, logger: logger, process: rand.Text(), added: make(chan struct{}, 1)}
}

// Use says that a board has a zone. It never waits.
func (w *Watch) Use(zone string) {
	if zone == "UTC" {
		return
	}
	if _, isKnown := w.used.LoadOrStore(zone, nil); isKnown {
		return
	}
	select {
	case w.added <- struct{}{}:
	default:
	}
}

// Serve renews the notes and compares them until ctx ends, and then deletes its own.
func (w *Watch) Serve(ctx context.Context) {
	defer w.leave(ctx)
	ticker := time.NewTicker(renewal)
	defer ticker.Stop()
	for {
		_ = w.renew(ctx) // the store's failures are logged by all other work, and the next turn tries again
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		case <-w.added:
		}
	}
}

func (w *Watch) renew(ctx context.Context) error {
	now := w.now()
	found, stale, err := survey(ctx, w.store, now)
	if err != nil {
		return err
	}
	w.log(found)

	edits := map[string]store.Edit{}
	for _, row := range stale {
		edits[row.Key] = store.Delete(layout.Zones, row.Key)
	}
	for _, name := range w.zones() {
		zone, err := calendar.LoadZone(name)
		if err != nil {
			return err
		}
		value, err := json.Marshal(newNote(zone, now))
		if err != nil {
			return err
		}
		key := layout.Pair(name, w.process)
		edits[key] = store.Put(layout.Zones, key, string(value))
	}
	return w.write(ctx, slices.Collect(maps.Values(edits)))
}

func (w *Watch) log(found map[string]Disagreement) {
	lasting := map[string]bool{}
	for zone, disagreement := range found {
		if !w.logged[zone] {
			w.logger.Warn(disagreement.String())
		}
		lasting[zone] = true
	}
	w.logged = lasting
}

func (w *Watch) leave(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leavingTime)
	defer cancel()
	var edits []store.Edit
	for _, name := range w.zones() {
		edits = append(edits, store.Delete(layout.Zones, layout.Pair(name, w.process)))
	}
	_ = w.write(ctx, edits) // notes that stay soon stop counting
}

func (w *Watch) zones() (names []string) {
	for name := range w.used.Range {
		names = append(names, name.(string))
	}
	return names
}

func (w *Watch) write(ctx context.Context, edits []store.Edit) error {
	if len(edits) == 0 {
		return nil
	}
	_, err := store.Apply(ctx, w.store, layout.Catalog, edits...)
	return err
}
