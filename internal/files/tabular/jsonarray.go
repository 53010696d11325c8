package tabular

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/go-json-experiment/json/jsontext"
)

// arrayItems streams the items of the JSON array that follows so many tokens.
func (f *File) arrayItems(after int) iter.Seq2[object, error] {
	return func(yield func(object, error) bool) {
		if err := f.unchanged(); err != nil {
			yield(object{}, err)
			return
		}
		decoder, in := f.jsonDecoder()
		place := Place{Line: 1}
		var err error
		for read := 0; read <= after && err == nil; read++ {
			in.N = maxLineBytes
			_, err = decoder.ReadToken()
		}
		for err == nil && decoder.PeekKind() != ']' {
			var item jsontext.Value
			if item, err = decoder.ReadValue(); err != nil {
				break
			}
			in.N = maxLineBytes
			place.Line = 1 + in.lines - newlines(decoder.UnreadBuffer()) - newlines(item)
			place.Item++
			next := object{Row: Row{Place: place}}
			next.keys, next.Cells, next.Fault = Fields(string(item))
			if !yield(next, nil) {
				return
			}
		}
		for err == nil && decoder.StackDepth() > 0 {
			in.N = maxLineBytes
			_, err = decoder.ReadToken()
		}
		if err == nil && !atEnd(decoder) {
			err = errors.New("more follows its end")
		}
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && syntax.Err != nil {
			err = fmt.Errorf("line %d: %s", 1+newlinesBefore(f.text(), syntax.ByteOffset), Quote(syntax.Err.Error()))
		}
		switch {
		case err != nil && in.N == 0:
			yield(object{}, fmt.Errorf("item %d of the array is longer than the limit of %s", place.Item+1, maxLineText))
		case err != nil:
			yield(object{}, fmt.Errorf("the JSON array is damaged: %w", err))
		}
	}
}

// jsonDecoder returns a decoder, and the reader whose allowance must be renewed for each value.
func (f *File) jsonDecoder() (*jsontext.Decoder, *lineCounter) {
	in := &lineCounter{LimitedReader: io.LimitedReader{R: f.text(), N: maxLineBytes}}
	return jsontext.NewDecoder(in, jsontext.AllowDuplicateNames(true)), in // Fields blames those on their row
}

func atEnd(decoder *jsontext.Decoder) bool {
	_, err := decoder.ReadToken()
	return errors.Is(err, io.EOF)
}

// lineCounter counts the line ends that have been read through it.
type lineCounter struct {
	io.LimitedReader
	lines int
}

func (c *lineCounter) Read(p []byte) (int, error) {
	n, err := c.LimitedReader.Read(p)
	c.lines += newlines(p[:n])
	return n, err
}

func newlinesBefore(text io.Reader, offset int64) int {
	counter := &lineCounter{LimitedReader: io.LimitedReader{R: text, N: offset}}
	_, _ = io.Copy(io.Discard, counter) // it has been read this far before
	return counter.lines
}

func newlines(text []byte) int { return bytes.Count(text, []byte{'\n'}) }
