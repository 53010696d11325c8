//go:build linux

package e2e

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// A moderator is the part of a load whose writes span partitions. It bans members from every board, pardons them a few
// turns later, and keeps adding a rolling window to boards that have scores.

const (
	suspects        = 500 // members of the board "moderated"
	turnsBanned     = 5
	turnsPerWindow  = 4
	windowedBoards  = 4 // which are made anew in turn, since a board cannot lose a window
	windowedMembers = 40
	moderationPause = 50 * time.Millisecond
)

func suspect(turn int) string { return fmt.Sprintf("s%03d", turn%suspects) }

func (l *load) addSuspects() {
	l.servers[0].ok("PUT", "/v1/boards/moderated", `{"shards": 4}`)
	l.servers[0].ok("POST", "/v1/boards/moderated/batch", batchOf(suspects, suspect))
}

func batchOf(size int, member func(int) string) string {
	var scores []string
	for i := range size {
		scores = append(scores, fmt.Sprintf(`{"member": %q, "score": 1, "id": "once"}`, member(i)))
	}
	return `{"scores": [` + strings.Join(scores, ",") + `]}`
}

func windowedBoard(number int) string { return fmt.Sprint("windowed", number%windowedBoards) }

// addWindow makes a board anew, fills it, and then gives it a window.
func (l *load) addWindow(ctx context.Context, board string) {
	path := "/v1/boards/" + board
	l.insist(ctx, "DELETE", path, "")
	l.insist(ctx, "PUT", path, `{"operator": "sum", "periods": ["all", "day"], "keep": {"day": 30}, "shards": 3}`)
	l.insist(ctx, "POST", path+"/batch", batchOf(windowedMembers, strconv.Itoa))
	l.insist(ctx, "PATCH", path, `{"periods": ["all", "day", "last:3d"]}`)
}

func (l *load) keepModerating(ctx context.Context) {
	for turn := 0; !l.stopping.Load() && ctx.Err() == nil; turn++ {
		l.insist(ctx, "PUT", "/v1/bans/"+suspect(turn), "")
		l.banned = append(l.banned, suspect(turn))
		if len(l.banned) > turnsBanned {
			l.insist(ctx, "DELETE", "/v1/bans/"+l.banned[0], "")
			l.banned = l.banned[1:]
		}
		if turn%turnsPerWindow == 0 {
			l.addWindow(ctx, windowedBoard(turn/turnsPerWindow))
		}
		l.moderated.Add(1)
		time.Sleep(moderationPause)
	}
}

// insist sends a call to one server after another, until it is acknowledged or its board is found to be gone.
func (l *load) insist(ctx context.Context, method, path, body string) {
	for i := 0; ctx.Err() == nil; i++ {
		r := l.servers[i%len(l.servers)].call(method, path, body)
		if r.status/100 == 2 || r.status == http.StatusNotFound {
			return
		}
		if r.status != 0 && !r.unavailable() {
			l.t.Errorf("%s %s: %v", method, path, r)
			return
		}
		time.Sleep(retryPause)
	}
}

// awaitModeration returns once the moderator has banned, pardoned and added a window.
func (l *load) awaitModeration() {
	l.t.Helper()
	goal := l.moderated.Load() + turnsPerWindow + 1
	testenv.EventuallyAfter(l.t, recopying(), "the moderator goes on", func() bool { return l.moderated.Load() >= goal })
}

// expectModeration wants the bans and windows of a load that has finished to come right by themselves.
func (l *load) expectModeration(mayHaveLost bool) {
	l.t.Helper()
	s := l.servers[0]
	var bans struct {
		Members []string `json:"members"`
	}
	must(l.t, json.Unmarshal(s.ok("GET", "/v1/bans?limit=1000", ""), &bans))
	if slices.Sort(l.banned); !mayHaveLost && !slices.Equal(bans.Members, l.banned) {
		l.t.Errorf("the bans are %q, want %q", bans.Members, l.banned)
	}
	testenv.EventuallyAfter(l.t, recopying(), "the board follows the bans", func() bool {
		shown, err := s.tryTotals("moderated", "all", "")
		return err == nil && len(shown) == suspects-len(bans.Members) && !slices.ContainsFunc(bans.Members, func(m string) bool { return shown[m] != 0 })
	})

	for number := range min(windowedBoards, int(l.moderated.Load())/turnsPerWindow) {
		board := windowedBoard(number)
		if mayHaveLost && !strings.Contains(s.call("GET", "/v1/boards/"+board, "").String(), "last:3d") {
			continue
		}
		testenv.EventuallyAfter(l.t, recopying(), "the window of board "+board+" is whole", func() bool {
			window, windowErr := s.tryTotals(board, "last:3d", "")
			all, allErr := s.tryTotals(board, "all", "")
			return windowErr == nil && allErr == nil && maps.Equal(window, all) && (mayHaveLost || len(window) == windowedMembers)
		})
	}
	l.t.Logf("%d bans, with a new window after every %d", l.moderated.Load(), turnsPerWindow)
}
