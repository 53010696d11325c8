package main

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/laurelrank/laurel"
)

// restart times the embedded store's first answer after a crash, and then its ranks without HTTP.
func (b *bench) restart(ctx context.Context) error {
	s, err := b.startLaurel(ctx, "embedded")
	if err != nil {
		return err
	}
	s.board = newBoard("main", b.members)
	loading, err := b.fill(ctx, s, s.board, "{}")
	if err != nil {
		return err
	}
	var restarts []time.Duration
	for range b.rounds {
		s.server.kill()
		began := time.Now()
		if err := b.serve(ctx, s); err != nil {
			return err
		}
		if _, err := s.call("GET", s.board.path+"/entries/00000000", ""); err != nil {
			return err
		}
		restarts = append(restarts, time.Since(began))
	}
	if err := s.audit(); err != nil {
		return err
	}
	s.server.kill()

	inProcess, roundTrip, err := b.libraryRanks(ctx, s)
	if err != nil {
		return err
	}
	first := median(restarts, func(d time.Duration) time.Duration { return d })
	t := &table{}
	t.add("loading through /batch\t%.0f ms\t", milliseconds(loading))
	t.add("first rank after kill -9\t%.0f ms\t%.3f of the loading", milliseconds(first), float64(first)/float64(loading))
	t.add("a ZREVRANK round trip\t%.2f µs\t", microseconds(roundTrip))
	t.add("a rank through the library\t%.2f µs\t%.1f times as fast", microseconds(inProcess), float64(roundTrip)/float64(inProcess))
	b.report("The embedded store", t)
	return nil
}

// libraryRanks times one caller's ranks in a stopped server's folder, and in a plain sorted set.
func (b *bench) libraryRanks(ctx context.Context, s *system) (inProcess, roundTrip time.Duration, err error) {
	baseline, err := b.startBaseline(ctx)
	if err != nil {
		return 0, 0, err
	}
	client := redis.NewClient(&redis.Options{Addr: baseline.redis.addr})
	defer client.Close()
	db, err := laurel.Open(ctx, s.store, &laurel.Options{AllowLoss: true})
	if err != nil {
		return 0, 0, err
	}
	defer db.Close()

	calls := [2]func(member string) error{
		func(member string) error {
			_, err := db.Board(s.board.id).Entry(ctx, member, laurel.View{})
			return err
		},
		func(member string) error { return client.ZRevRank(ctx, s.board.id, member).Err() },
	}
	rounds := make([][2]time.Duration, b.rounds+1) // the first loads the ranking
	for round := range rounds {
		for i, call := range calls {
			began, count := time.Now(), 0
			for ; time.Since(began) < b.duration/2; count++ {
				if err := call(string(appendID(make([]byte, 0, 8), rand.IntN(b.members)))); err != nil {
					return 0, 0, err
				}
			}
			rounds[round][i] = time.Since(began) / time.Duration(max(1, count))
		}
	}
	return median(rounds[1:], func(r [2]time.Duration) time.Duration { return r[0] }),
		median(rounds[1:], func(r [2]time.Duration) time.Duration { return r[1] }), nil
}
