package tabular

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// maxKeysSearched bounds the work on a file whose objects are not rows at all.
const maxKeysSearched = 1000

// jsonTable reads each object's keys as its columns. A required one must be in some object near the top.
func (f *File) jsonTable(columns []Column, objects iter.Seq2[object, error]) (*Table, error) {
	keys, first, err := leadingKeys(objects, columns)
	if err != nil {
		return nil, err
	}
	found := newHeader(first.Line, keys, columns)
	found.above, found.clash = 0, nil // a clash is the fault of the row that has it
	table := &Table{Positions: found.positions}
	if first.Line > 0 {
		if table, err = found.table(found.outline(aligned(objects, keys))); err != nil {
			return nil, err
		}
	}
	table.JSON, table.rows = true, pickFields(objects, columns)
	return table, nil
}

// leadingKeys returns the keys of the first objects, in the order seen, and the place of the very first.
func leadingKeys(objects iter.Seq2[object, error], columns []Column) (keys []string, first Place, err error) {
	var fault error
	seen := 0
	for object, err := range objects {
		if err != nil {
			return nil, first, err
		}
		if seen++; seen == 1 {
			first, fault = object.Place, object.Fault
		}
		for _, key := range object.keys {
			if len(keys) < maxKeysSearched && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
		if seen == headerSearchRows || seen >= sampleRows && newHeader(0, keys, columns).complete() {
			break
		}
	}
	if keys == nil && fault != nil {
		return nil, first, fmt.Errorf("%s: %w", first, fault)
	}
	return keys, first, nil
}

// aligned gives each object one cell for each of the keys.
func aligned(objects iter.Seq2[object, error], keys []string) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for object, err := range objects {
			row := Row{Place: object.Place, Fault: object.Fault, Cells: make([]Cell, len(keys))}
			for i, key := range object.keys {
				if position := slices.Index(keys, key); position >= 0 {
					row.Cells[position] = object.Cells[i]
				}
			}
			if !yield(row, err) {
				return
			}
		}
	}
}

func pickFields(objects iter.Seq2[object, error], columns []Column) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		var h header
		wanted := make([]Cell, len(columns))
		for object, err := range objects {
			row := object.Row
			if err == nil && row.Fault == nil {
				if h.positions == nil || !slices.Equal(h.names, object.keys) {
					h = newHeader(row.Line, slices.Clone(object.keys), columns)
				}
				if row.Whole, row.Cells = row.Cells, h.pick(wanted, row.Cells); h.clash != nil {
					row.Cells, row.Fault = nil, errors.Unwrap(h.clash)
				}
			}
			if !yield(row, err) {
				return
			}
		}
	}
}

// object is a row of JSON, with a key for each of its cells.
type object struct {
	Row
	keys []string
}

func (f *File) objectLines() iter.Seq2[object, error] {
	return func(yield func(object, error) bool) {
		lines := f.lines()
		for line, ok := lines.next(); ok; line, ok = lines.next() {
			if line = trim(line); line == "" {
				continue
			}
			next := object{Row: Row{Place: Place{Line: lines.number}}}
			next.keys, next.Cells, next.Fault = Fields(line)
			if !yield(next, nil) {
				return
			}
		}
		if lines.err != nil {
			yield(object{}, lines.err)
		}
	}
}

// Fields returns the keys and values of a JSON object, in the order written. A null is a blank cell.
func Fields(text string) (keys []string, cells []Cell, err error) {
	decoder := jsontext.NewDecoder(strings.NewReader(text))
	if keys, cells, err = readFields(decoder); err != nil || decoder.InputOffset() < int64(len(text)) {
		return nil, nil, fmt.Errorf("%s is not one whole JSON object with distinct keys", Quote(text))
	}
	return keys, cells, nil
}

func readFields(decoder *jsontext.Decoder) (keys []string, cells []Cell, err error) {
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != '{' {
		return nil, nil, errors.New("not an object")
	}
	for decoder.PeekKind() == '"' {
		key, err := decoder.ReadToken()
		if err != nil {
			return nil, nil, err
		}
		keys = append(keys, key.String())
		cell, err := readCell(decoder)
		if err != nil {
			return nil, nil, err
		}
		cells = append(cells, cell)
	}
	_, err = decoder.ReadToken()
	return keys, cells, err
}

func readCell(decoder *jsontext.Decoder) (Cell, error) {
	if kind := decoder.PeekKind(); kind == '{' || kind == '[' {
		value, err := decoder.ReadValue()
		return Cell{Text: string(value), Kind: JSON}, err
	}
	token, err := decoder.ReadToken()
	switch {
	case err != nil, token.Kind() == 'n':
		return Cell{}, err
	case token.Kind() == '0':
		return Cell{Text: token.String(), Kind: Number}, nil
	}
	return Cell{Text: token.String()}, nil
}
