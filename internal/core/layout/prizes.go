package layout

import (
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// The tables of tournaments, counters and finals. Package plan has the form of their rows.
//
// A backup reads tables in order of name while writes go on, so the names matter. Entrants and Readings come after the
// rankings, so no restored score can be sent and counted again. A summary comes before the finals that it describes, so
// if it is restored as complete, they are.

// Readings maps a member to the last reading from each of their sources, on a board with the rule counter.
var Readings = store.Table{Name: "readings"}

// Entrants maps a member to their attempts. The row is hidden once they have left.
func (p Period) Entrants() store.Table { return store.Table{Name: string(p) + "tournament"} }

// Admissions has one row, which changes with each new entrant of a tournament that has a limit.
func (p Period) Admissions() store.Table {
	return store.Table{Name: string(p) + "tournament-admissions"}
}

// AdmissionsKey is the row of [Period.Admissions].
const AdmissionsKey = "count"

// FinalsSummary has one row, in the first shard. The period has finals only if that row says so.
func (p Period) FinalsSummary() store.Table { return store.Table{Name: string(p) + "finals"} }

// SummaryKey is the row of [Period.FinalsSummary].
const SummaryKey = "summary"

// Finals maps a member to their final entry and its claim, in order of place.
func (p Period) Finals() store.Table {
	return store.Table{Name: string(p) + "finals-entries", SortSize: sortkey.IntSize}
}

// holdsFinals reports whether the tables of a kind are a period's finals.
func (k *Kind) holdsFinals() bool { return k.Value == FinalValue || k.Value == SummaryValue }

// FinalsListenerKey is the row of [Meta] that is to finals what [ListenerKey] is to closed periods.
const FinalsListenerKey = "finals-listener"
