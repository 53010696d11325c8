package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	goclient "github.com/laurelrank/laurel/client"
	"github.com/laurelrank/laurel/laureltype"
)

const (
	scoresInACall  = 32
	readsPerSubmit = 9

	// madeIDWindow goes with each id that a client makes.
	madeIDWindow = `,"retry_window":"10m"`
)

var mixed = []operation{
	{name: "32 in POST /v1/scores", workload: submitMany, baseline: submit(0.5), items: scoresInACall},
	{name: "top 10 under writes", workload: topUnderWrites},
}

// withIDs are submissions that are safe to send again. The baseline has no such thing, and gets plain ones.
var withIDs = []operation{
	{name: "Submit from the Go client", onLaurel: submitFromGo, baseline: submit(0.5)},
	{name: "submit with a client's id", workload: submitWithID(madeIDWindow), baseline: submit(0.5)},
	{name: "submit with an own id", workload: submitWithID(""), baseline: submit(0.5)},
}

// submitFromGo has all callers use one client with its defaults, as the handlers of a game's server would.
func submitFromGo(s *system) (workload, error) {
	c, err := goclient.New("http://"+s.server.addr, &goclient.Options{Key: adminKey})
	if err != nil {
		return nil, err
	}
	board, next := c.Board(s.board.id), s.board.playing(0.5)
	return func(r *request, dice *rand.Rand) bool {
		member, score := next(dice)
		sent := laureltype.Submission{Member: string(appendID(nil, member)), Score: laureltype.Int(score)}
		r.call = func(ctx context.Context) error {
			receipt, err := board.Submit(ctx, sent)
			if err == nil && (receipt.Member != sent.Member || len(receipt.Results) != 1 || receipt.Results[0].Rank == 0) {
				return fmt.Errorf("wanted a rank for %s in %+v", sent.Member, receipt)
			}
			return err
		}
		return true
	}, nil
}

// submitWithID gives each submission a random id, as long as those that the clients make, and then more fields.
func submitWithID(fields string) func(*board) workload {
	return func(b *board) workload {
		plain := b.submitting(b.playing(0.5))
		return func(r *request, dice *rand.Rand) bool {
			plain(r, dice)
			r.body = fmt.Appendf(r.body[:len(r.body)-len("}")], `,"id":"%016x%010x"%s}`, dice.Uint64(), dice.Uint64N(1<<40), fields)
			return true
		}
	}
}

// submitMany sends several scores in each call of POST /v1/scores.
func submitMany(b *board) workload {
	next := b.playing(0.5)
	return func(r *request, dice *rand.Rand) bool {
		r.begin("POST", b, "", scoresInACall)
		r.path = append(r.path[:0], "/v1/scores"...)
		r.body = append(r.body, `{"scores":[`...)
		for range scoresInACall {
			member, score := next(dice)
			r.body = b.appendScore(r.body, member, score)
			r.body = fmt.Appendf(r.body[:len(r.body)-len("}")], `,"board":%q},`, b.id)
		}
		r.body = append(r.body[:len(r.body)-len(",")], "]}"...)
		return true
	}
}

// topUnderWrites mixes submissions among the reads of the top 10.
func topUnderWrites(b *board) workload {
	read, write := b.paging(0), b.submitting(b.playing(0.5))
	return func(r *request, dice *rand.Rand) bool {
		if dice.IntN(readsPerSubmit+1) == 0 {
			return write(r, dice)
		}
		return read(r, dice)
	}
}
