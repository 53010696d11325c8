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
func (f *File) jsonTable(columns []Column) (*Table, error) {
	var (
		keys       []string
		line, seen int
		fault      error
	)
	for object, err := range f.objects() {
		if err != nil {
			return nil, err
		}
		if seen++; seen == 1 {
			line, fault = object.Line, object.Fault
		}
		for _, key := range object.keys {
			if len(keys) < maxKeysSearched && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
		if seen == headerSearchRows || newHeader(line, keys, columns).complete() {
			break
		}
	}
	if keys == nil && fault != nil {
		return nil, fmt.Errorf("line %d: %w", line, fault)
	}
	if found := newHeader(line, keys, columns); !found.complete() {
		return nil, found.problem()
	}

	return &Table{rows: func(yield func(Row, error) bool) {
		var h header
		wanted := make([]Cell, len(columns))
		for object, err := range f.objects() {
			row := object.Row
			if err == nil && row.Fault == nil {
				if h.positions == nil || !slices.Equal(h.names, object.keys) {
					h = newHeader(row.Line, slices.Clone(object.keys), columns)
				}
				if row.Cells = h.pick(wanted, row.Cells); h.clash != nil {
					row.Cells, row.Fault = nil, errors.Unwrap(h.clash)
				}
			}
			if !yield(row, err) {
				return
			}
		}
	}}, nil
}

// object is a line of JSON, with a key for each of its cells.
type object struct {
	Row
	keys []string
}

func (f *File) objects() iter.Seq2[object, error] {
	return func(yield func(object, error) bool) {
		lines := f.lines()
		for line, ok := lines.next(); ok; line, ok = lines.next() {
			if line = trim(line); line == "" {
				continue
			}
			next := object{Row: Row{Line: lines.number}}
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
