package engine

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
)

// The kinds of job. They are stored, as are the fields of JobArgs.
const (
	EnforceJob  = "settle"          // raise a board's fences, and trim it to its capacity
	backfillJob = "backfill"        // the same, and have derived rankings catch up with new rules
	repairJob   = "repair"          // work a board's derived rankings out afresh
	UpkeepJob   = catalog.UpkeepJob // close, announce and delete a board's periods; never ends
	windowsJob  = "windows"         // turn and build a board's rolling windows
	DropJob     = "drop"            // delete what a deleted board held
	DeliverJob  = "deliver"         // call OnPeriodClosed; named after the event
	removeJob   = "remove"          // finish a removal, if it has begun and not ended
	clearJob    = "clear"           // finish a clear, if it has not ended
	banJob      = "ban"             // have a member's entries follow their status
	eraseJob    = "erase"           // erase a member
	scrubJob    = "scrub"           // clear the store's files after an erasure

	globalBanJob = "global-ban" // have every board follow what the catalog says of a member
	realignJob   = "align-bans" // realign all that is copied between partitions, after a loss
)

// JobArgs say what a job works on.
type JobArgs struct {
	Board    catalog.Ref    `json:"board,omitzero"`
	Member   string         `json:"member,omitzero"`
	Call     string         `json:"call,omitzero"` // random, so that no call ends another's job
	Backfill []plan.Stretch `json:"backfill,omitempty"`
	Reindex  bool           `json:"reindex,omitzero"` // segments_per_member has been set, or dropped
}

// runJob does a job that has fallen due: a scheduled one, or one that a crash or a failure cut short.
func (e *Engine) runJob(ctx context.Context, job jobs.Job) (again time.Time, err error) {
	args, err := argsOf(job)
	if err != nil {
		return again, err
	}
	switch job.Kind {
	case EnforceJob, backfillJob:
		err = e.enforce(ctx, args)
	case repairJob:
		err = e.writeUnlessGone(ctx, args.Board, func(b *catalog.Board) error { return e.Verify(ctx, b, true, func(plan.Fault) {}) })
	case UpkeepJob:
		again, err = e.upkeep(ctx, args.Board)
	case windowsJob:
		err = e.turnWindows(ctx, args.Board)
	case DropJob:
		err = e.Catalog.Drop(ctx, args.Board)
	case DeliverJob:
		again, err = e.deliver(ctx, job.Name)
	case removeJob:
		_, err = e.finishRemoval(ctx, args)
	case clearJob:
		err = e.completeClear(ctx, args.Board)
	case banJob:
		err = e.followBan(ctx, args)
	case globalBanJob:
		err = e.spreadGlobalBan(ctx, args.Member)
	case realignJob:
		err = e.Realign(ctx)
	case eraseJob:
		err = e.erase(ctx, args.Member)
	case scrubJob:
		err = e.scrub(ctx)
	default:
		err = fmt.Errorf("this Laurel does not know jobs of kind %s; upgrade it", fault.Quote(job.Kind))
	}
	return again, err
}

// FinishJobs runs now the jobs that were cut short, on the boards that isSound accepts. It leaves those that go by the clock.
func (e *Engine) FinishJobs(ctx context.Context, isSound func(catalog.Ref) bool) error {
	return e.Jobs.Hasten(ctx, func(job jobs.Job) bool {
		args, _ := argsOf(job) // the runner reports a damaged job
		isTimed := job.Kind == UpkeepJob || job.Kind == windowsJob || job.Kind == DeliverJob
		return !isTimed && (args.Board == catalog.Ref{} || isSound(args.Board))
	})
}

func newCall(b *catalog.Board, member string) JobArgs {
	return JobArgs{Board: b.Ref(), Member: member, Call: rand.Text()}
}

// BoardJob is a job of which each board has one at most.
func BoardJob(kind string, ref catalog.Ref) jobs.Job { return JobArgs{Board: ref}.Job(kind) }

// Job is the job of a kind with these arguments.
func (a JobArgs) Job(kind string) jobs.Job {
	encoded, _ := json.Marshal(a) // every field was checked to be UTF-8
	return jobs.Job{Kind: kind, Name: a.name(), Args: encoded}
}

func (a JobArgs) name() string {
	return hex.EncodeToString([]byte(layout.Digest(a.Board.ID, a.Board.Generation, a.Member, a.Call)))
}

// DecodeJob reads a row of the catalog's table of jobs.
func DecodeJob(row store.Row) (jobs.Job, JobArgs, error) {
	job, err := jobs.Decode(row)
	if err != nil {
		return job, JobArgs{}, err
	}
	args, err := argsOf(job)
	return job, args, err
}

func argsOf(job jobs.Job) (args JobArgs, err error) {
	if job.Args != nil {
		err = json.Unmarshal(job.Args, &args)
	}
	return args, err
}
