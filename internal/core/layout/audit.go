package layout

import "github.com/laurelrank/laurel/internal/store"

// The named keys and the audit are in the [Catalog], so that most actions and their audit items are one atomic write.
var (
	Keys          = store.Table{Name: "keys"}            // name → terms and the hash of the secret, as JSON
	Audit         = store.Table{Name: "audit"}           // id, which begins with the time → item, as JSON
	AuditOfBoard  = store.Table{Name: "audit-of-board"}  // Pair(board, id) → nothing
	AuditOfMember = store.Table{Name: "audit-of-member"} // Pair(member, id) → nothing
)
