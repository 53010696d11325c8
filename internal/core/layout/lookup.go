package layout

import "github.com/laurelrank/laurel/internal/store"

// IsLookup reports whether a table grows with the traffic and is never ranked, so that a store may leave it on disk.
func IsLookup(t store.Table) bool {
	if period, ok := ParsePeriod(t.Name); ok {
		actors := period.Actors()
		return t == actors.Forward || t == actors.Backward
	}
	return t == Retries || t == Log || t == Audit || t == AuditOfBoard || t == AuditOfMember
}
