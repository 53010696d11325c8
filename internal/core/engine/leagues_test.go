package engine

import (
	"errors"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/laureltype"
)

func TestAReaderAtTheTurnWaitsUntilThePeriodIsClosed(t *testing.T) {
	turn := time.Date(2026, 3, 28, 0, 0, 0, 0, time.UTC)
	now := turn.Add(-time.Hour)
	e, err := Connect(t.Context(), t.TempDir(), Options{Now: func() time.Time { return now }})
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	daily := laureltype.Rules{
		Periods: []laureltype.PeriodKind{laureltype.PeriodDay},
		Leagues: &laureltype.Leagues{Size: 3, Divisions: []laureltype.Division{{Name: "bronze", Promote: 1}, {Name: "gold"}}},
	}
	if _, _, err := e.PutBoard(t.Context(), "b", daily, nil); err != nil {
		t.Fatal(err)
	}
	await := func() error {
		b, err := e.Catalog.Load(t.Context(), "b")
		if err != nil {
			t.Fatal(err)
		}
		neverGivesUp := time.Now().Add(time.Hour)
		return awaitClosing(t.Context(), b, now, neverGivesUp)
	}

	now = turn
	if err := await(); !errors.Is(err, lane.ErrStale) {
		t.Errorf("before the closing: got %v, want ErrStale", err)
	}
	if _, err := e.League(t.Context(), "b", "ana", laureltype.LeagueQuery{}); err != nil {
		t.Fatal(err)
	}
	if err := await(); err != nil {
		t.Errorf("after the closing: got %v", err)
	}
}
