package demo

import (
	"log/slog"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

func TestEveryBoardIsMarkedFilledAndMoving(t *testing.T) {
	var ticks atomic.Int64
	start := time.Date(2026, 3, 29, 23, 59, 30, 0, time.UTC) // a day and a week are about to end
	now := func() time.Time { return start.Add(time.Duration(ticks.Load()) * tick) }
	ctx := t.Context()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	db, err := laurel.Open(ctx, t.TempDir(), &laurel.Options{Now: now, SyncEverySecond: true, Logger: slog.New(slog.DiscardHandler)})
	check(err)
	defer db.Close()
	simulation, err := New(ctx, db, start)
	check(err)

	boards, err := db.Boards(ctx, laurel.Paging{})
	check(err)
	if len(boards.Items) != len(simulation.scenes) {
		t.Fatalf("%d boards", len(boards.Items))
	}
	for _, info := range boards.Items {
		if !strings.Contains(info.Title, "simulated") || info.Access.Read != laurel.AudiencePublic {
			t.Errorf("%s is called %q, and read by %s", info.ID, info.Title, info.Access.Read)
		}
	}

	yesterday := laurel.View{Period: "day-1", Profiles: true, Likes: true}
	leaders, err := db.Board("steps").Entries(ctx, laurel.PageQuery{View: yesterday})
	check(err)
	friends, err := db.Board("steps").Friends(ctx, leaders.Entries[0].Member, laurel.FriendsQuery{View: yesterday})
	check(err)
	if len(friends.Entries) < friendsEach || friends.Entries[0].Profile == nil || *friends.Entries[0].Likes == 0 {
		t.Errorf("yesterday's friends: %+v", friends)
	}

	week, err := db.Board("steps").Entries(ctx, laurel.PageQuery{View: laurel.View{Period: "last:7d"}})
	check(err)
	if week.Total != walkers || week.Entries[0].Score.Float64() <= leaders.Entries[0].Score.Float64() {
		t.Errorf("the last 7 days: %+v", week)
	}

	war, err := db.Board("clans").Entries(ctx, laurel.PageQuery{View: laurel.View{By: "clan", Compare: "day-1"}})
	check(err)
	if war.Total != len(clanNames) || war.Entries[0].Previous == nil {
		t.Errorf("the clans: %+v", war)
	}

	tops := func() map[string][]laurel.Entry {
		pages := map[string][]laurel.Entry{}
		for _, info := range boards.Items {
			page, err := db.Board(info.ID).Entries(ctx, laurel.PageQuery{})
			check(err)
			if pages[info.ID] = page.Entries; len(page.Entries) != 10 {
				t.Errorf("at %v, %s has %d entries", now(), info.ID, page.Total)
			}
		}
		return pages
	}
	for range 2 { // before midnight, and across it
		before := tops()
		for range 40 {
			ticks.Add(1)
			for _, scene := range simulation.scenes {
				id, _ := scene.rules()
				check(scene.step(ctx, db.Board(id), now()))
			}
		}
		for id, after := range tops() {
			// Times and not scores, which on a decaying board change by themselves.
			if reflect.DeepEqual(times(before[id]), times(after)) {
				t.Errorf("the top of %s stood still", id)
			}
		}
	}

	ticks.Store(int64(2 * time.Minute / tick)) // the ladder's day has begun
	check(simulation.step(ctx, now()))
	ladder, err := db.Board("ladder").Entries(ctx, laurel.PageQuery{View: laurel.View{Compare: laurel.CompareStart}})
	check(err)
	if ladder.Entries[0].Previous == nil {
		t.Errorf("the ladder has no arrows: %+v", ladder)
	}

	check(db.Board("laps").Delete(ctx))
	check(simulation.step(ctx, now()))
}

func times(entries []laurel.Entry) (at []time.Time) {
	for _, entry := range entries {
		at = append(at, entry.At)
	}
	return at
}
