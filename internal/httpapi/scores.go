package httpapi

import (
	"net/http"
	"sync"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/httpapi/auth"
	"github.com/laurelrank/laurel/internal/httpapi/wire"
)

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
	c.out = wire.AppendReceipt(c.out, &receipt)
	c.send(http.StatusOK, jsonType, c.out)
	return nil
}

func applySubmission(c *call) (laurel.Receipt, error) {
	submission, err := wire.DecodeSubmission(c.body)
	if err == nil && c.caller.Role == auth.Player {
		err = mayPlayerSubmit(c, &submission)
	}
	if err != nil {
		return laurel.Receipt{}, err
	}
	submission.SkipRanks = !c.query.flag("ranks")
	return c.board().Submit(c.ctx(), submission)
}

var batches = sync.Pool{New: func() any { return new(wire.Batch) }}

func submitBatch(c *call) error {
	batch := batches.Get().(*wire.Batch)
	if err := batch.Decode(c.body); err != nil {
		return err
	}
	receipt, err := c.board().SubmitBatch(c.ctx(), batch.Scores)
	batch.Explain(receipt.Rejected)
	c.server.metrics.countBatch(len(batch.Scores), receipt, err)
	if err == nil { // otherwise the write may still be under way
		batches.Put(batch)
	}
	return c.reply(receipt, err)
}
