package store

import (
	"context"
	"time"
)

// Remote is a store that other servers keep. They can fail over or restart without their last writes, and an operator
// can change their settings at any time.
type Remote interface {
	// Survey asks the servers how they stand. It is cheap enough to call every second. If some master does not answer,
	// it fails, but still returns the risks of the others.
	Survey(ctx context.Context) (Survey, error)
}

// Recoverer is a store that can tell how it came by the data of a partition.
type Recoverer interface {
	Recovery(ctx context.Context, p Partition) (Recovery, error)
}

// Survey is how the servers of a [Remote] store stand.
type Survey struct {
	// History changes with every failover and every restart of a master. It is empty if the servers do not say.
	History string

	Masters int
	Risks   []Risk
}

// Risk is a server's setting under which acknowledged writes are lost.
type Risk struct {
	Kind   RiskKind
	Detail string // for an operator: the server, the setting, and how to mend it
}

// RiskKind tells risks apart.
type RiskKind uint8

// The kinds of risk.
const (
	Evicts       RiskKind = iota + 1 // the server deletes data when it is short of memory
	HasEvicted                       // and it has done so
	KeepsNothing                     // it is a master with neither a log of its writes nor a replica
	CannotWait                       // it is a master with a replica, and does not let writes wait for that
)

// Recovery is how the master of a partition came by its data, which tells how much of it can be missing.
type Recovery struct {
	IsKnown   bool          // false if the servers do not say; the rest is then zero
	Promoted  bool          // some master was a replica earlier in its run
	LosesTail bool          // it logs every write to disk, and a power cut can take the last few
	Uptime    time.Duration // to the second
}
