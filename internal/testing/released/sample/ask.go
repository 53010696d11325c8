package sample

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// Answers is what a store said.
type Answers struct {
	// Lines each hold a question, a tab, and the answer in JSON. They are the same for every store with the sample.
	Lines []string
	// EventIDs are the announcements' ids. They are the same only for the copies of one store.
	EventIDs []string
}

type interview struct {
	*session
	Answers
	edition Edition
	stage   string
}

// Ask reads all of the sample, writes to it, and reads it again. The record's URL may be empty.
func (e Edition) Ask(t testing.TB, location, recordURL string) Answers {
	t.Helper()
	var hook webhook
	v := &interview{edition: e}
	v.session = open(t, location, Written.Add(time.Minute), laurel.Options{Record: recordURL, OnPeriodClosed: hook.receive})
	defer v.close()
	v.await(0)

	v.stage = "as written"
	v.readEverything()

	v.stage = "probe"
	v.probe()
	v.await(0)
	v.setClock(Written.Add(26 * time.Hour)) // closes one more day, and drops the one before
	testenv.Eventually(t, "that day is announced too", func() bool { return hook.count() > e.undelivered() })
	v.await(0)

	v.stage = "a day later"
	v.readEverything()

	v.close()
	// Boards announce side by side, so only the order within a board is certain.
	slices.SortStableFunc(hook.events, func(a, b laurel.PeriodClosed) int { return strings.Compare(a.Standings.Board, b.Standings.Board) })
	for _, event := range hook.events {
		v.EventIDs = append(v.EventIDs, event.ID)
		v.note(event.Standings.Board, "announced at", event.Time.UTC())(event.Standings, nil)
	}
	return v.Answers
}

type webhook struct {
	mu     sync.Mutex
	events []laurel.PeriodClosed
}

func (w *webhook) receive(_ context.Context, event laurel.PeriodClosed) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	isRepeated := slices.ContainsFunc(w.events, func(earlier laurel.PeriodClosed) bool { return earlier.ID == event.ID })
	if !isRepeated {
		w.events = append(w.events, event)
	}
	return nil
}

func (w *webhook) count() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.events)
}

// note returns a function that takes a call's results. Of a refusal it keeps the code, since the words may improve.
func (v *interview) note(question ...any) func(answer any, err error) {
	return func(answer any, err error) {
		if refusal, ok := errors.AsType[*laurel.Error](err); ok {
			answer, err = map[string]any{"refused": refusal.Code, "retry_after": refusal.RetryAfter.String()}, nil
		}
		v.must(err)
		text, err := json.Marshal(answer)
		v.must(err)
		words := strings.TrimSpace(fmt.Sprintln(question...))
		v.Lines = append(v.Lines, fmt.Sprintf("%s: %s\t%s", v.stage, words, text))
	}
}

func (v *interview) readEverything() {
	all, err := v.Boards(v.ctx, laurel.Paging{})
	v.must(err)
	for _, info := range all.Items {
		v.note(info.ID, "rules")(info, nil)
		v.readBoard(v.Board(info.ID), info.Periods)
	}
	for _, id := range people {
		v.note(id, "profile")(v.Member(id).Profile(v.ctx))
		v.note(id, "friends")(v.Member(id).Friends(v.ctx))
	}
	v.note("mutual friends")(v.Member("ana").MutualFriends(v.ctx, "bo"))
	v.note("likers")(v.Board("arcade").Likes(v.ctx, "ana", "all", laurel.Paging{}))
	v.note("likers in a month")(v.Board("votes").Likes(v.ctx, "eve", "2026-03", laurel.Paging{}))
	v.edition.read(v)

	findings, err := v.Check(v.ctx)
	v.must(err)
	for _, finding := range findings {
		if finding.Damage {
			v.t.Errorf("%s: damage: %s", v.stage, finding.Detail)
		}
	}
}

func (v *interview) readBoard(board laurel.Board, kinds []laurel.PeriodKind) {
	id := board.ID()
	v.note(id, "bans")(board.Bans(v.ctx, laurel.Paging{}))
	v.note(id, "ana's history")(board.History(v.ctx, "ana", laurel.HistoryQuery{}))
	v.note(id, "ana's standing")(board.Entry(v.ctx, "ana", laurel.View{Profiles: true}))
	v.note(id, "ana's friends")(board.Friends(v.ctx, "ana", laurel.FriendsQuery{}))
	v.note(id, "rank of 20")(board.RankOf(v.ctx, laurel.Int(20), laurel.View{}))
	for _, kind := range kinds {
		periods, err := board.Periods(v.ctx, kind, "", laurel.Paging{})
		v.must(err)
		for _, period := range periods.Items {
			segments, err := board.Segments(v.ctx, period.ID, laurel.Paging{})
			v.must(err)
			for _, segment := range append([]laurel.SegmentTotal{{}}, segments.Items...) {
				view := laurel.View{Period: period.ID, Segment: segment.Segment, Likes: true}
				v.note(id, period.ID, segment.Segment)(board.Entries(v.ctx, laurel.PageQuery{View: view, Limit: 100}))
			}
		}
	}
}

// probe makes the writes whose outcome depends on what is stored and cannot be read.
func (v *interview) probe() {
	for _, board := range v.edition.allBoards() {
		for i, submission := range board.probes {
			v.note(board.id, i, submission)(v.offer(board.id, submission))
		}
		for _, member := range bans[board.id] {
			v.must(v.Board(board.id).Unban(v.ctx, member))
		}
	}
	v.edition.probe(v)
	v.note("a repeated like")(v.Board("arcade").Like(v.ctx, "ana", "bo", "all"))

	// A day that was closed or dropped stays so, whatever the rules become.
	v.put("recent", `{"periods": ["day"]}`)
	v.note("a dropped day")(v.offer("recent", `{"member": "bo", "score": 1, "period": "2026-03-25"}`))
	v.put("daily", `{"periods": ["day"], "close_after": "12h", "keep": {"day": 1}}`)
	v.note("a closed day")(v.offer("daily", `{"member": "bo", "score": 9, "period": "2026-03-26"}`))

	// Erasure finds a member's traces through indexes that nothing else reads.
	v.must(v.Member("다온").Erase(v.ctx))
	v.note("an erased actor")(v.offer("trending", `{"member": "redis", "score": 1, "actor": "다온"}`))
}
