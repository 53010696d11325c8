package httpapi

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
)

const (
	maxPlayerScores = 20
	resultBytes     = 512 // one result of a receipt, and its JSON
)

var manyScoreRoutes = feature{tag: "Scores", routes: []route{
	{method: http.MethodPost, path: "/v1/scores", who: filtered(writersOfEach), query: []*param{ranksParam, passedParam},
		body: boardScores{}, reply: receiptList{}, handle: submitMany,
		id: "submitMany", summary: "Submit scores to several boards",
		about: "If one is invalid, out of its board's bounds, forbidden or for a missing board, that is the answer, `field` has its " +
			"index, and nothing is applied. Otherwise each board applies its own in order, and a rank may reflect later ones. " +
			"After a 503, send it all again with the same ids.",
		statuses: map[int]string{
			404: "`board_not_found`: one of the boards does not exist.",
			422: "`out_of_range`: a score is beyond its board's bounds or its type's range."}},
}, notes: map[string]note{
	"BoardScores.scores":     about("Up to 1,000 submissions, or 20 from a player."),
	"ReceiptList.receipts":   about("One for each submission, in order."),
	"BoardReceipt.duplicate": about("The `id` had been used before, and nothing was applied. Absent with `error`."),
	"BoardReceipt.results":   about("One for each ranking, as for a single submission. Absent with `error`."),
	"BoardReceipt.error":     about("Why this one was not applied, such as `no_open_period` or `rate_limited`."),
}, examples: map[string]string{
	"BoardScores": `{"scores": [{"board": "arcade", "member": "ana", "score": 4200, "id": "game-7"}]}`,
}}

// writersOfEach lets a player as far as the body, which names the boards.
var writersOfEach = &policy{role: auth.Server, player: leftToHandler,
	about: "Needs an admin or server key, or a player token with which each submission could be sent alone."}

type (
	// boardScores is the body that [wire.DecodeBoardScores] reads.
	boardScores struct {
		Scores []laurel.BoardSubmission `json:"scores"`
	}
	// receiptList is the reply that [wire.Format.AppendBoardReceipts] writes.
	receiptList struct {
		Receipts []boardReceipt `json:"receipts"`
	}
	// boardReceipt shadows the fields that a refusal goes without.
	boardReceipt struct {
		laurel.BoardReceipt
		Duplicate *bool           `json:"duplicate,omitzero"`
		Results   []laurel.Result `json:"results,omitzero"`
	}
)

func submitMany(c *call) error {
	scores, err := wire.DecodeBoardScores(c.body)
	var receipts []laurel.BoardReceipt
	if err == nil {
		receipts, err = applyMany(c, scores)
	}
	if err != nil {
		c.server.metrics.countRefused(refusedAmong(scores, err), err)
		return err
	}

	for i := range receipts {
		if refusal := receipts[i].Error; refusal != nil {
			c.server.metrics.countRefused(1, &laurel.Error{Code: refusal.Code})
		} else {
			c.server.metrics.countSubmission(receipts[i].Duplicate, nil)
		}
	}
	return c.replyEncoded(c.format.AppendBoardReceipts(c.out, receipts))
}

// refusedAmong is how many submissions a failure is about. The companions of a bad one are not at fault, and a client
// that merely put them together sends them again.
func refusedAmong(scores []laurel.BoardSubmission, err error) int {
	if p, _ := problemOf(err); strings.HasPrefix(p.Field, "scores[") {
		return 1
	}
	return max(1, len(scores))
}

func applyMany(c *call, scores []laurel.BoardSubmission) ([]laurel.BoardReceipt, error) {
	isPlayer := c.caller.Role == auth.Player
	if isPlayer && len(scores) > maxPlayerScores {
		return nil, wire.InvalidField("scores", "scores has %d items, and a player may send %d; send several calls", len(scores), maxPlayerScores)
	}
	for i := range scores {
		if err := c.mayReach(scores[i].Board); err != nil {
			return nil, fault.Within(input.Item("scores", i), fault.In("board", err, "%v", err))
		}
	}
	boards, err := boardsNamed(c, scores)
	if err != nil {
		return nil, err
	}
	for i := range scores {
		sent := &scores[i]
		sent.SkipRanks, sent.Passed = !c.query.flag("ranks"), c.query.number("passed")
		if !isPlayer {
			continue
		}
		if err := admitFromPlayerTo(c, boards[sent.Board], &sent.Submission); err != nil {
			return nil, fault.Within(input.Item("scores", i), err)
		}
	}
	if err := c.hold(manyWeight(boards, scores)); err != nil {
		return nil, err
	}
	// A caller who hangs up leaves its writes in the queue, so they stay counted until they are done.
	return c.server.db.SubmitMany(context.WithoutCancel(c.ctx()), scores)
}

// boardsNamed returns the rules of the boards that submissions name, up to the first that does not exist.
func boardsNamed(c *call, scores []laurel.BoardSubmission) (map[string]*laurel.Rules, error) {
	boards := map[string]*laurel.Rules{}
	for i := range scores {
		id := scores[i].Board
		if boards[id] != nil {
			continue
		}
		info, err := c.server.db.Board(id).Info(c.ctx())
		if errors.Is(err, laurel.ErrUnavailable) {
			return nil, err
		}
		if err != nil && c.caller.Role != auth.Player {
			break // the library refuses the call, at its first fault
		}
		if err != nil { // which is not left to the library: the board could be made meanwhile, and be written unjudged
			return nil, fault.Within(input.Item("scores", i), fault.In("board", err, "%v", err))
		}
		boards[id] = &info.Rules
	}
	return boards, nil
}

func admitFromPlayerTo(c *call, board *laurel.Rules, s *laurel.Submission) error {
	if err := mayWrite(c, board.Access); err != nil {
		return fault.In("board", err, "%v", err)
	}
	return admitFromPlayer(c, s)
}

// manyWeight is that of a batch for the board with the most kinds of period, and of the receipts.
func manyWeight(boards map[string]*laurel.Rules, scores []laurel.BoardSubmission) int {
	periodKinds := 1
	for _, rules := range boards {
		periodKinds = max(periodKinds, len(rules.Periods))
	}
	submissions := make([]laurel.Submission, len(scores))
	results := 0
	for i := range scores {
		submissions[i] = scores[i].Submission
		results += rankingsOf(periodKinds, &submissions[i])
	}
	return writesWeight(periodKinds, submissions...) + results*resultBytes
}
