package laurel

import (
	"context"
	"errors"
	"time"

	"github.com/laurelrank/laurel/internal/lane"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/view"
)

// Board is a handle on a board, which need not exist yet. It is cheap to make and to copy.
// Until [Board.Put] has made the board, its other methods fail with [ErrBoardNotFound].
type Board struct {
	db *DB
	id string

	generation string // if set, a board made again is not this one
}

// Board returns the board with an id of 1 to 64 letters, digits and "_.:-" that starts with a letter or digit.
func (db *DB) Board(id string) Board { return Board{db: db, id: id} }

// ID returns the board's id.
func (b Board) ID() string { return b.id }

// board is one version of a board. It never changes; a newer one takes its place.
type board struct {
	*ruleset
	db     *DB
	id     string
	record boardRecord
	row    store.Row    // that record came from
	lanes  []*lane.Lane // by shard
}

// boardRef is how a job names a board.
type boardRef struct {
	ID         string `json:"id"`
	Generation string `json:"generation"`
	Shards     int    `json:"shards"`
}

func (b *board) ref() boardRef { return boardRef{b.id, b.record.Generation, b.Shards()} }

func (db *DB) boardAt(ref boardRef) Board { return Board{db, ref.ID, ref.Generation} }

func (db *DB) loadGeneration(ctx context.Context, ref boardRef) (*board, error) {
	return db.boardAt(ref).resolve(db.loadBoard(ctx, ref.ID))
}

func (b Board) resolve(found *board, err error) (*board, error) {
	if err == nil && b.generation != "" && found.record.Generation != b.generation {
		return nil, errNoBoard(b.id)
	}
	return found, err
}

func (b *board) partition(shard int) store.Partition { return b.lanes[shard].Partition }

func (b *board) shardOf(member string) int { return layout.Shard(member, b.Shards()) }

func (b *board) laneOf(member string) *lane.Lane { return b.lanes[b.shardOf(member)] }

func (b *board) ranking(p *period, segment string) view.Ranking {
	return view.Ranking{Source: b, Table: b.table(p, segment), Style: b.style}
}

// heldPause is how long a write waits before it looks again whether a removal of its member has ended.
const heldPause = 2 * time.Millisecond

// attempt runs a call on the current version of a board, and again whenever that turns out to have changed or the
// call finds its member held. It is the way in for every exported method.
func attempt[T any](ctx context.Context, handle Board, call func(*board) (T, error)) (result T, err error) {
	load := handle.db.cachedBoard
	if handle.generation != "" {
		load = handle.db.loadBoard // jobs act on what they find, and must not find the past
	}
	b, err := handle.resolve(load(ctx, handle.id))
	var stuckSince time.Time
	for err == nil {
		result, err = call(b)
		if err == nil {
			return result, nil
		}
		held, isHeld := errors.AsType[*heldError](err)
		if !isHeld && !errors.Is(err, lane.ErrStale) {
			break
		}
		previous := b
		if b, err = handle.resolve(handle.db.loadBoard(ctx, handle.id)); err != nil {
			break
		}
		if stuckSince.IsZero() || b.row != previous.row {
			stuckSince = time.Now()
		}
		switch {
		case time.Since(stuckSince) > lane.Patience:
			err = lane.ErrContended
		case isHeld && held.abandoned:
			_, err = b.db.finishRemoval(ctx, jobArgs{b.ref(), held.member, held.call})
		case isHeld:
			time.Sleep(heldPause)
		case b.sameVersion(previous) && !handle.db.options.ReadOnly:
			if err = b.raiseFences(ctx); errors.Is(err, lane.ErrStale) {
				err = nil
			}
		}
	}
	var zero T
	return zero, classified(err)
}

// attemptWrite is attempt for a call that writes.
func attemptWrite[T any](ctx context.Context, handle Board, call func(*board) (T, error)) (T, error) {
	if handle.db.options.ReadOnly {
		var zero T
		return zero, ErrReadOnly
	}
	return attempt(ctx, handle, call)
}

// do is attemptWrite for a call without a result.
func (b Board) do(ctx context.Context, call func(*board) error) error {
	_, err := attemptWrite(ctx, b, func(b *board) (struct{}, error) { return struct{}{}, call(b) })
	return err
}

// step is an operation for a lane, written as a function that asks for rows and returns what to do with them.
type step struct {
	group string
	plan  func(tx *lane.Tx) (apply func())
	apply func()
}

func (s *step) Group() string    { return s.group }
func (s *step) Plan(tx *lane.Tx) { s.apply = s.plan(tx) }
func (s *step) Apply(*lane.Tx)   { s.apply() }
func (s *step) Finish()          {}

// transact runs one step for a group and returns what its last run decided.
func transact[T any](ctx context.Context, do func(context.Context, lane.Op) error, group string, plan func(*lane.Tx) func() (T, error)) (T, error) {
	var decided, zero T
	var refused error
	err := do(ctx, &step{group: group, plan: func(tx *lane.Tx) func() {
		apply := plan(tx)
		return func() { decided, refused = apply() }
	}})
	if err != nil {
		return zero, err // the lane may still be using the variables above
	}
	return decided, refused
}
