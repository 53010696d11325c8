package engine

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// SubmitImport applies rows of an import, each at most once.
func (e *Engine) SubmitImport(ctx context.Context, board string, sent laureltype.ImportBatch) (none laureltype.ImportReceipt, _ error) {
	if sent.Digest == "" {
		sent.Mode = cmp.Or(sent.Mode, laureltype.ImportByID)
	}
	sent.Mode, sent.State = cmp.Or(sent.Mode, laureltype.ImportByRow), cmp.Or(sent.State, laureltype.ImportBegun)
	if err := checkImport(sent.ImportInfo); err != nil {
		return none, err
	}
	isOver, err := e.beginImport(ctx, board, sent)
	if err != nil {
		return none, err
	}
	receipt := laureltype.ImportReceipt{BatchReceipt: laureltype.BatchReceipt{Rejected: []laureltype.Rejection{}}, Repeated: []int{}}
	if isOver {
		for i := range sent.Scores {
			receipt.Duplicates, receipt.Repeated = i+1, append(receipt.Repeated, i)
		}
		return receipt, nil
	}

	if err := e.auditImport(ctx, board, sent); err != nil {
		return none, err
	}
	count := func(index int, op *submitOp, refusal error) {
		countInBatch(&receipt.BatchReceipt, index, op, refusal)
		if refusal == nil && op.Duplicate {
			receipt.Repeated = append(receipt.Repeated, index)
		}
	}
	if err := e.runBatch(ctx, board, &batch{scores: sent.Scores, imported: &sent, onEnd: count}); err != nil {
		return none, err
	}
	slices.Sort(receipt.Repeated)
	sortRejections(receipt.Rejected)
	if sent.State == laureltype.ImportBegun || sent.DryRun {
		return receipt, nil
	}
	e.Audit.EndRuns(ctx, audit.Import, board)
	if sent.Digest == "" {
		return receipt, nil
	}

	ended := sent.ImportInfo
	if len(receipt.Rejected) > 0 {
		ended.State = laureltype.ImportPartial
	}
	return receipt, e.write(ctx, e.Catalog.Handle(board), func(b *catalog.Board) error { return e.noteImport(ctx, b, ended) })
}

// beginImport reports whether a file is complete already. If not, it notes the file before any of its rows, so that a
// longer version of it can find their marks.
func (e *Engine) beginImport(ctx context.Context, board string, sent laureltype.ImportBatch) (isOver bool, _ error) {
	if sent.Digest == "" {
		return false, nil
	}
	sent.State = laureltype.ImportBegun
	err := e.write(ctx, e.Catalog.Handle(board), func(b *catalog.Board) error {
		stored, err := b.Read(ctx, 0, []store.Query{{Op: store.Get, Table: layout.Imports, Key: sent.Digest}})
		if err != nil {
			return err
		}
		isOver = plan.IsImportOver(stored[0].Row.Content, sent.Again)
		if isOver || sent.DryRun || stored[0].Row.Content == plan.EncodeImport(sent.ImportInfo) {
			return nil
		}
		return e.noteImport(ctx, b, sent.ImportInfo)
	})
	return isOver, err
}

// auditImport gives an import one item, however many batches it has. After a clear, the same file is another import.
func (e *Engine) auditImport(ctx context.Context, board string, sent laureltype.ImportBatch) error {
	onlySetsState := len(sent.Scores) == 0 && (sent.Digest != "" || sent.State != laureltype.ImportBegun)
	if sent.DryRun || onlySetsState {
		return nil
	}
	return e.write(ctx, e.Catalog.Handle(board), func(b *catalog.Board) error {
		deed := audit.Deed{Action: audit.Import, Board: board, Detail: audit.OfImport(sent.ImportInfo)}
		return e.Audit.NoteRun(ctx, deed, b.Definition.Generation+b.Definition.Fence()+sent.Again)
	})
}

