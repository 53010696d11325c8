package laureltype

// ImportMode says how a board keeps the rows of an import from counting twice.
type ImportMode string

// The modes of an import.
const (
	// ImportByRow takes each ID as a row's place in one file. The board keeps the IDs until the import is complete, and
	// from then on only the file's digest.
	ImportByRow ImportMode = "row"

	// ImportByID takes each ID as the member's own, such as an order's number. It counts once in any number of files.
	ImportByID ImportMode = "id"

	// ImportTotals is ImportByID for scores that are running totals. If an ID comes again with another score, that
	// is applied, and under OperatorSum only the difference.
	ImportTotals ImportMode = "total"

	// ImportSegments remembers nothing. A score that names segments counts in those alone, and not in the whole board.
	ImportSegments ImportMode = "segment"
)

// ImportState says how far the import of a file has come.
type ImportState string

// The states of an import.
const (
	ImportBegun    ImportState = "begun"
	ImportPartial  ImportState = "partial"  // it ran to its end, but left out rows that a later run may add
	ImportComplete ImportState = "complete" // no row of the file counts any more
)

// ImportInfo is what a board remembers of a file, until the board or the file's Period is cleared.
type ImportInfo struct {
	// Digest stands for the file's first Rows rows. Like Again, it is up to 64 letters, digits and "_.:-".
	Digest string `json:"digest"`
	Rows   int    `json:"rows"`

	Mode  ImportMode  `json:"mode"`  // default ImportByRow, or without a Digest ImportByID
	State ImportState `json:"state"` // default ImportBegun

	// Period is the id of the period that holds all of the file's rows, if they count in no other.
	Period string `json:"period,omitzero"`

	// Again names a run that counts the rows anew. Only what was imported under the same name is then a duplicate.
	Again string `json:"again,omitzero"`
}

// ImportBatch is up to 1,000 rows of an import, with the State that it has after them. Only ImportByRow needs a
// Digest. One with neither a Digest nor Scores only has the audit list an import, as one of matches does.
type ImportBatch struct {
	ImportInfo
	Scores []Submission // each with an ID, except under ImportSegments
	DryRun bool         // only find the duplicates
}

// ImportReceipt tells what became of an [ImportBatch].
type ImportReceipt struct {
	BatchReceipt
	Repeated []int `json:"repeated"` // the indexes of the duplicates, ascending
}
