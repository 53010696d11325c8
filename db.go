package laurel

import (
	"context"
	"log/slog"
	"time"

	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/upkeep/migrate"
)

// Options configure [Open]. The zero Options are ready to use.
type Options struct {
	// Prefix begins every Redis key, so that several installations can share a server. The default is "laurel".
	Prefix string

	// SyncEverySecond has the embedded store flush to disk once a second instead of before each reply. A power
	// failure can then lose the last second of acknowledged writes; a crash of the process loses nothing.
	SyncEverySecond bool

	// MinReplicas is how many replicas of its Redis master must have a write before it is acknowledged. If too few
	// confirm it in time, the call fails with [ErrUnavailable], and the write may have been applied.
	// By default a write waits for one replica whenever its master has one connected. [NeverWait] waits for none.
	MinReplicas int

	// AllowLoss accepts a Redis that [Open] otherwise refuses: one with an allkeys-* eviction policy, a master that has
	// no append-only file, no replica and no Record, or one that has a replica and does not allow WAIT.
	AllowLoss bool

	// StoreTimeout is how long a call waits for Redis before it fails with [ErrUnavailable]. The default is 2.5 s.
	StoreTimeout time.Duration

	// MirrorBudget is the most bytes of memory in which to keep copies of the rankings in Redis that are read often.
	// Reads from a copy are as fresh as any, and cost Redis a tenth as much. An entry takes about 80 bytes.
	// The default, 0, keeps none; nor does a folder.
	MirrorBudget int64

	// Record is the URL of a PostgreSQL database that keeps a copy of everything, about a second behind.
	// A store that has had one goes on marking its changes for it, until it is opened with Record set to "none".
	Record string

	// ReadOnly refuses every write with [ErrReadOnly], and runs no background work.
	ReadOnly bool

	// BlockedNames are words that no name which a player chooses may hold as a whole word, whatever its case, its
	// accents and the separators between its letters.
	BlockedNames []string

	// OnPeriodClosed is called for each closed period that has entries, also one that closed while nothing ran.
	// It is called again, with backoff, until it returns nil, and may be called more than once even then.
	OnPeriodClosed func(context.Context, PeriodClosed) error

	// OnFinalsReady is called for each period whose finals have been made, and retried as OnPeriodClosed is.
	OnFinalsReady func(context.Context, FinalsReady) error

	// Now is the clock. The default is [time.Now].
	Now func() time.Time

	// Logger receives warnings about the store and the failures of background work. The default is [slog.Default].
	Logger *slog.Logger
}

// NeverWait is the [Options.MinReplicas] that acknowledges a write before any replica has it, so a failover can lose it.
const NeverWait = engine.NeverWait

// DB is an open store of boards and members.
type DB struct{ engine *engine.Engine }

// Open opens the store at a location: a folder, which is made if need be and which only one process may use, or a
// redis:// or rediss:// URL of one server, a Cluster or Sentinels. The options may be nil.
//
// A folder of an older release is migrated, unless it is opened only to read. Then it is refused with
// [ErrUpgradeNeeded], as an older Redis store always is: see [Upgrade].
//
// A Redis that would lose data is refused too, unless it is opened only to read: see [Options.AllowLoss].
//
// Until [DB.Close], a goroutine closes periods, deletes old ones and finishes work that a crash cut short.
func Open(ctx context.Context, location string, opts *Options) (*DB, error) {
	if opts == nil {
		opts = &Options{}
	}
	opened, err := engine.Open(ctx, location, engine.Options(*opts), migrate.Prepare)
	if err != nil {
		return nil, err
	}
	return &DB{opened}, nil
}

// Close stops the background work and closes the store. Calls that are still running may fail.
func (db *DB) Close() error {
	return db.engine.Close()
}

// Ping fails while the store answers no reads. It passes if only writes are refused.
func (db *DB) Ping(ctx context.Context) error {
	return db.engine.Ping(ctx)
}

// Activity returns counters for monitoring. With an error, those of this process are still filled in.
func (db *DB) Activity(ctx context.Context) (Activity, error) {
	return db.engine.Activity(ctx)
}

// Boards lists the boards in order of id.
func (db *DB) Boards(ctx context.Context, paging Paging) (List[BoardInfo], error) {
	return db.engine.Views.Boards(ctx, "", paging)
}

// BoardsWithPrefix lists, in order of id, the boards whose ids begin with a prefix.
func (db *DB) BoardsWithPrefix(ctx context.Context, prefix string, paging Paging) (List[BoardInfo], error) {
	return db.engine.Views.Boards(ctx, prefix, paging)
}

// SubmitMany applies up to 1,000 submissions, each to its own board, and returns a receipt for each.
//
// If one is invalid, out of its board's bounds or for a missing board, the error's Field has its index, and nothing is
// applied. Otherwise they are applied in order, each may be refused alone, and a rank may reflect later ones. After
// [ErrUnavailable] some may have been applied, so send them all again with the same IDs.
func (db *DB) SubmitMany(ctx context.Context, scores []BoardSubmission) ([]BoardReceipt, error) {
	return db.engine.SubmitMany(ctx, scores)
}

// SearchMembers lists the profiles in whose name a word begins with some text, whatever the case and accents. A page
// has 20 by default.
func (db *DB) SearchMembers(ctx context.Context, name string, paging Paging) (List[MemberProfile], error) {
	return db.engine.People.Search(ctx, name, paging)
}
