package layout

import "github.com/laurelrank/laurel/internal/store"

// GlobalBans is in the [Catalog], and has the plan.Terms of each member who is banned from every board. Each board
// has a copy of the ban in the member's status, since a write can only guard rows of its own partition.
var GlobalBans = store.Table{Name: "bans"}
