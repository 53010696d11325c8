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
	DeliverJob  = "deliver"         // call OnPeriodClosed or OnFinalsReady; named after the event
	removeJob   = "remove"          // finish a removal, if it has begun and not ended
	clearJob    = "clear"           // finish a clear, if it has not ended
	rebuildJob  = "rebuild"         // fill the generation that it names, and switch its board to it
	banJob      = "ban"             // have a member's entries follow their status
	endBanJob   = "end-ban"         // lift a ban when its time is up
	befriendJob = "befriend"        // grant the requests that two members have made of each other
	unfriendJob = "unfriend"        // take two members out of each other's lists
	matchesJob  = "matches"         // finish a task on a board's matches, if it has begun and not ended
	eraseJob    = "erase"           // erase a member
	finalsJob   = "finals"          // copy the period that the board's definition names
	scrubJob    = "scrub"           // clear the store's files after an erasure

	globalBanJob = "global-ban" // have every board follow what the catalog says of a member
	realignJob   = "align-bans" // realign all that is copied between partitions, after a loss
)

// JobArgs say what a job works on.
type JobArgs struct {
	Board    catalog.Ref    `json:"board,omitzero"`
	Member   string         `json:"member,omitzero"`
	Friend   string         `json:"friend,omitzero"`
	Call     string         `json:"call,omitzero"` // random, so that no call ends another's job
	Backfill []plan.Stretch `json:"backfill,omitempty"`
	Recut    []plan.Stretch `json:"recut,omitempty"`  // in which matches fall in other periods than before
	Reindex  bool           `json:"reindex,omitzero"` // segments_per_member has been set, or dropped
}

// jobKind is how the jobs of one kind are done.
type jobKind struct {
	run     runFunc
	isTimed bool // it goes by the clock, and is not the rest of some call
}

type runFunc func(ctx context.Context, job jobs.Job, args JobArgs) (again time.Time, _ error)

// jobKinds has a line for each kind of job.
func (e *Engine) jobKinds() map[string]jobKind {
	return map[string]jobKind{
		EnforceJob:   {run: onArgs(e.enforce)},
		backfillJob:  {run: onArgs(e.enforce)},
		repairJob:    {run: onBoard(e.repair)},
		DropJob:      {run: onBoard(e.Catalog.Drop)},
		removeJob:    {run: onArgs(e.resumeRemoval)},
		clearJob:     {run: onBoard(e.completeClear)},
		rebuildJob:   {run: onBoard(e.finishRebuild)},
		finalsJob:    {run: onBoard(e.copyFinals)},
		banJob:       {run: onArgs(e.followBan)},
		matchesJob:   {run: onArgs(e.resumeTask)},
		globalBanJob: {run: onMember(e.spreadGlobalBan)},
		realignJob:   {run: onStore(e.Realign)},
		befriendJob:  {run: onPair(e.People.Befriend)},
		unfriendJob:  {run: onPair(e.People.Unfriend)},
		eraseJob:     {run: onMember(e.erase)},
		scrubJob:     {run: onStore(e.scrub)},

		windowsJob: {isTimed: true, run: onBoard(e.turnWindows)},
		UpkeepJob: {isTimed: true, run: func(ctx context.Context, _ jobs.Job, args JobArgs) (time.Time, error) {
			return e.upkeep(ctx, args.Board)
		}},
		endBanJob: {isTimed: true, run: func(ctx context.Context, _ jobs.Job, args JobArgs) (time.Time, error) {
			return e.endBan(ctx, args)
		}},
		DeliverJob: {isTimed: true, run: func(ctx context.Context, job jobs.Job, _ JobArgs) (time.Time, error) {
			return e.deliver(ctx, job.Name)
		}},
	}
}

// onArgs, onBoard, onMember, onPair and onStore make a job of work that ends when it has been done once.
func onArgs(do func(context.Context, JobArgs) error) runFunc {
	return func(ctx context.Context, _ jobs.Job, args JobArgs) (never time.Time, _ error) {
		return never, do(ctx, args)
	}
}

func onBoard(do func(context.Context, catalog.Ref) error) runFunc {
	return onArgs(func(ctx context.Context, args JobArgs) error { return do(ctx, args.Board) })
}

func onMember(do func(context.Context, string) error) runFunc {
	return onArgs(func(ctx context.Context, args JobArgs) error { return do(ctx, args.Member) })
}

func onPair(do func(ctx context.Context, member, friend string) error) runFunc {
	return onArgs(func(ctx context.Context, args JobArgs) error { return do(ctx, args.Member, args.Friend) })
}

func onStore(do func(context.Context) error) runFunc {
	return onArgs(func(ctx context.Context, _ JobArgs) error { return do(ctx) })
}

// runJob does a job that has fallen due: a scheduled one, or one that a crash or a failure cut short.
func (e *Engine) runJob(ctx context.Context, job jobs.Job) (again time.Time, _ error) {
	args, err := argsOf(job)
	if err != nil {
		return again, err
	}
	kind, isKnown := e.jobKinds()[job.Kind]
	if !isKnown {
		return again, fmt.Errorf("this Laurel does not know jobs of kind %s; upgrade it", fault.Quote(job.Kind))
	}
	return kind.run(ctx, job, args)
}

func (e *Engine) repair(ctx context.Context, ref catalog.Ref) error {
	return e.writeUnlessGone(ctx, ref, func(b *catalog.Board) error { return e.Verify(ctx, b, true, func(plan.Fault) {}) })
}

func (e *Engine) resumeRemoval(ctx context.Context, args JobArgs) error {
	_, err := e.finishRemoval(ctx, args)
	return err
}

// FinishJobs runs now the jobs that were cut short, on the boards that isSound accepts. It leaves those that go by the clock.
func (e *Engine) FinishJobs(ctx context.Context, isSound func(catalog.Ref) bool) error {
	kinds := e.jobKinds()
	return e.Jobs.Hasten(ctx, func(job jobs.Job) bool {
		args, _ := argsOf(job) // the runner reports a damaged job
		return !kinds[job.Kind].isTimed && (args.Board == catalog.Ref{} || isSound(args.Board))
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
