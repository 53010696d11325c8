package laurel

import (
	"context"
	"log/slog"
	"time"
)

// Options configure [Open]. The zero Options are ready to use.
type Options struct {
	// Prefix begins every Redis key, so that several installations can share a server. The default is "laurel".
	Prefix string

	// SyncEverySecond has the embedded store flush to disk once a second instead of before each reply. A power
	// failure can then lose the last second of acknowledged writes; a crash of the process loses nothing.
	SyncEverySecond bool

	// Record is the URL of a PostgreSQL database that keeps a copy of everything, about a second behind.
	// A store that has had one goes on marking its changes for it, until it is opened with Record set to "none".
	Record string

	// ReadOnly refuses every write with [ErrReadOnly], and runs no background work.
	ReadOnly bool

	// OnPeriodClosed is called for each closed period that has entries, also one that closed while nothing ran.
	// It is called again, with backoff, until it returns nil, and may be called more than once even then.
	OnPeriodClosed func(context.Context, PeriodClosed) error

	// Now is the clock. The default is [time.Now].
	Now func() time.Time

	// Logger receives warnings about the store and the failures of background work. The default is [slog.Default].
	Logger *slog.Logger
}

// PeriodClosed announces a period's final standings.
type PeriodClosed struct {
	ID        string    // the same on every delivery
	Time      time.Time // when the standings were frozen
	Standings Page      // the top 100 of the whole board
}

// Activity is a snapshot of counters, for monitoring. Totals are this process's, since [Open].
type Activity struct {
	WriteRounds    uint64 // trips to the store that concurrent writes shared
	Writes         uint64 // writes that travelled in those rounds
	GuardConflicts uint64 // times that another process changed a row first, and a write went round again
	JobsDone       uint64
	JobsFailed     uint64 // attempts that will be retried

	JobsDue        int // background jobs waiting to run, in the whole store
	WebhookBacklog int // closed periods not yet delivered, in the whole store

	RecordLag     time.Duration // how far the SQL record is behind
	RecordStopped bool          // the store has lost data, so the record is no longer written
}
