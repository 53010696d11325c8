package xlsx

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// part is an XML file in the archive, being read. It bounds the depth and the size of what is read, because a few
// packed kilobytes can unpack to anything, and encoding/xml keeps every open element in memory.
type part struct {
	io.Closer
	decoder   *xml.Decoder
	allowance *io.LimitedReader // for the next token
	depth     int
	until     int64 // the offset by which the row or text that is being read must end
}

func (w *Workbook) find(name string) *zip.File {
	i := slices.IndexFunc(w.archive.File, func(f *zip.File) bool {
		return strings.EqualFold(strings.ReplaceAll(f.Name, `\`, "/"), name)
	})
	if i < 0 {
		return nil
	}
	return w.archive.File[i]
}

func (w *Workbook) unpack(name string) (io.ReadCloser, error) {
	file := w.find(name)
	if file == nil {
		return nil, fmt.Errorf("it has no part %s", name)
	}
	return file.Open()
}

func (w *Workbook) open(name string) (*part, error) {
	content, err := w.unpack(name)
	if err != nil {
		return nil, err
	}
	allowance := &io.LimitedReader{R: content}
	return &part{Closer: content, decoder: xml.NewDecoder(allowance), allowance: allowance, until: maxItemBytes}, nil
}

// Token implements [xml.TokenReader].
func (p *part) Token() (xml.Token, error) {
	p.allowance.N = maxTokenBytes
	token, err := p.decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		p.depth++
	case xml.EndElement:
		p.depth--
	}
	switch {
	case p.allowance.N == 0:
		return nil, fmt.Errorf("%w: a tag or a text in it is over the limit of %d KiB", ErrTooLarge, maxTokenBytes>>10)
	case p.decoder.InputOffset() > p.until:
		return nil, fmt.Errorf("%w: a row or a text in it is over the limit of %d MiB", ErrTooLarge, maxItemBytes>>20)
	case p.depth > maxDepth:
		return nil, fmt.Errorf("its tags are nested more than %d deep", maxDepth)
	}
	return token, err
}

// skip reads to the end of the element that has just begun.
func (p *part) skip() error {
	for depth := p.depth; p.depth >= depth; {
		if _, err := p.Token(); err != nil {
			return err
		}
	}
	return nil
}

// errStop ends [Workbook.each] early.
var errStop = errors.New("stop")

// each calls read at the start of every element that is not within one which read has consumed. It goes on to the end
// of the part, where the checksum is checked.
func (w *Workbook) each(name string, read func(*part, xml.StartElement) error) error {
	p, err := w.open(name)
	if err != nil {
		return err
	}
	defer p.Close()
	for {
		p.until = p.decoder.InputOffset() + maxItemBytes
		token, err := p.Token()
		if errors.Is(err, io.EOF) && p.decoder.InputOffset() > 0 {
			return nil
		}
		if start, ok := token.(xml.StartElement); ok {
			err = read(p, start)
		}
		if err != nil {
			return err
		}
	}
}

func errTooMany(what string, limit int) error {
	return fmt.Errorf("%w: it has more than the limit of %d %s", ErrTooLarge, limit, what)
}
