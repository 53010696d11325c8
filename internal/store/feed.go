package store

import (
	"context"
	"errors"
	"time"
)

// Feed is a store that tells what changes in a partition, so that another process can keep a copy of it.
//
// A partition has a log of its changes for as long as someone watches it. Every write of every process is then in the
// log, from the very instant at which a read could see it.
type Feed interface {
	Store

	// Watch starts a partition's log unless it has one, keeps it for a further [WatchLease], and returns its newest
	// revision. It deletes the updates up to and including the one numbered trim.
	// It fails with [ErrNoLog] where there can be none.
	Watch(ctx context.Context, p Partition, trim int64) (Revision, error)

	// Updates returns all that follow a revision, in order, or [ErrNoLog].
	Updates(ctx context.Context, p Partition, since Revision) ([]Update, error)

	// WriteAfter is Write, and also returns the updates that follow a revision. The last is the batch's own, even if
	// it wrote nothing, and has the given stamp. With [ErrNoLog], nothing was applied.
	WriteAfter(ctx context.Context, p Partition, batch Batch, since Revision, stamp uint64) (Outcome, []Update, error)

	// AwaitsReplicas reports whether a write to a partition is now held back until it is replicated. A copy may be
	// ahead of that, so a [Deciding] read from it has to wait as well.
	AwaitsReplicas(p Partition) bool

	// ScanAt is Scan, and also returns the revision at which it found the rows, or [ErrNoLog].
	ScanAt(ctx context.Context, p Partition, t Table, cursor string) (rows []Row, next string, at Revision, err error)
}

// WatchLease is how long a log outlives the last call of [Feed.Watch].
const WatchLease = 10 * time.Second

// ErrNoLog means that a partition has no log, or none that leads on from a revision.
var ErrNoLog = errors.New("the partition has no log of its changes to follow")

// Revision names one state of a partition. Numbers count up, but a failover can lose some and use them again, so
// each also has a random stamp.
type Revision struct {
	Number int64
	Stamp  uint64
}

// Update is what one batch did to a partition.
type Update struct {
	From, To Revision
	Edits    []Edit // each a Set
	Drops    []Table
}
