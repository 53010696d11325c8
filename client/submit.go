package client

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/laurelrank/laurel/laureltype"
)

// Submit applies a score to all of its rankings, or to none. When it returns nil, the score is stored, once.
// If it fails with [laureltype.ErrUnavailable], only a submission that had an ID of its own is safe to send again.
// Concurrent calls share requests, and each still gets its own receipt or error.
func (b Board) Submit(ctx context.Context, s laureltype.Submission) (laureltype.Receipt, error) {
	c := b.client
	r := request{method: http.MethodPost, path: b.path("scores"), params: receiptParams(s.SkipRanks, s.Passed)}
	r.body = c.prepare(&r, s)
	body, err := encode(r.body)
	if err != nil {
		return laureltype.Receipt{}, err
	}

	var receipt laureltype.Receipt
	mayShare := !c.opts.NoSharing && !c.opts.NoRetry
	err = c.retry(ctx, r, func(ctx context.Context) (err error) {
		alone := func() (reply laureltype.Receipt, err error) {
			_, err = c.attempt(ctx, r, body, &reply)
			return reply, err
		}
		if mayShare {
			mayShare = false // a submission that keeps failing must not take others with it
			receipt, err = c.share(ctx, line{board: b.id, skipRanks: s.SkipRanks, passed: s.Passed}, body, alone)
		} else {
			receipt, err = alone()
		}
		return err
	})
	if err != nil {
		return laureltype.Receipt{}, err
	}
	fitReceipt(&receipt, &s)
	return receipt, nil
}

// SubmitBatch applies up to 1,000 submissions in order, and judges each alone. If it fails, some may have been applied.
func (b Board) SubmitBatch(ctx context.Context, scores []laureltype.Submission) (laureltype.BatchReceipt, error) {
	r := request{method: http.MethodPost, path: b.path("batch")}
	encoded, explain := encodeScores(scores, func(s laureltype.Submission) laureltype.Submission { return b.client.prepare(&r, s) })
	r.body = object{"scores": encoded}
	receipt, err := fetch[laureltype.BatchReceipt](ctx, b.client, r)
	explain(receipt.Rejected)
	if !slices.ContainsFunc(scores, func(s laureltype.Submission) bool { return s.ID != "" }) {
		receipt.Accepted, receipt.Duplicates = receipt.Accepted+receipt.Duplicates, 0
	}
	return receipt, err
}

// encodeScores encodes each score by itself, so that one which cannot be does not stop the others. explain puts the
// reason for that in place of the server's.
func encodeScores(scores []laureltype.Submission, prepare func(laureltype.Submission) laureltype.Submission) (_ []json.RawMessage, explain func([]laureltype.Rejection)) {
	encoded := make([]json.RawMessage, len(scores))
	faults := map[int]error{}
	for i, s := range scores {
		var err error
		if encoded[i], err = encode(prepare(s)); err != nil {
			// An empty submission holds the place. The server rejects it, and every index stays the caller's.
			encoded[i], faults[i] = json.RawMessage("{}"), err
		}
	}
	return encoded, func(rejected []laureltype.Rejection) {
		for i, rejection := range rejected {
			if fault := faults[rejection.Index]; fault != nil {
				rejected[i].Detail = fault.Error()
			}
		}
	}
}

// SubmitMany applies up to 1,000 submissions, each to its own board, and returns a receipt for each. If one is invalid,
// out of its board's bounds, forbidden or for a missing board, the error's Field has its index, and nothing is applied.
func (c *Client) SubmitMany(ctx context.Context, scores []laureltype.BoardSubmission) ([]laureltype.BoardReceipt, error) {
	encoded := make([]json.RawMessage, len(scores))
	skipRanks, passed := true, 0
	r := request{method: http.MethodPost, path: path{"v1", "scores"}}
	for i, s := range scores {
		skipRanks, passed = skipRanks && s.SkipRanks, max(passed, s.Passed)
		s.Submission = c.prepare(&r, s.Submission)
		var err error
		if encoded[i], err = encode(s); err != nil {
			refusal := invalid("scores[%d]: %v", i, err)
			refusal.Field = fmt.Sprintf("scores[%d]", i)
			return nil, refusal
		}
	}
	r.params, r.body = receiptParams(skipRanks, passed), object{"scores": encoded}
	reply, err := fetch[struct{ Receipts []laureltype.BoardReceipt }](ctx, c, r)
	for i := range min(len(scores), len(reply.Receipts)) {
		fitReceipt(&reply.Receipts[i].Receipt, &scores[i].Submission)
	}
	return reply.Receipts, err
}

// fitReceipt leaves in a receipt only what the submission asked for.
func fitReceipt(receipt *laureltype.Receipt, asked *laureltype.Submission) {
	// An ID that this call made up can only have been used by this call.
	receipt.Duplicate = receipt.Duplicate && asked.ID != ""
	for i := range receipt.Results {
		result := &receipt.Results[i]
		if asked.SkipRanks {
			result.Rank, result.PreviousRank, result.Total, result.Tier = 0, 0, nil, ""
		}
		if asked.Passed > 0 {
			result.Passed = result.Passed[:min(len(result.Passed), asked.Passed)]
		} else {
			result.Passed = nil
		}
	}
}

// prepare makes a submission safe to send again as a part of a request.
func (c *Client) prepare(r *request, s laureltype.Submission) laureltype.Submission {
	if c.makeID(&s.ID, &s.RetryWindow) {
		r.hasMadeID = true
	}
	return inUTC(s)
}

func inUTC(s laureltype.Submission) laureltype.Submission {
	s.At = s.At.UTC() // RFC 3339 cannot write the offset of every zone
	return s
}

func receiptParams(skipRanks bool, passed int) params {
	query := params{"passed": passed}
	if skipRanks {
		query["ranks"] = always{false}
	}
	return query
}
