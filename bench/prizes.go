package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const finalsPath = "/finals/season:one"

// prizes holds tournaments and counters against boards without them, makes finals under load, and claims from them.
func (b *bench) prizes(ctx context.Context) error {
	systems, err := b.startLaurels(ctx)
	if err != nil {
		return err
	}
	rates, making := &table{}, &table{}
	rates.add("case\tstore\ta second\ta plain submission\tratio")
	making.add("store\tseconds\trequests a second to another board meanwhile\tlongest, ms")
	for _, s := range systems {
		plain := newBoard("plain", b.members)
		if _, err := b.fill(ctx, s, plain, `{}`); err != nil {
			return err
		}
		if err := b.finalsAndClaims(ctx, s, plain, rates, making); err != nil {
			return fmt.Errorf("finals on %s: %w", s.name, err)
		}
		if err := b.prizeRules(ctx, s, plain, rates); err != nil {
			return err
		}
		s.server.kill()
	}
	b.report("Tournaments, counters and claims", rates)
	b.report(fmt.Sprintf("Making the finals of %d entries", b.members), making)
	return nil
}

// prizeRules keeps each board only while it is measured, since all together would take gigabytes.
func (b *bench) prizeRules(ctx context.Context, s *system, plain *board, rates *table) error {
	for _, each := range []struct {
		name, rules string
		bests       float64 // a counter only rises, so it is held against scores that all change their entry
	}{
		{"submit with attempts", `{"tournament":{"attempts":1000000}}`, 0.5},
		{"submit with attempts and a limit", fmt.Sprintf(`{"tournament":{"attempts":1000000,"limit":%d}}`, b.members), 0.5},
		{"submit with counter", `{"operator":"sum","counter":true}`, 1},
	} {
		if !b.wants(each.name) {
			continue
		}
		ruled := newBoard("ruled", b.members)
		if _, err := b.fill(ctx, s, ruled, each.rules); err != nil {
			return err
		}
		if err := b.holdAgainst(ctx, s, rates, []shape{{each.name, submit(each.bests)(ruled), submit(each.bests)(plain), []*board{ruled, plain}}}); err != nil {
			return err
		}
		if _, err := s.call("DELETE", ruled.path, ""); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) finalsAndClaims(ctx context.Context, s *system, plain *board, rates, making *table) error {
	began, cup := time.Now(), newBoard("cup", b.members)
	const rules = `"close_after":"0s","tiers":[{"name":"gold","percent":1},{"name":"rest"}],`
	if _, err := b.fill(ctx, s, cup, "{"+rules+twoSeasons(began, began.Add(24*time.Hour))+"}"); err != nil {
		return err
	}
	if _, err := s.call("PATCH", cup.path, "{"+twoSeasons(began, time.Now())+"}"); err != nil {
		return err
	}
	if err := b.warm(ctx, s, plain); err != nil {
		return err
	}
	if err := b.timeFinals(ctx, s, cup, plain, making); err != nil {
		return err
	}

	var claimed atomic.Int64
	if err := b.holdAgainst(ctx, s, rates, []shape{{"claim", cup.claiming(&claimed), submit(0.5)(plain), nil}}); err != nil {
		return err
	}
	if claimed.Load() > int64(b.members) {
		fmt.Fprintln(os.Stderr, "the prizes ran out, so some claims were repeats, which cost less; use more -members")
	}
	_, err := s.call("DELETE", cup.path, "")
	return err
}

// timeFinals keeps another board busy with submissions and reads until the finals have been made.
func (b *bench) timeFinals(ctx context.Context, s *system, cup, other *board, t *table) error {
	fmt.Fprintln(os.Stderr, "measuring finals")
	var isOver, hasBegun atomic.Bool
	calls := []workload{submit(0.5)(other), other.reading("", 1)}
	play := func(r *request, dice *rand.Rand) bool {
		isFirst := !hasBegun.Swap(true)
		return (isFirst || !isOver.Load()) && calls[dice.IntN(len(calls))](r, dice)
	}
	var got sample
	var loading errgroup.Group
	loading.Go(func() (err error) {
		got, err = load(ctx, s.server.addr, b.connections, time.Hour, play)
		return err
	})
	began := time.Now()
	_, makeErr := s.call("PUT", cup.path+finalsPath, "")
	took := time.Since(began)
	isOver.Store(true)
	if err := cmp.Or(loading.Wait(), makeErr); err != nil {
		return err
	}

	reply, err := s.call("GET", cup.path+finalsPath+"?tier=rest&limit=1", "")
	if rest := b.members - (b.members+99)/100; err == nil && !bytes.Contains(reply, fmt.Appendf(nil, `"matched":%d,`, rest)) {
		return fmt.Errorf("wanted %d entries below gold in %s", rest, reply)
	}
	t.add("%s\t%.1f\t%.0f\t%.0f", s.name, took.Seconds(), float64(len(got.latencies))/got.took.Seconds(), milliseconds(slices.Max(got.latencies)))
	return err
}

// claiming claims each member's prize in turn. Their ids say nothing of their places, so the order is random.
func (b *board) claiming(claimed *atomic.Int64) workload {
	return func(r *request, _ *rand.Rand) bool {
		member := int(claimed.Add(1)) % len(b.scores)
		r.begin("PUT", b, finalsPath+"/claims/", 1)
		r.path = appendID(r.path, member)
		r.body = append(appendID(append(r.body, `{"id":"payment-`...), member), `"}`...)
		r.expect = append(r.expect, `"claimed_at"`...)
		return true
	}
}
