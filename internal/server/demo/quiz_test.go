package demo

import (
	"log/slog"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

func TestTheQuizTurnsAndItsPlayersMove(t *testing.T) {
	var seconds atomic.Int64
	start := time.Date(2026, 3, 27, 10, 0, 0, 0, time.UTC)
	now := func() time.Time { return start.Add(time.Duration(seconds.Load()) * time.Second) }
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	db, err := laurel.Open(t.Context(), t.TempDir(), &laurel.Options{Now: now, SyncEverySecond: true, Logger: slog.New(slog.DiscardHandler)})
	check(err)
	defer db.Close()
	dice := rand.New(rand.NewPCG(1, 1))
	scene := &quiz{dice: dice, cast: newCast(dice)[:quizPlayers], made: start}
	id, rules := scene.rules()
	board := db.Board(id)
	_, _, err = board.Put(t.Context(), rules)
	check(err)
	check(scene.seed(t.Context(), board, start))
	for now().Sub(start) < 2*roundLength {
		seconds.Add(10)
		check(scene.step(t.Context(), board, now()))
	}

	outcomes := map[laurel.Outcome]int{}
	for _, p := range scene.cast {
		standing, err := board.League(t.Context(), p.handle, laurel.LeagueQuery{})
		check(err)
		if standing.Group == nil || standing.Group.Period.ID != "season:round-3" || standing.Last == nil {
			t.Fatalf("after two rounds: %+v", standing)
		}
		outcomes[standing.Last.Outcome]++
	}
	if outcomes[laurel.OutcomePromoted] != 12 || outcomes[laurel.OutcomeDemoted] != 12 {
		t.Errorf("outcomes: %v", outcomes)
	}
}
