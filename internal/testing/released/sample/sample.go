// Package sample is the data in the releases' fixtures, and the questions that are asked of it.
//
// A release runs this code to write its fixtures and its answers. Today's code then runs it on those fixtures, and must
// answer the same. So an [Edition] may use only its release's public API, and a change needs scripts/snapshot-release.
package sample

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

var (
	// began is when the first score arrives.
	began = time.Date(2026, 3, 26, 10, 0, 0, 0, time.UTC)
	// Written is when the sample is complete.
	Written = began.Add(25 * time.Hour)
)

// Edition is the sample of one release: that of the first, and what it adds. Each later one has a file of its own.
type Edition struct {
	boards        []board
	announcements int // that its boards leave undelivered

	fill        func(*session)
	read, probe func(*interview)
}

// First is the sample of the first release.
var First = Edition{fill: func(*session) {}, read: func(*interview) {}, probe: func(*interview) {}}

func (e Edition) allBoards() []board { return slices.Concat(boards, e.boards) }

// undelivered is the number of announcements that wait in the filled store.
func (e Edition) undelivered() int { return 1 + e.announcements }

// session is an open store whose clock moves only when it is told to.
type session struct {
	*laurel.DB
	t     testing.TB
	ctx   context.Context
	clock atomic.Int64
}

func open(t testing.TB, location string, now time.Time, options laurel.Options) *session {
	t.Helper()
	s := &session{t: t, ctx: t.Context()}
	s.setClock(now)
	options.Now, options.Logger = s.now, slog.New(slog.DiscardHandler)
	db, err := laurel.Open(s.ctx, location, &options)
	s.must(err)
	s.DB = db
	t.Cleanup(s.close)
	return s
}

func (s *session) close()                { s.must(s.Close()) }
func (s *session) now() time.Time        { return time.UnixMicro(s.clock.Load()) }
func (s *session) setClock(to time.Time) { s.clock.Store(to.UnixMicro()) }

func (s *session) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// await waits until no job is due, the record has caught up, and a number of announcements are undelivered.
func (s *session) await(undelivered int) {
	s.t.Helper()
	testenv.Eventually(s.t, "the background work ends", func() bool {
		activity, err := s.Activity(s.ctx)
		s.must(err)
		recorded := activity.RecordLag == 0 && !activity.RecordStopped
		return recorded && activity.JobsDue == 0 && activity.WebhookBacklog == undelivered
	})
}

// put makes a board from its rules in JSON.
func (s *session) put(board, text string) {
	s.t.Helper()
	var rules laurel.Rules
	s.must(json.Unmarshal([]byte(text), &rules))
	_, _, err := s.Board(board).Put(s.ctx, rules)
	s.must(err)
}

// offer sends a submission in JSON, a second after the one before.
func (s *session) offer(board, text string) (laurel.Receipt, error) {
	s.t.Helper()
	var submission laurel.Submission
	s.must(json.Unmarshal([]byte(text), &submission))
	s.setClock(s.now().Add(time.Second))
	return s.Board(board).Submit(s.ctx, submission)
}

func (s *session) submit(board string, submissions ...string) {
	s.t.Helper()
	for _, text := range submissions {
		if _, err := s.offer(board, text); err != nil {
			s.t.Fatalf("%s to %s: %v", text, board, err)
		}
	}
}
