// Package tabular reads tables from CSV, TSV, JSON and xlsx files as people save them, and writes text that is
// safe in a spreadsheet. It knows cells and columns, and nothing of boards.
package tabular

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/laurelrank/laurel/internal/files/spill"
	"github.com/laurelrank/laurel/internal/files/tabular/xlsx"
)

// Options say what a file cannot say about itself.
type Options struct {
	Encoding string // of text without a byte-order mark; default UTF-8
	Sheet    string // of a workbook; default: the only one that has the columns
}

// File is input that can be read any number of times.
type File struct {
	name     string
	file     *os.File
	opened   os.FileInfo
	closers  []io.Closer
	encoding encoding.Encoding
	sheet    string
}

// Open opens the file at path.
func Open(ctx context.Context, path string, opts Options) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	switch info, err := file.Stat(); {
	case err != nil:
		return nil, errors.Join(err, file.Close())
	case info.IsDir():
		return nil, errors.Join(fmt.Errorf("%s is a folder; name a file", Quote(path)), file.Close())
	case !info.Mode().IsRegular():
		defer file.Close()
		return Spool(ctx, file, opts)
	}
	return prepare(&File{name: path, file: file, closers: []io.Closer{file}}, opts)
}

// Spool copies a stream to a temporary file, which Close removes.
func Spool(ctx context.Context, stream io.Reader, opts Options) (*File, error) {
	file, err := spill.NewFile()
	if err != nil {
		return nil, fmt.Errorf("making a temporary copy of the input: %w", err)
	}
	// A terminal or an idle pipe can block a read for good, so an interrupt does not wait for the copy.
	copied := make(chan error, 1)
	go func() {
		_, err := io.Copy(file, stream)
		copied <- err
	}()
	select {
	case <-ctx.Done():
		return nil, errors.Join(context.Cause(ctx), file.Close())
	case err := <-copied:
		if err != nil {
			return nil, errors.Join(fmt.Errorf("reading the input: %w", err), file.Close())
		}
	}
	return prepare(&File{file: file.File, closers: []io.Closer{file}}, opts)
}

func prepare(f *File, opts Options) (_ *File, err error) {
	defer func() {
		if err != nil {
			err = errors.Join(err, f.Close())
		}
	}()
	f.sheet, f.encoding = opts.Sheet, encoding.Nop
	if opts.Encoding != "" {
		if f.encoding, err = htmlindex.Get(opts.Encoding); err != nil {
			return nil, fmt.Errorf("--encoding %s is not known; use a name such as windows-1252, shift_jis, gbk, euc-kr or utf-16le",
				Quote(opts.Encoding))
		}
	}
	if f.opened, err = f.file.Stat(); err != nil {
		return nil, err
	}
	return f, nil
}

// Close releases the file.
func (f *File) Close() (err error) {
	for _, closer := range f.closers {
		err = errors.Join(err, closer.Close())
	}
	return err
}

var (
	startsAsObject = regexp.MustCompile(`^\s*\{\s*"`)
	startsAsArray  = regexp.MustCompile(`^\s*\[\s*(\{|\]\s*$)`)
)

// Table finds the given columns in the file, whose format is told by its content.
func (f *File) Table(columns []Column) (*Table, error) {
	switch f.magic() {
	case zipMagic:
		return f.workbookTable(columns)
	case "\xd0\xcf\x11\xe0":
		return nil, errors.New("the file is an old .xls workbook or has a password; save it as .xlsx without one, or as CSV")
	}
	if f.sheet != "" {
		return nil, errors.New("--sheet is for xlsx workbooks, and this file is not one")
	}

	start, err := io.ReadAll(io.LimitReader(f.text(), 4096))
	if err != nil {
		return nil, err
	}
	extension := strings.ToLower(filepath.Ext(f.name))
	switch {
	case len(start) < 4096 && len(bytes.TrimSpace(start)) == 0:
		return f.jsonTable(columns, f.objectLines()) // which is what an export of an empty ranking is
	case startsAsArray.Match(start):
		return f.jsonTable(columns, f.arrayItems(0))
	case extension == ".jsonl", extension == ".ndjson":
		return f.jsonTable(columns, f.objectLines())
	case startsAsObject.Match(start):
		return f.objectTable(columns)
	}
	return f.delimitedTable(columns)
}

const zipMagic = "PK\x03\x04"

// magic returns the first four bytes. A failure to read them shows again when the file is read.
func (f *File) magic() string {
	magic, _ := io.ReadAll(io.LimitReader(f.bytes(), 4))
	return string(magic)
}

// Sizes returns how many bytes the file's content has, unpacked, and the most of them that reading it holds in memory.
func (f *File) Sizes() (content, held int) {
	if f.magic() != zipMagic {
		return int(f.opened.Size()), min(int(f.opened.Size()), maxLineBytes)
	}
	content = xlsx.UnpackedBytes(f.bytes(), f.opened.Size())
	return content, min(content, xlsx.MaxHeldBytes)
}

func (f *File) bytes() *io.SectionReader { return io.NewSectionReader(f.file, 0, f.opened.Size()) }

func (f *File) text() io.Reader {
	return transform.NewReader(f.bytes(), unicode.BOMOverride(f.encoding.NewDecoder()))
}

// unchanged guards the promise that every pass reads the same.
func (f *File) unchanged() error {
	now, err := f.file.Stat()
	if err != nil {
		return err
	}
	if now.Size() != f.opened.Size() || !now.ModTime().Equal(f.opened.ModTime()) {
		return errors.New("the file changed while it was being read")
	}
	return nil
}
