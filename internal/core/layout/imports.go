package layout

import (
	"github.com/cespare/xxhash/v2"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// Imports maps a file's digest to what a [Board] knows of its import; see package plan. The first
// shard has every file. The others have those that are complete, so that a row's write can guard against that.
var Imports = store.Table{Name: "imports"}

// AllImportMarks begins the name of every table of [ImportMarks].
const AllImportMarks = "imported/"

// ImportMarks has a row under an [ImportMarkKey] for each row of one file that has counted. With no digest, it is the
// table for rows that have ids of their own, in any file.
func ImportMarks(digest string) store.Table {
	if digest == "" {
		return store.Table{Name: AllImportMarks + "ids"}
	}
	return store.Table{Name: AllImportMarks + "file/" + digest}
}

// ImportMarkKey is the key of a member's imported row.
func ImportMarkKey(member, id string) string {
	return Pair(member, sortkey.IntString(int64(xxhash.Sum64String(id))))
}
