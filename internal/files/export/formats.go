package export

import (
	"bufio"
	"encoding/csv"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// An encoder holds back the start of its file, so that a failure before the first rows leaves nothing written.
type encoder interface {
	write(*exportRow) error
	finish() error
	release()
}

func (ex Export) newEncoder(w io.Writer, rules laurel.Rules) (encoder, error) {
	if ex.Format == Workbook {
		return newWorkbookEncoder(w, ex.columns(rules), rules)
	}
	out := buffered{bufio.NewWriterSize(w, 64<<10)}
	if ex.Format == JSONLines {
		return &jsonEncoder{out, jsontext.NewEncoder(out), tiebreaksInOrder(rules.Tiebreaks)}, nil
	}
	if ex.BOM {
		_, _ = out.WriteRune('\ufeff') // finish reports a failure
	}
	e := &csvEncoder{buffered: out, csv: csv.NewWriter(out.Writer), columns: ex.columns(rules)} // shares the buffer
	for _, column := range e.columns {
		e.cells = append(e.cells, column.name)
	}
	return e, e.csv.Write(e.cells)
}

type buffered struct{ *bufio.Writer }

func (b buffered) finish() error { return b.Flush() }
func (buffered) release()        {}

type csvEncoder struct {
	buffered
	csv     *csv.Writer
	columns []exportColumn
	cells   []string
}

func (e *csvEncoder) write(row *exportRow) error {
	for i, column := range e.columns {
		if e.cells[i] = column.value(row); column.kind == textColumn {
			e.cells[i] = tabular.Defuse(e.cells[i])
		}
	}
	return e.csv.Write(e.cells)
}

type jsonEncoder struct {
	buffered
	json    *jsontext.Encoder
	options json.Options
}

func (e *jsonEncoder) write(row *exportRow) error { return json.MarshalEncode(e.json, row, e.options) }

// tiebreaksInOrder lists tiebreaks in the board's order, which is how a board made by an import learns it.
func tiebreaksInOrder(tiebreaks []laurel.Tiebreak) json.Options {
	return json.WithMarshalers(json.MarshalToFunc(func(out *jsontext.Encoder, values map[string]laurel.Number) error {
		if err := out.WriteToken(jsontext.BeginObject); err != nil {
			return err
		}
		for _, tiebreak := range tiebreaks {
			if err := out.WriteToken(jsontext.String(tiebreak.Name)); err != nil {
				return err
			}
			if err := json.MarshalEncode(out, values[tiebreak.Name]); err != nil {
				return err
			}
		}
		return out.WriteToken(jsontext.EndObject)
	}))
}
