package laurel

import (
	"context"

	"github.com/laurelrank/laurel/laureltype"
)

// ImportMode says how a board keeps the rows of an import from counting twice.
type ImportMode = laureltype.ImportMode

// ImportState says how far the import of a file has come.
type ImportState = laureltype.ImportState

// ImportInfo is what a board remembers of a file.
type ImportInfo = laureltype.ImportInfo

// ImportBatch is some rows of an import.
type ImportBatch = laureltype.ImportBatch

// ImportReceipt tells what became of an [ImportBatch].
type ImportReceipt = laureltype.ImportReceipt

// The modes and the states of an import.
const (
	ImportByRow    = laureltype.ImportByRow
	ImportByID     = laureltype.ImportByID
	ImportTotals   = laureltype.ImportTotals
	ImportSegments = laureltype.ImportSegments

	ImportBegun    = laureltype.ImportBegun
	ImportPartial  = laureltype.ImportPartial
	ImportComplete = laureltype.ImportComplete
)

// SubmitImport is [Board.SubmitBatch] for the rows of an import, which count once however much later they are sent
// again. Their IDs are apart from those of other submissions. `laurel import` is built on it.
func (b Board) SubmitImport(ctx context.Context, batch ImportBatch) (ImportReceipt, error) {
	return b.engine.SubmitImport(ctx, b.id, batch)
}

// Imports lists the files that the board remembers, by digest.
func (b Board) Imports(ctx context.Context, paging Paging) (List[ImportInfo], error) {
	return b.engine.Views.Imports(ctx, b.id, paging)
}