func checkImport(info laureltype.ImportInfo) error {
	checkName := func(field, name string) error {
		if name != "" && input.BoardID(name) != nil {
			return fault.Invalid(field, `%s is %s; use up to 64 letters, digits and "_.:-", with a letter or digit first`, field, fault.Quote(name))
		}
		return nil
	}
	if info.Digest == "" && info.Mode == laureltype.ImportByRow {
		return fault.Invalid("digest", "digest is missing; it names the file that the rows are from")
	}
	return cmp.Or(
		input.Choice("mode", info.Mode, laureltype.ImportByRow, laureltype.ImportByID, laureltype.ImportTotals, laureltype.ImportSegments),
		input.Choice("state", info.State, laureltype.ImportBegun, laureltype.ImportPartial, laureltype.ImportComplete),
		checkName("digest", info.Digest), checkName("again", info.Again),
		input.Range("rows", info.Rows, 0, math.MaxInt32), input.Text("period", info.Period, input.MaxRetryIDBytes),
	)
}

// importOp is a submission that is a row of an import.
type importOp struct {
	*submitOp
	batch *laureltype.ImportBatch
}

// importedIf makes a valid submission a row of an import, if there is one.
func importedIf(op *submitOp, batch *laureltype.ImportBatch) lane.Op {
	if batch == nil {
		return op
	}
	if batch.Mode == laureltype.ImportSegments && len(op.Segments) > 1 {
		op.Segments = op.Segments[1:] // the first is the whole board
	}
	return importOp{op, batch}
}

// Apply implements [lane.Op].
func (op importOp) Apply(tx *lane.Tx) error {
	op.writer = plan.Writer{Planner: op.board.Planner, Rows: tx, Now: op.writer.Now}
	return op.writer.SubmitImported(&op.Submit, op.batch)
}

// noteImport stores a file's state. The first shard, which lists the files, comes last, so a file is not listed as
// complete until every shard knows.
func (e *Engine) noteImport(ctx context.Context, b *catalog.Board, info laureltype.ImportInfo) error {
	if err := b.RaiseFences(ctx); err != nil {
		return err
	}
	shard, drops := 0, []store.Table(nil)
	if info.State == laureltype.ImportComplete {
		shard, drops = b.Shards()-1, []store.Table{layout.ImportMarks(info.Digest)}
	}
	next := plan.EncodeImport(info)
	for ; shard >= 0; shard-- {
		row, err := store.GetRow(ctx, e.Store, b.Partition(shard), layout.Imports, info.Digest)
		if err != nil {
			return err
		}
		if row.Content == next || plan.IsImportOver(row.Content, info.Again) {
			continue
		}
		write := store.Batch{Guards: []store.Edit{store.Expect(layout.Imports, row)}, Drops: drops}
		write.Changes = []store.Change{{store.Set(layout.Imports, info.Digest, next)}}
		if err := e.writeFenced(ctx, b, shard, write); err != nil {
			return err
		}
	}
	return nil
}

// forgetImports deletes what a shard remembers of the imports into a period that is being cleared.
func (e *Engine) forgetImports(ctx context.Context, b *catalog.Board, shard int, scope catalog.Clearing) error {
	if scope.Period == "" || scope.Segment != "" { // a whole board's tables are all dropped, and a segment's rows count elsewhere too
		return nil
	}
	period := scope.Period.ID()
	tables := []store.Table{layout.Imports}
	for page, err := range store.TablePages(ctx, e.Store, b.Partition(shard), layout.AllImportMarks) {
		if err != nil {
			return err
		}
		tables = append(tables, page...)
	}
	for _, table := range tables {
		for rows, err := range store.RangePages(ctx, e.Store, b.Partition(shard), table, store.Span{Limit: sweepPage}) {
			if err != nil {
				return err
			}
			var deletions store.Change
			for _, row := range rows {
				if plan.IsImportCleared(table, row, period) {
					deletions = append(deletions, store.Delete(table, row.Key))
				}
			}
			if len(deletions) == 0 {
				continue
			}
			if err := e.writeFenced(ctx, b, shard, store.Batch{Changes: []store.Change{deletions}}); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeFenced has the call tried again if the board's rules, or a row that the batch guards, have changed.
func (e *Engine) writeFenced(ctx context.Context, b *catalog.Board, shard int, write store.Batch) error {
	fence := store.Row{Key: layout.FenceKey, Content: store.Listing(b.Definition.Fence())}
	write.Guards = append(write.Guards, store.Expect(layout.Control, fence))
	outcome, err := e.Store.Write(ctx, b.Partition(shard), write)
	if err == nil && outcome.Refused {
		return lane.ErrStale
	}
	return err
}
