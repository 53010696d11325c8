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
	"path"
	"slices"
	"strings"
)

// The limits on a workbook.
const (
	MaxUnpackedBytes = 1 << 30
	maxPartBytes     = 16 << 20 // of a part that is read whole, and of one row or string in the others
	maxSharedBytes   = 64 << 20 // of shared strings, which are held in memory
)

// ErrTooLarge is wrapped by the error for a workbook that is past a limit.
var ErrTooLarge = errors.New("the workbook is too large")

// Workbook is an open xlsx file.
type Workbook struct {
	Sheets   []Sheet
	From1904 bool // its dates count from 1904, as old Macs had it

	archive *zip.Reader
	shared  sharedStrings
	formats []Format // by style
}

// Sheet is one of a workbook's worksheets.
type Sheet struct {
	Name   string
	Hidden bool
	part   string
}

// Open reads all of a workbook but its sheets.
func Open(file io.ReaderAt, size int64) (*Workbook, error) {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, err
	}
	var unpacked uint64
	for _, part := range archive.File {
		unpacked += min(part.UncompressedSize64, MaxUnpackedBytes+1)
	}
	if unpacked > MaxUnpackedBytes {
		return nil, fmt.Errorf("%w: it unpacks to more than the limit of 1 GiB", ErrTooLarge)
	}
	w := &Workbook{archive: archive}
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
	return w, w.readSharedStrings(links.ofType("sharedStrings"))
}

func (w *Workbook) readSheetList(part string, to links) error {
	var book struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	if err := w.decode(part, &book); err != nil {
		return err
	}
	w.From1904 = book.Properties.From1904
	for _, sheet := range book.Sheets {
		i := slices.IndexFunc(to, func(l link) bool { return l.ID == sheet.Link })
		if i < 0 {
			return fmt.Errorf("the sheet %s is missing", sheet.Name)
		}
		w.Sheets = append(w.Sheets, Sheet{sheet.Name, sheet.State != "" && sheet.State != "visible", to[i].Target})
	}
	if len(w.Sheets) == 0 {
		return errors.New("it has no sheets")
	}
	return nil
}

// link leads from one part of the archive to another.
type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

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

func (w *Workbook) linksOf(part string) (links, error) {
	var list struct {
		Links links `xml:"Relationship"`
	}
	folder, name := path.Split(part)
	err := w.decode(folder+"_rels/"+name+".rels", &list)
	for i, l := range list.Links {
		target, absolute := strings.CutPrefix(l.Target, "/")
		if !absolute {
			target = path.Join(folder, target)
		}
		list.Links[i].Target = target
	}
	return list.Links, err
}

// part is an XML file in the archive, being read.
type part struct {
	*xml.Decoder
	io.Closer
	allowance *io.LimitedReader
}

func (w *Workbook) open(name string) (part, error) {
	i := slices.IndexFunc(w.archive.File, func(f *zip.File) bool {
		return strings.EqualFold(strings.ReplaceAll(f.Name, `\`, "/"), name)
	})
	if i < 0 {
		return part{}, fmt.Errorf("it has no part %s", name)
	}
	content, err := w.archive.File[i].Open()
	if err != nil {
		return part{}, err
	}
	allowance := &io.LimitedReader{R: content, N: maxPartBytes}
	return part{xml.NewDecoder(allowance), content, allowance}, nil
}

func (p part) explain(err error) error {
	if p.allowance.N == 0 {
		return fmt.Errorf("%w: a row, a text or a list in it is over the limit of %d MiB", ErrTooLarge, maxPartBytes>>20)
	}
	return err
}

func (w *Workbook) decode(name string, into any) error {
	p, err := w.open(name)
	if err != nil {
		return err
	}
	defer p.Close()
	return p.explain(p.Decode(into))
}

// errStop ends [Workbook.each] early.
var errStop = errors.New("stop")

// each has read consume every element of a name. It goes on to the end of the part, where its checksum is checked.
func (w *Workbook) each(name, element string, read func(*xml.Decoder, xml.StartElement) error) error {
	p, err := w.open(name)
	if err != nil {
		return err
	}
	defer p.Close()
	for {
		p.allowance.N = maxPartBytes
		token, err := p.Token()
		if errors.Is(err, io.EOF) && p.InputOffset() > 0 {
			return p.explain(nil)
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == element {
			err = read(p.Decoder, start)
		}
		if err != nil {
			return p.explain(err)
		}
	}
}
