package laureltype

import "time"

// PeriodClosed announces a period's final standings.
type PeriodClosed struct {
	ID        string      // the same on every delivery
	Time      time.Time   // when the standings were frozen
	Standings Page        // the top 100 of the whole board
	Tiers     []TierCount // of the whole board, if it has tiers
}

// Activity is a snapshot of counters, for monitoring. Totals are this process's, since it opened the store.
type Activity struct {
	WriteRounds    uint64 // trips to the store that concurrent writes shared
	Writes         uint64 // writes that travelled in those rounds
	GuardConflicts uint64 // times that another process changed a row first, and a write went round again
	JobsDone       uint64
	JobsFailed     uint64 // attempts that will be retried

	MirrorHits   uint64 // reads of a board's shard that this process answered from its copy of Redis's rankings
	MirrorMisses uint64 // and those that it left to Redis, if it keeps copies at all
	MirrorBytes  int64  // that the copies take now

	StoreAtRisk  bool   // Redis now has a setting that loses data, which Open would refuse
	StoreEmptied uint64 // times that Redis, or a master of the Cluster, has come back empty

	JobsDue        int // background jobs waiting to run, in the whole store
	WebhookBacklog int // closed periods and finals not yet announced, in the whole store

	RecordLag      time.Duration // how far the SQL record is behind
	RecordStopped  bool          // the store has lost data, so the record is no longer written
	RecordLostRows int           // rows that failovers took from the store, and that the record keeps
}

// Finding is something that a check of the store has to say.
type Finding struct {
	Damage   bool   // false for a warning
	Repaired bool   // the damage has been mended
	Detail   string // for people
}
