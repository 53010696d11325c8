package layout

import "github.com/laurelrank/laurel/internal/store"

// Zones is a table of the [Catalog]: [Pair](time zone, process) → that process's offsets. See package zones.
var Zones = store.Table{Name: "zones"}
