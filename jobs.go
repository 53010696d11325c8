package laurel

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/jobs"
	"github.com/laurelrank/laurel/internal/layout"
)

// The kinds of job. They are stored, as are the fields of jobArgs.
const (
	settleJob  = "settle"  // raise a board's fences, and trim it to its capacity
	upkeepJob  = "upkeep"  // close, announce and delete a board's periods; never ends
	dropJob    = "drop"    // delete what a deleted board held
	deliverJob = "deliver" // call OnPeriodClosed; named after the event
	removeJob  = "remove"  // finish a removal, if it has begun and not ended
	banJob     = "ban"     // have a member's entries follow their mark
	eraseJob   = "erase"   // erase a member
	scrubJob   = "scrub"   // clear the store's files after an erasure
)

type jobArgs struct {
	Board  boardRef `json:"board,omitzero"`
	Member string   `json:"member,omitzero"`
	Call   string   `json:"call,omitzero"` // random, so that no call ends another's job
}

func (b *board) callFor(member string) jobArgs { return jobArgs{b.ref(), member, rand.Text()} }

func (a jobArgs) name() string {
	return hex.EncodeToString([]byte(layout.Digest(a.Board.ID, a.Board.Generation, a.Member, a.Call)))
}

func (a jobArgs) job(kind string) jobs.Job {
	encoded, _ := json.Marshal(a) // every field was checked to be UTF-8
	return jobs.Job{Kind: kind, Name: a.name(), Args: encoded}
}

func argsOf(job jobs.Job) (args jobArgs, err error) {
	if job.Args != nil {
		err = json.Unmarshal(job.Args, &args)
	}
	return args, err
}

func boardJob(kind string, ref boardRef) jobs.Job { return jobArgs{Board: ref}.job(kind) }

// handleJob does a job that has fallen due: a scheduled one, or one that a crash or a failure cut short.
func (db *DB) handleJob(ctx context.Context, job jobs.Job) (again time.Time, err error) {
	args, err := argsOf(job)
	if err != nil {
		return again, err
	}
	switch job.Kind {
	case settleJob:
		err = db.settle(ctx, args.Board)
	case upkeepJob:
		again, err = db.upkeep(ctx, args.Board)
	case dropJob:
		err = db.dropBoard(ctx, args.Board)
	case deliverJob:
		again, err = db.deliver(ctx, job.Name)
	case removeJob:
		_, err = db.finishRemoval(ctx, args)
	case banJob:
		err = db.followBan(ctx, args)
	case eraseJob:
		err = db.erase(ctx, args.Member)
	case scrubJob:
		err = db.scrub(ctx)
	default:
		err = fmt.Errorf("this Laurel does not know jobs of kind %s; upgrade it", quoted(job.Kind))
	}
	return again, err
}

// unlessGone counts work on a board as done if the board has been deleted.
func unlessGone(err error) error {
	if errors.Is(err, ErrBoardNotFound) {
		return nil
	}
	return err
}
