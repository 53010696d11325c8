package layout

import "github.com/laurelrank/laurel/internal/store"

// Names is the index of names, in each [People] partition: Pair(term, member), for each term that package names makes
// of the name. A member's rows are beside their profile, and are written with it.
var Names = store.Table{Name: "names"}
