package main

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// rebuild holds the time that a rebuild takes against that of loading the same members.
func (b *bench) rebuild(ctx context.Context) error {
	times := &table{}
	times.add("rebuild with\tstore\tloading, s\trebuilding, s\tratio")
	for store := range strings.SplitSeq(b.stores, ",") {
		if err := b.rebuildOn(ctx, store, times); err != nil {
			return err
		}
		b.stopAll()
	}
	b.report(fmt.Sprintf("Rebuilding a board of %d members", b.members), times)
	return nil
}

func (b *bench) rebuildOn(ctx context.Context, store string, times *table) error {
	s, err := b.startLaurel(ctx, store)
	if err != nil {
		return err
	}
	s.board = newBoard("main", b.members)
	loading, err := b.fill(ctx, s, s.board, `{"order":"asc"}`)
	if err != nil {
		return err
	}
	for _, change := range []struct{ name, rules string }{
		{"another order", `{"order":"desc"}`},
		{"another type and 4 shards", `{"type":"decimal","shards":4}`},
	} {
		began := time.Now()
		if _, err := s.call("PATCH", s.board.path+"?rebuild=true", change.rules); err != nil {
			return err
		}
		took := time.Since(began)
		if err := s.audit(); err != nil {
			return err
		}
		times.add("%s\t%s\t%.1f\t%.1f\t%.2f", change.name, store, loading.Seconds(), took.Seconds(), took.Seconds()/loading.Seconds())
	}
	return nil
}
