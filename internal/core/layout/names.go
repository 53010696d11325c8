package layout

import "github.com/laurelrank/laurel/internal/store"

// The index of names, in each [People] partition. A member's rows are beside their profile, and are written with it.
var (
	Names = store.Table{Name: "names"} // Pair(term, member), for each term that package names makes of the name

	// NamesBegun has a row under [BegunKey] once an upgrade has begun to fill the index in. Until then old servers
	// may write profiles, so nobody keeps an index.
	NamesBegun = store.Table{Name: Bookkeeping + "names"}
)

// BegunKey is the one row of [NamesBegun].
const BegunKey = "begun"

// NamesFormat is the first format that has the index of names.
const NamesFormat = 2
