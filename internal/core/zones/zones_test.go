package zones

import (
	"encoding/json"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/embedded"
	"github.com/laurelrank/laurel/internal/value/calendar"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestADisagreementIsLoggedOnceAndEndsWithItsProcess(t *testing.T) {
	const vancouver = "America/Vancouver"
	s := must(embedded.Open(t.TempDir(), embedded.Options{}))
	defer s.Close()
	now := time.Date(2026, 12, 30, 7, 30, 0, 0, time.UTC)
	var log strings.Builder
	w := NewWatch(s, func() time.Time { return now }, slog.New(slog.NewTextHandler(&log, nil)))
	w.Use(vancouver)
	w.Use("UTC")
	after := func(what string, wantNotes, wantWarnings int) {
		t.Helper()
		if err := w.renew(t.Context()); err != nil {
			t.Fatal(err)
		}
		notes, _, err := s.Scan(t.Context(), layout.Catalog, layout.Zones, "")
		if err != nil || len(notes) != wantNotes || strings.Count(log.String(), "WARN") != wantWarnings {
			t.Fatalf("%s: %d notes, %v, and the log:\n%s", what, len(notes), err, &log)
		}
	}
	after("alone", 1, 0)
	after("beside its own note", 1, 0)

	// Data from before 2026 sets Vancouver's clocks as those of Los Angeles.
	old := must(json.Marshal(newNote(must(calendar.LoadZone("America/Los_Angeles")), now)))
	must(store.Apply(t.Context(), s, layout.Catalog, store.Put(layout.Zones, layout.Pair(vancouver, "other"), string(old))))
	after("beside old data", 2, 1)
	after("a second time", 2, 1)
	if got := must(Compare(t.Context(), s, now))[vancouver].String(); !strings.Contains(got, vancouver+" from 2026-11-01 on") {
		t.Errorf("got %q", got)
	}

	now = now.Add(noteLife + time.Second)
	after("once the other has died", 1, 1)
	w.leave(t.Context())
	if tables := must(s.Tables(t.Context(), layout.Catalog, store.Span{Limit: 9})); len(tables) > 0 {
		t.Errorf("left behind: %v", tables)
	}
}
