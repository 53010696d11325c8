// Package xlsx streams the cells of a workbook, and fails if any part that it reads is damaged.
//
// It stands in for the streaming reader of excelize, which takes damaged XML for the end of a sheet, and tells
// neither errors nor unsaved formulas from text.
package xlsx

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/laurelrank/laurel/internal/files/spill"
)

// The limits on a workbook. Together they bound the memory that reading one takes.
const (
	MaxUnpackedBytes  = 1 << 30
	maxSharedBytes    = 64 << 20  // of shared strings
	maxDirectoryBytes = 1 << 20   // of the archive's list of parts
	maxItemBytes      = 4 << 20   // of one row or string
	maxTokenBytes     = 256 << 10 // of one tag or run of text; a cell holds 32,767 characters
	maxDepth          = 32
	maxSheets         = 4096
	maxStyles         = 1 << 17 // a spreadsheet allows half as many
	maxMerges         = 1 << 18
	maxNameBytes      = 1 << 10 // of a sheet, a part or a number format
)

// MaxHeldBytes is about the most of a workbook that is in memory at once: the start of its shared strings, and a row.
const MaxHeldBytes = 2*spill.TapeMemory + maxItemBytes

// ErrTooLarge is wrapped by the error for a workbook that is past a limit.
var ErrTooLarge = errors.New("the workbook is too large")

// ErrOpenDocument is the error for an .ods file, which is a zip archive too.
var ErrOpenDocument = errors.New("the file is an OpenDocument file, such as .ods")

// Workbook is an open xlsx file.
type Workbook struct {
	Sheets   []Sheet
	From1904 bool // its dates count from 1904, as old Macs had it

	archive *zip.Reader
	shared  sharedStrings
	formats []Format // by style

	// awaitsCalculation means that the program which wrote it left the formulas for a spreadsheet to work out.
	awaitsCalculation bool

	mergedPart string // the sheet that merges are of
	merges     []merge
}

// Sheet is one of a workbook's worksheets.
type Sheet struct {
	Name   string
	Hidden bool
	part   string
}

// Open reads all of a workbook but its sheets. The caller closes it.
func Open(file io.ReaderAt, size int64) (*Workbook, error) {
	archive, _, err := openArchive(file, size)
	if err != nil {
		return nil, err
	}
	w := &Workbook{archive: archive}
	if w.find("META-INF/manifest.xml") != nil {
		return nil, ErrOpenDocument
	}
	top, err := w.linksOf("")
	if err != nil {
		return nil, err
	}
	main := top.ofType("officeDocument")
	links, err := w.linksOf(main)
	if err != nil {
		return nil, err
	}
	if err := w.readSheetList(main, links); err != nil {
		return nil, err
	}
	if err := w.readFormats(links.ofType("styles")); err != nil {
		return nil, err
	}
	if err := w.readSharedStrings(links.ofType("sharedStrings")); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// Close removes any temporary files.
func (w *Workbook) Close() error { return errors.Join(w.shared.texts.Close(), w.shared.ends.Close()) }

// UnpackedBytes returns the size of all of a workbook's parts, or 0 if [Open] would refuse it at once.
func UnpackedBytes(file io.ReaderAt, size int64) int {
	_, unpacked, _ := openArchive(file, size)
	return int(unpacked)
}

func openArchive(file io.ReaderAt, size int64) (archive *zip.Reader, unpacked int64, err error) {
	directory := &allowedReader{ReaderAt: file, left: maxDirectoryBytes}
	archive, err = zip.NewReader(directory, size)
	if err != nil {
		return nil, 0, err
	}
	directory.left = math.MaxInt64
	for _, part := range archive.File {
		unpacked += int64(min(part.UncompressedSize64, MaxUnpackedBytes+1))
	}
	if unpacked > MaxUnpackedBytes {
		return nil, 0, fmt.Errorf("%w: it unpacks to more than the limit of 1 GiB", ErrTooLarge)
	}
	return archive, unpacked, nil
}

// allowedReader fails once so many bytes have been read.
type allowedReader struct {
	io.ReaderAt
	left int64
}

func (r *allowedReader) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= int64(len(p)); r.left < 0 {
		return 0, errTooMany("bytes in its list of parts", maxDirectoryBytes)
	}
	return r.ReaderAt.ReadAt(p, offset)
}

func (w *Workbook) readSheetList(name string, to links) error {
	isSet := func(start xml.StartElement, name string) bool {
		set, _ := strconv.ParseBool(attribute(start, name))
		return set
	}
	err := w.each(name, func(p *part, start xml.StartElement) error {
		switch start.Name.Local {
		case "workbookPr":
			w.From1904 = w.From1904 || isSet(start, "date1904")
		case "calcPr":
			w.awaitsCalculation = isSet(start, "fullCalcOnLoad")
		case "sheet":
			return w.addSheet(start, to)
		case "extLst":
			return p.skip()
		}
		return nil
	})
	if err == nil && len(w.Sheets) == 0 {
		return errors.New("it has no sheets")
	}
	return err
}

func (w *Workbook) addSheet(start xml.StartElement, to links) error {
	state, id := attribute(start, "state"), attribute(start, "id")
	sheet := Sheet{Name: attribute(start, "name"), Hidden: state != "" && state != "visible"}
	i := slices.IndexFunc(to, func(l link) bool { return l.ID == id })
	switch {
	case id == "" && sheet.Hidden: // what is left of an old macro module
		return nil
	case len(w.Sheets) == maxSheets:
		return errTooMany("sheets", maxSheets)
	case len(sheet.Name) > maxNameBytes:
		return errTooMany("bytes in a sheet's name", maxNameBytes)
	case i < 0:
		return fmt.Errorf("the sheet %s is missing", sheet.Name)
	}
	sheet.part = to[i].Target
	w.Sheets = append(w.Sheets, sheet)
	return nil
}

// link leads from one part of the archive to another.
type link struct{ ID, Type, Target string }

type links []link

// ofType returns the part of a type, or "".
func (all links) ofType(name string) string {
	for _, l := range all {
		if path.Base(l.Type) == name {
			return l.Target
		}
	}
	return ""
}

func (w *Workbook) linksOf(from string) (all links, err error) {
	folder, name := path.Split(from)
	size := 0
	err = w.each(folder+"_rels/"+name+".rels", func(_ *part, start xml.StartElement) error {
		if start.Name.Local != "Relationship" {
			return nil
		}
		target, absolute := strings.CutPrefix(attribute(start, "Target"), "/")
		if !absolute {
			target = path.Join(folder, target)
		}
		l := link{attribute(start, "Id"), attribute(start, "Type"), target}
		all = append(all, l)
		if size += len(l.ID) + len(l.Type) + len(l.Target); size > maxDirectoryBytes || len(all) > 2*maxSheets {
			return fmt.Errorf("%w: it links to too many parts", ErrTooLarge)
		}
		return nil
	})
	return all, err
}
