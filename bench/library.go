package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel"
)

// library is a system's store, opened in this process. Only here can the clock be set, and the heap be weighed at will.
type library struct {
	*laurel.DB
	system *system
	ahead  atomic.Int64
}

func (l *library) now() time.Time { return time.Now().Add(time.Duration(l.ahead.Load())) }

// inLibrary stops a system's server for as long as some work takes, and opens its store with a clock that is ahead.
func (b *bench) inLibrary(ctx context.Context, s *system, ahead time.Duration, work func(*library) error) (err error) {
	s.server.kill()
	l := &library{system: s}
	l.ahead.Store(int64(ahead))
	if l.DB, err = laurel.Open(ctx, s.store, &laurel.Options{Now: l.now, AllowLoss: true}); err != nil {
		return err
	}
	if err := errors.Join(work(l), l.Close()); err != nil {
		return err
	}
	return b.serve(ctx, s)
}

// play sends a personal best for each of a range of members.
func (l *library) play(ctx context.Context, to *board, from, until int) error {
	var batches errgroup.Group
	batches.SetLimit(8)
	for first := from; first < until; first += batchSize {
		batches.Go(func() error {
			var scores []laurel.Submission
			for member := first; member < min(first+batchSize, until); member++ {
				scores = append(scores, laurel.Submission{Member: string(appendID(nil, member)), Score: laurel.Int(to.scores[member].Add(1))})
			}
			receipt, err := l.Board(to.id).SubmitBatch(ctx, scores)
			if err == nil && len(receipt.Rejected) > 0 {
				return errors.New(receipt.Rejected[0].Detail)
			}
			return err
		})
	}
	return batches.Wait()
}

const growthHeading = "\tstore\tin Redis\tlive heap\ton disk"

// weigh plays a range of members, and adds a row of the bytes by which the store grew for each.
func (l *library) weigh(ctx context.Context, t *table, name string, to *board, from, until int) error {
	return l.weighWork(ctx, t, name, until-from, func() error { return l.play(ctx, to, from, until) })
}

// weighWork adds a row of the bytes by which the store grew for each of the items that some work stores.
func (l *library) weighWork(ctx context.Context, t *table, name string, items int, work func() error) error {
	before, err := l.size(ctx)
	if err != nil {
		return err
	}
	if err := work(); err != nil {
		return err
	}
	after, err := l.size(ctx)
	each := 1 / float64(items)
	t.add("%s\t%s\t%.0f\t%.0f\t%.0f", name, l.system.name,
		each*(after.inRedis-before.inRedis), each*(after.liveHeap-before.liveHeap), each*(after.onDisk-before.onDisk))
	return err
}

type storeSize struct{ inRedis, liveHeap, onDisk float64 }

func (l *library) size(ctx context.Context) (storeSize, error) {
	size := storeSize{liveHeap: liveHeap()}
	if l.system.redis != nil {
		inRedis, err := l.system.redisBytes(ctx)
		size.inRedis = float64(inRedis)
		return size, err
	}
	err := fs.WalkDir(os.DirFS(l.system.store), ".", func(_ string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		info, err := file.Info()
		if err == nil {
			size.onDisk += float64(info.Size())
		}
		return err
	})
	return size, err
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
