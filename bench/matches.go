package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel"
)

const (
	eloRules = `{"matches":{"system":"elo"}}`

	mostLaterMatches = 100_000 // that an amendment may have
	largestRace      = 5000
)

// ladder is a board of duels between members picked at random.
type ladder struct {
	*board
	played atomic.Int64
}

// next returns the number of a new match, and its winner and loser.
func (l *ladder) next(dice *rand.Rand) (number int64, winner, loser int) {
	winner = l.anyMember(dice)
	return l.played.Add(1), winner, (winner + 1 + dice.IntN(len(l.scores)-1)) % len(l.scores)
}

// dueling enters matches until the board has had so many.
func (l *ladder) dueling(until int64) workload {
	return func(r *request, dice *rand.Rand) bool {
		number, winner, loser := l.next(dice)
		r.begin("PUT", l.board, "/matches/", 2)
		r.path = strconv.AppendInt(r.path, number, 10)
		r.body = append(l.appendScore(append(r.body, `{"sides":[`...), winner, 2), ',')
		r.body = append(l.appendScore(r.body, loser, 1), "]}"...)
		r.expectMember(winner)
		return number <= until
	}
}

// matches holds a ladder against a board of scores, and times the changes that touch most.
func (b *bench) matches(ctx context.Context) error {
	rates, times, memory := &table{}, &table{}, &table{}
	rates.add("case\tstore\ta second\tsubmissions\tratio")
	times.add("case\tstore\tms\tlongest call to another board, ms")
	memory.add("match" + growthHeading)
	for store := range strings.SplitSeq(b.stores, ",") {
		s, err := b.startLaurel(ctx, store)
		if err != nil {
			return err
		}
		if err := b.weighMatches(ctx, s, memory); err != nil {
			return err
		}
		s.board = newBoard("plain", b.members/10)
		if _, err := b.fill(ctx, s, s.board, "{}"); err != nil {
			return err
		}
		if err := b.timeMatches(ctx, s, times); err != nil {
			return err
		}
		if err := b.rateMatches(ctx, s, rates); err != nil {
			return err
		}
		b.stopAll()
	}
	b.report(fmt.Sprintf("Elo matches among %d members, against submissions that are all bests", b.members/10), rates)
	b.report("Large changes", times)
	b.report("Bytes per match", memory)
	return nil
}

func (b *bench) rateMatches(ctx context.Context, s *system, rates *table) error {
	l := &ladder{board: newBoard("ladder", b.members/10)}
	if _, err := s.call("PUT", l.path, eloRules); err != nil {
		return err
	}
	for _, history := range []int{b.members / 100, b.members} {
		if _, err := load(ctx, s.server.addr, b.connections, time.Hour, l.dueling(int64(history))); err != nil {
			return err
		}
		name := fmt.Sprintf("a match after %d", history)
		if err := b.holdAgainst(ctx, s, rates, []shape{{name, l.dueling(1 << 62), submit(1)(s.board), []*board{s.board}}}); err != nil {
			return err
		}
	}
	return nil
}

// weighMatches starts from an empty ladder. On a full one, the figure would depend on whether a hash table doubles meanwhile.
func (b *bench) weighMatches(ctx context.Context, s *system, memory *table) error {
	l := &ladder{board: newBoard("weighed", 100)}
	if _, err := s.call("PUT", l.path, eloRules); err != nil {
		return err
	}
	return b.inLibrary(ctx, s, 0, func(lib *library) error {
		count := b.members / 10
		return lib.weighWork(ctx, memory, "two sides, in one ranking", count, func() error { return l.playIn(ctx, lib, count) })
	})
}

func (l *ladder) playIn(ctx context.Context, lib *library, count int) error {
	var matches errgroup.Group
	matches.SetLimit(256)
	dice := rand.New(rand.NewPCG(1, 1))
	for range count {
		number, winner, loser := l.next(dice)
		matches.Go(func() error {
			_, err := lib.Board(l.id).PutMatch(ctx, fmt.Sprint(number), laurel.Match{Sides: []laurel.Side{
				{Member: string(appendID(nil, winner)), Score: laurel.Int(2)}, {Member: string(appendID(nil, loser)), Score: laurel.Int(1)},
			}})
			return err
		})
	}
	return matches.Wait()
}

// timeMatches amends the first match of a small ladder, where it reaches nearly every later one, and of a large one,
// where it reaches more members.
func (b *bench) timeMatches(ctx context.Context, s *system, t *table) error {
	later := min(b.members/10, mostLaterMatches)
	for _, members := range []int{max(later/1000, 2), later / 10} {
		l := &ladder{board: newBoard(fmt.Sprint("amended-", members), members)}
		if _, err := s.call("PUT", l.path, eloRules); err != nil {
			return err
		}
		if _, err := s.call("PUT", l.path+"/matches/first", finishing(0, 1)); err != nil {
			return err
		}
		if _, err := load(ctx, s.server.addr, b.connections, time.Hour, l.dueling(int64(later))); err != nil {
			return err
		}
		name := fmt.Sprintf("amending, with %d matches of %d members after it", later, members)
		if err := timeBeside(ctx, s, t, name, l.path+"/matches/first", finishing(1, 0)); err != nil {
			return err
		}
	}

	const series = "/v1/boards/series"
	if _, err := s.call("PUT", series, `{"matches":{"system":"points","places":[25,18,15],"best":4}}`); err != nil {
		return err
	}
	runners := min(b.members, largestRace)
	for _, each := range []struct{ id, name string }{{"1", "a race of %d"}, {"2", "a second race of %d"}, {"1", "amending a race of %d"}} {
		if err := timeBeside(ctx, s, t, fmt.Sprintf(each.name, runners), series+"/matches/"+each.id, finishing(rand.Perm(runners)...)); err != nil {
			return err
		}
	}
	return nil
}

// finishing is a match that some members finished in this order.
func finishing(members ...int) string {
	sides := make([]string, len(members))
	for i, member := range members {
		sides[i] = fmt.Sprintf(`{"member":"%s","place":%d}`, appendID(nil, member), i+1)
	}
	return `{"sides":[` + strings.Join(sides, ",") + `]}`
}

// timeBeside times one match, while a caller submits to another board.
func timeBeside(ctx context.Context, s *system, t *table, name, path, match string) error {
	var isDone atomic.Bool
	var others sample
	var beside errgroup.Group
	submitting := submit(1)(s.board)
	beside.Go(func() (err error) {
		others, err = load(ctx, s.server.addr, 1, time.Hour, func(r *request, dice *rand.Rand) bool { return !isDone.Load() && submitting(r, dice) })
		return err
	})
	began := time.Now()
	_, err := s.call("PUT", path, match)
	took := time.Since(began)
	isDone.Store(true)
	err = errors.Join(err, beside.Wait())
	t.add("%s\t%s\t%.0f\t%.0f", name, s.name, milliseconds(took), milliseconds(slices.Max(append(others.latencies, 0))))
	return err
}
