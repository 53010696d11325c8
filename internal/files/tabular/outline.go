package tabular

import "iter"

// The size of a sample.
const (
	sampleRows    = 10
	sampleColumns = 100
)

// Outline is what a person needs to see of a file in order to choose its columns.
type Outline struct {
	Names  []string // of all the columns; "" for one without a name
	Sample []SampleRow

	Sheet  string   // of a workbook: the one that was read
	Sheets []string // and all that it has
}

// SampleRow is one of a file's first rows, with long cells shortened.
type SampleRow struct {
	Line  int      `json:"line"`
	Cells []string `json:"cells"`
}

// ChoiceError means that a file can be read, but that someone must choose its columns or its sheet.
type ChoiceError struct {
	Outline
	error
}

// outline samples the rows under a header. Any fault in them is left for the reading of the whole table to find.
func (h header) outline(rows iter.Seq2[Row, error]) Outline {
	outline := Outline{Names: h.names}
	for row, err := range rows {
		if err != nil || len(outline.Sample) == sampleRows {
			break
		}
		if row.Line <= h.above || row.Fault != nil {
			continue
		}
		sample := SampleRow{Line: row.Line}
		for _, cell := range row.Cells[:min(len(row.Cells), sampleColumns)] {
			text, cut := shorten(cell.Text)
			if cut {
				text += "…"
			}
			sample.Cells = append(sample.Cells, text)
		}
		outline.Sample = append(outline.Sample, sample)
	}
	return outline
}

// table returns the table under the header, without its rows, or a [ChoiceError].
func (h header) table(outline Outline) (*Table, error) {
	if err := h.problem(); err != nil {
		return nil, &ChoiceError{outline, err}
	}
	table := &Table{Outline: outline, Positions: h.positions, Guessed: h.guessed}
	if h.above == h.line {
		table.HeaderLine = h.line
	}
	return table, nil
}
