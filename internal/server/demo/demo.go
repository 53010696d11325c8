// Package demo fills a store with example boards, and keeps them moving with simulated players. It uses only the
// library's public API, so it doubles as a worked example.
package demo

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/laurelrank/laurel"
)

const (
	tick     = 600 * time.Millisecond
	day      = 24 * time.Hour
	pastDays = 14
	maxBatch = 1000
)

// Simulation is not safe for concurrent use.
type Simulation struct {
	db     *laurel.DB
	scenes []scene
}

// scene is one board and the behaviour of its members.
type scene interface {
	rules() (id string, rules laurel.Rules)

	// seed gives the board a past.
	seed(ctx context.Context, board laurel.Board, now time.Time) error

	// step plays one tick.
	step(ctx context.Context, board laurel.Board, now time.Time) error
}

// New makes the boards, with two weeks of history up to now. The cast is the same on every run.
func New(ctx context.Context, db *laurel.DB, now time.Time) (*Simulation, error) {
	dice := rand.New(rand.NewPCG(7, 3))
	cast := newCast(dice)
	for _, p := range cast {
		if err := db.Member(p.handle).SetProfile(ctx, p.profile()); err != nil {
			return nil, err
		}
	}
	s := &Simulation{db, []scene{
		&race{dice: dice, cast: cast, game: arcade},
		&race{dice: dice, cast: cast, game: laps},
		&walk{dice: dice, cast: cast[:walkers], db: db},
		&searches{dice: dice},
		&war{dice: dice, cast: cast[:warriors]},
		&quiz{dice: dice, cast: cast[:quizPlayers], made: now},
		&ladder{dice: dice, cast: cast[:ladderPlayers], made: now},
		&league{dice: dice, cast: cast[:leaguePlayers]},
	}}
	for _, scene := range s.scenes {
		id, rules := scene.rules()
		rules.Title += " (simulated)"
		rules.Access.Read = laurel.AudiencePublic
		if _, _, err := db.Board(id).Put(ctx, rules); err != nil {
			return nil, fmt.Errorf("making %s: %w", id, err)
		}
		if err := scene.seed(ctx, db.Board(id), now); err != nil {
			return nil, fmt.Errorf("filling %s: %w", id, err)
		}
	}
	return s, nil
}

// Run plays until ctx ends.
func (s *Simulation) Run(ctx context.Context) error {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case now := <-ticker.C:
			if err := s.step(ctx, now); err != nil && ctx.Err() == nil {
				return err
			}
		}
	}
}

// step fails only if the store does. Visitors may ban a player, tighten a rule or delete a board, and whatever is
// refused because of that is simply not played.
func (s *Simulation) step(ctx context.Context, now time.Time) error {
	for _, scene := range s.scenes {
		id, _ := scene.rules()
		if err := scene.step(ctx, s.db.Board(id), now); errors.Is(err, laurel.ErrUnavailable) {
			return err
		}
	}
	return nil
}

func submitAll(ctx context.Context, board laurel.Board, scores []laurel.Submission) error {
	for batch := range slices.Chunk(scores, maxBatch) {
		receipt, err := board.SubmitBatch(ctx, batch)
		if err != nil {
			return err
		}
		if len(receipt.Rejected) > 0 {
			return &laurel.Error{Code: receipt.Rejected[0].Code, Detail: receipt.Rejected[0].Detail}
		}
	}
	return nil
}

// momentOn returns an instant, not after now, in the UTC day that is some days back.
func momentOn(dice *rand.Rand, now time.Time, daysBack int) time.Time {
	start := now.Truncate(day).Add(-time.Duration(daysBack) * day)
	return start.Add(time.Duration(dice.Float64() * float64(min(now.Sub(start), day))))
}

func pick[T any](dice *rand.Rand, items []T) T { return items[dice.IntN(len(items))] }
