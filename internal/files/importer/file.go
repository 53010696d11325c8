package importer

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/sheet"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// FromFile imports a file's rows. The report holds what was found even if there is an error.
func (im *Import) FromFile(ctx context.Context, file *tabular.File, layout sheet.Layout) (ImportReport, error) {
	im.isOfMatches = layout.IsOfMatches()
	return im.reported(ctx, func() error {
		if im.Fill {
			return errors.New("--fill is for a key in Redis; a file's rows count in the whole board and in each of its periods as it is")
		}
		if im.isOfMatches {
			return im.fromMatches(ctx, file, layout)
		}
		table, err := im.openSheet(file, layout, im.board.Board)
		if err != nil {
			return err
		}
		rows, err := table.Survey(ctx, im.onBoard(ctx), func(rows int) { im.Progress("Reading", rows, -1) })
		if err != nil {
			return err
		}
		im.board.Board = table.Board
		memory, err := im.recall(ctx, table)
		if err != nil {
			return err
		}
		return im.run(ctx, &fileSource{im, table, memory}, rows)
	})
}

// Memory is about the most that importing a file holds at once, in bytes, besides the batch that it is writing.
func Memory(file *tabular.File, layout sheet.Layout, dryRun bool) int {
	content, held := file.Sizes()
	sorting := 8 << 20
	if dryRun {
		sorting = 32 << 20 // and ranking a heat
	}
	if layout.IsOfMatches() {
		held += min(50*content, maxMatchRows<<10) // a row of 20 bytes is about a kilobyte as a match
	}
	return held + min(8*content, sorting)
}

func (im *Import) openSheet(file *tabular.File, layout sheet.Layout, board sheet.Board) (*sheet.Sheet, error) {
	table, err := sheet.Open(file, sheet.Options{
		Layout: layout, Board: board, Also: im.Segments, Round: im.Round, MergeSimilar: im.MergeSimilar,
	})
	if choice, ok := errors.AsType[*tabular.ChoiceError](err); ok {
		im.report.show(choice.Outline)
	}
	if err != nil {
		return nil, err
	}
	im.report.show(table.Outline())
	im.report.Chosen = table.Chosen
	return table, nil
}

func (im *Import) warnOfHeader(table *sheet.Sheet) {
	line, guessed := table.GuessedHeader()
	if !guessed {
		return
	}
	warning := ImportWarning{Code: "header_guessed", Detail: "the file is taken to have no header, so its first row is imported too"}
	if line > 0 {
		warning.Detail, warning.Count, warning.Lines = fmt.Sprintf("line %d is taken for the header, and is not imported", line), 1, []int{line}
	}
	im.warn(warning)
}

type fileSource struct {
	im     *Import
	table  *sheet.Sheet
	memory *memory
}

func (f *fileSource) records() iter.Seq[record] {
	return func(yield func(record) bool) {
		index := 0
		for row := range f.table.Rows() {
			row.Submission.Period = f.im.Period
			if !yield(record{Row: row, index: index}) {
				return
			}
			index++
		}
	}
}

func (f *fileSource) err() error { return f.table.Err() }

func (f *fileSource) blame(r record, refusal error) error { return f.table.Blame(r.Row, refusal) }

func (f *fileSource) review(r record) {
	f.memory.add(r)
	if r.isGood() {
		f.table.Review(r.Row)
	}
}

func (f *fileSource) conclude(ctx context.Context) error {
	f.im.warnOfHeader(f.table)
	if err := f.memory.settle(ctx); err != nil {
		return err
	}
	for _, doubt := range f.table.Doubts() {
		isOfRepeats := doubt.Code == "repeated_members"
		switch {
		case f.memory.hasAll(), isOfRepeats && f.im.Operator != "": // nothing is left to ask
		case isOfRepeats && !f.im.board.Missing: // its operator is the answer, unless they are two people
			f.im.warn(ImportWarning{doubt.Code, doubt.Detail + "; " + counted(f.im.board.Operator), doubt.Count, doubt.Lines})
		default:
			f.im.raise(doubt)
		}
	}
	return nil
}

func (f *fileSource) runOf(r *record) *laurel.ImportInfo { return f.memory.runOf(r) }

func (f *fileSource) finish(firstGap int) []laurel.ImportInfo { return f.memory.finish(firstGap) }
