package laurel

import (
	"context"
	"crypto/rand"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/jobs"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// Erase removes the member from everywhere: entries, profile, likes given and got, actor records, their friends,
// others' lists, undelivered announcements and the embedded store's files. Only bans stay.
//
// It is complete when it returns nil; if it is cut short, it is finished in the background.
func (m Member) Erase(ctx context.Context) error {
	if err := m.checkWrite(); err != nil {
		return err
	}
	err := m.db.jobs.Do(ctx, jobArgs{Member: m.id}.job(eraseJob), func(ctx context.Context) error { return m.db.erase(ctx, m.id) })
	if err == nil {
		err = m.db.jobs.Do(ctx, scrubbing(m.id), m.db.scrub)
	}
	return classified(err)
}

// scrubbing is a job of its own because the erasure's job names the member, and must be gone first.
func scrubbing(member string) jobs.Job {
	return jobs.Job{Kind: scrubJob, Name: jobArgs{Member: member}.name()}
}

func (db *DB) scrub(ctx context.Context) error {
	if scrubber, ok := db.engine.(store.Scrubber); ok {
		return scrubber.Scrub(ctx)
	}
	return nil
}

func (db *DB) erase(ctx context.Context, member string) error {
	// A board that is half deleted may still hold the member, and an unfinished sweep names them.
	if err := db.jobs.Hasten(ctx, func(job jobs.Job) bool {
		args, _ := argsOf(job) // the runner reports a damaged job
		return job.Kind == dropJob || job.Kind != eraseJob && args.Member == member
	}); err != nil {
		return err
	}
	for b, err := range db.allBoards(ctx) {
		if err != nil {
			return err
		}
		if _, err := db.remove(ctx, jobArgs{b.ref(), member, eraseJob}, "", ""); err != nil {
			return err
		}
		if err := unlessGone(db.boardAt(b.ref()).do(ctx, func(b *board) error { return b.eraseTraces(ctx, member) })); err != nil {
			return err
		}
	}
	if err := db.Member(member).eraseSelf(ctx); err != nil {
		return err
	}
	// Standings that were read before this point, and may name the member, can no longer enter the outbox.
	if _, err := store.Apply(ctx, db.store, layout.Catalog, store.Put(layout.Meta, layout.ErasuresKey, rand.Text())); err != nil {
		return err
	}
	if err := db.redactOutbox(ctx, member); err != nil {
		return err
	}
	_, err := store.Apply(ctx, db.store, layout.Catalog, jobs.Schedule(scrubbing(member), db.now().Add(jobs.Lease)))
	return err
}

// eraseTraces deletes what a board holds of a member besides entries and the likes that they got.
func (b *board) eraseTraces(ctx context.Context, member string) error {
	for shard := range b.lanes {
		for tables, err := range store.TablePages(ctx, b.db.store, b.partition(shard), layout.AllPeriods) {
			for _, table := range tables {
				if err == nil {
					err = b.eraseLinks(ctx, b.partition(shard), table, member)
				}
			}
			if err != nil {
				return err
			}
		}
	}
	_, err := store.Apply(ctx, b.db.store, b.laneOf(member).Partition, store.Delete(layout.Rates, layout.MemberDigest(member)))
	return err
}

func (b *board) eraseLinks(ctx context.Context, p store.Partition, table store.Table, member string) error {
	period, _ := layout.ParsePeriod(table.Name)
	actors := period.Actors()
	switch table {
	case period.Likes().Backward:
		return b.db.drain(ctx, p, period.Likes().Inverse(), member, together(func(liked string) error {
			_, err := b.like(ctx, likedEntry{period, liked}, member, false)
			return err
		}))
	case actors.Backward:
		actors = actors.Inverse()
	case actors.Forward:
	default:
		return nil
	}
	return b.db.drain(ctx, p, actors, member, func(others []string) error {
		var edits []store.Edit
		for _, other := range others {
			edits = append(edits, store.Delete(actors.Forward, layout.Pair(member, other)), store.Delete(actors.Backward, layout.Pair(other, member)))
		}
		_, err := store.Apply(ctx, b.db.store, p, edits...)
		return err
	})
}

// eraseSelf deletes the member's profile and friends, and takes them out of others' lists.
func (m Member) eraseSelf(ctx context.Context) error {
	if _, err := m.SetFriends(ctx, nil); err != nil {
		return err
	}
	for _, shard := range m.db.people {
		err := m.db.drain(ctx, shard.Partition, layout.Friends.Inverse(), m.id, together(func(owner string) error {
			return m.db.Member(owner).RemoveFriend(ctx, m.id)
		}))
		if err != nil {
			return err
		}
	}
	_, err := store.Apply(ctx, m.db.store, m.lane().Partition, store.Delete(layout.Profiles, m.id))
	return err
}

// together makes a write for each id at once, so that they share a trip to the store.
func together(write func(id string) error) func(ids []string) error {
	return func(ids []string) error {
		var writes errgroup.Group
		for _, id := range ids {
			writes.Go(func() error { return write(id) })
		}
		return writes.Wait()
	}
}
