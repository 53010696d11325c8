package httpapi

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
	"github.com/laurelrank/laurel/internal/value/fault"
)

var scoreRoutes = feature{tag: "Scores", about: "Writing results.", routes: []route{
	{method: http.MethodPost, path: boardPath + "/scores", who: writers, query: []*param{ranksParam, passedParam},
		body: laurel.Submission{}, reply: laurel.Receipt{}, handle: submit,
		id: "submitScore", summary: "Submit a score",
		about: "It counts in each of the board's periods and in each segment named, in all of them or in none.",
		statuses: map[int]string{
			409: "`no_open_period`: every period that it would count in is closed or deleted. " +
				"`not_entered`, `no_attempts_left`, `full`: the board's `tournament` refuses it.",
			429: "`rate_limited`: the member has reached the board's `rate_limit`, or without one a player has sent 120 in a minute. Wait for `Retry-After` seconds."}},

	{method: http.MethodPost, path: boardPath + "/batch", who: servers, body: batch{}, reply: laurel.BatchReceipt{}, handle: submitBatch,
		id: "submitBatch", summary: "Submit many scores",
		about: "They are applied in order. A bad one is listed in `rejected` and does not stop the others."},
}, notes: map[string]note{
	"Result.passed": about("With `passed` in the query: members who were ahead and are now behind, nearest first. A first score passes nobody."),
}}

var ranksParam = &param{name: "ranks", kind: trueOrFalse, fallback: "true",
	about: "With `false`, the reply has no ranks or totals, and costs less."}

var passedParam = &param{name: "passed", kind: wholeNumber, most: 10,
	about: "Each result gains `passed`, with up to this many members. Only for callers who may read the ranking."}

// mayAskPassed refuses a player who would learn of a ranking that they may not read.
func mayAskPassed(c *call, access laurel.Access) error {
	if c.query.number("passed") > 0 && mayRead(c, access) != nil {
		return fault.In("passed", laurel.ErrForbidden, `passed shows other members, and this board's access.read is %q; leave it out`, access.Read)
	}
	return nil
}

// batch is the body that [wire.Batch] reads.
type batch struct {
	Scores []laurel.Submission `json:"scores"`
}

func submit(c *call) error {
	receipt, err := applySubmission(c)
	c.server.metrics.countSubmission(receipt.Duplicate, err)
	if err != nil {
		return err
	}
	return c.replyEncoded(c.format.AppendReceipt(c.out, &receipt))
}

func applySubmission(c *call) (laurel.Receipt, error) {
	submission, err := wire.DecodeSubmission(c.body)
	if err == nil && c.caller.Role == auth.Player {
		err = admitFromPlayer(c, &submission)
	}
	if err == nil {
		err = c.hold(writesWeight(maxPeriodKinds, submission))
	}
	if err != nil {
		return laurel.Receipt{}, err
	}
	submission.SkipRanks, submission.Passed = !c.query.flag("ranks"), c.query.number("passed")
	return c.board().Submit(c.ctx(), submission)
}

var batches = sync.Pool{New: func() any { return new(wire.Batch) }}

func submitBatch(c *call) error {
	batch := batches.Get().(*wire.Batch)
	if err := batch.Decode(c.body); err != nil {
		return err
	}
	receipt, err := applyBatch(c, batch.Scores)
	batch.Explain(receipt.Rejected)
	c.server.metrics.countBatch(len(batch.Scores), receipt, err)
	if err == nil { // otherwise the write may still be under way
		clear(batch.Scores) // or the pool would keep their data
		batches.Put(batch)
	}
	return c.reply(receipt, err)
}

// holdBatch waits until the call may hold the memory for a batch's writes.
func (c *call) holdBatch(scores []laurel.Submission) error {
	info, err := c.board().Info(c.ctx())
	if errors.Is(err, laurel.ErrUnavailable) { // the batch itself reports any other failure, in its own order
		return err
	}
	return c.hold(writesWeight(max(1, len(info.Periods)), scores...))
}

func applyBatch(c *call, scores []laurel.Submission) (laurel.BatchReceipt, error) {
	if err := c.holdBatch(scores); err != nil {
		return laurel.BatchReceipt{}, err
	}
	// A caller who hangs up leaves its writes in the queue, so they stay counted until they are done.
	return c.board().SubmitBatch(context.WithoutCancel(c.ctx()), scores)
}
