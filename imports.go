package laurel

import (
	"context"

	"github.com/laurelrank/laurel/laureltype"
)

// What a board remembers of imports.
type (
	ImportMode    = laureltype.ImportMode
	ImportState   = laureltype.ImportState
	ImportInfo    = laureltype.ImportInfo
	ImportBatch   = laureltype.ImportBatch
	ImportReceipt = laureltype.ImportReceipt
)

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
