package backup

import (
	"bufio"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/core/layout"
)

// A file is one line of text, and then a DEFLATE stream of frames:
//
//	[size: 4 bytes][partition][table][row]…[checksum: 4 bytes]
//
// The checksum is the CRC-32C of all sizes and contents so far, so no row is believed before it has been checked,
// and no frame can go missing. A frame without content ends the file.
const (
	fileVersion = 1
	magic       = "laurel backup "
	header      = magic + "%d layout %d\n"

	fullFrame = 1 << 20 // a frame of this size takes no more rows
	maxFrame  = 4 << 20
	wordSize  = 4
)

// The ways in which a file is refused.
var (
	ErrNotBackup = errors.New("this is not a Laurel backup; give a file that `laurel backup` made")
	ErrNewer     = errors.New("the backup was made by a newer Laurel; upgrade this one")
	ErrCutOff    = errors.New("the backup is cut off; copy it again, or take another")
	ErrDamaged   = errors.New("the backup is damaged; copy it again, or take another")
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Write writes a whole file. If the pages end in an error, what it has written has no end, and cannot be restored.
func Write(w io.Writer, pages Pages) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	fmt.Fprintf(buffered, header, fileVersion, layout.Version)
	compressed, _ := flate.NewWriter(buffered, flate.BestSpeed) // the level is valid

	var sum uint32
	frame := make([]byte, wordSize)
	flush := func() error {
		binary.BigEndian.PutUint32(frame, uint32(len(frame)-wordSize))
		sum = crc32.Update(sum, castagnoli, frame)
		_, err := compressed.Write(binary.BigEndian.AppendUint32(frame, sum))
		frame = frame[:wordSize]
		return err
	}
	for page, err := range pages {
		if err != nil {
			return err
		}
		for rows := page.Rows; len(rows) > 0; {
			frame = AppendTable(AppendPartition(frame, page.Partition), page.Table)
			for ; len(rows) > 0 && len(frame) < fullFrame; rows = rows[1:] {
				frame = AppendRow(frame, rows[0])
			}
			if err := flush(); err != nil {
				return err
			}
		}
	}
	if err := flush(); err != nil {
		return err
	}
	if err := compressed.Close(); err != nil {
		return err
	}
	return buffered.Flush()
}

// Read yields the pages of a file. Only a sequence that ends without an error was the whole of it.
func Read(r io.Reader) Pages {
	return func(yield func(Page, error) bool) {
		file := reader{raw: bufio.NewReaderSize(r, 64<<10)}
		file.frames = flate.NewReader(file.raw)
		err := file.readHeader()
		for err == nil {
			var page Page
			if page, err = file.next(); err == nil && !yield(page, nil) {
				return
			}
		}
		if !errors.Is(err, errEnd) {
			yield(Page{}, err)
		}
	}
}

var errEnd = errors.New("the file has ended as it should")

type reader struct {
	raw    *bufio.Reader
	frames io.Reader
	buffer []byte
	sum    uint32
}

func (r *reader) readHeader() error {
	start, err := r.raw.Peek(2 * len(header))
	if err != nil && !errors.Is(err, io.EOF) {
		return explained(err)
	}
	line, _, whole := strings.Cut(string(start), "\n")
	var version, layoutVersion int
	_, _ = fmt.Sscanf(line, header, &version, &layoutVersion) // the comparisons below judge it
	switch {
	case !strings.HasPrefix(line, magic):
		return ErrNotBackup
	case version > fileVersion || layoutVersion > layout.Version:
		return ErrNewer
	case !whole && err != nil:
		return ErrCutOff
	case layoutVersion < 1 || line+"\n" != fmt.Sprintf(header, fileVersion, layoutVersion):
		return ErrDamaged
	}
	_, err = r.raw.Discard(len(line) + 1)
	return err
}

func (r *reader) next() (Page, error) {
	var word [wordSize]byte
	if _, err := io.ReadFull(r.frames, word[:]); err != nil {
		return Page{}, explained(err)
	}
	size := binary.BigEndian.Uint32(word[:])
	if size > maxFrame {
		return Page{}, ErrDamaged
	}
	r.buffer = slices.Grow(r.buffer[:0], int(size)+wordSize)[:size+wordSize]
	if _, err := io.ReadFull(r.frames, r.buffer); err != nil {
		return Page{}, explained(err)
	}
	r.sum = crc32.Update(crc32.Update(r.sum, castagnoli, word[:]), castagnoli, r.buffer[:size])
	if r.sum != binary.BigEndian.Uint32(r.buffer[size:]) {
		return Page{}, ErrDamaged
	}
	if size == 0 {
		return Page{}, r.end()
	}

	d := Decoder{Rest: string(r.buffer[:size])}
	page := Page{Partition: d.Partition(), Table: d.Table()}
	for d.Rest != "" {
		page.Rows = append(page.Rows, d.Row())
	}
	if d.Failed {
		return Page{}, ErrDamaged
	}
	return page, nil
}

// end requires that nothing follows the last frame, inside the compressed stream or after it.
func (r *reader) end() error {
	for _, rest := range []io.Reader{r.frames, r.raw} {
		switch _, err := io.ReadFull(rest, make([]byte, 1)); {
		case err == nil:
			return fmt.Errorf("something follows its end: %w", ErrDamaged)
		case !errors.Is(err, io.EOF):
			return explained(err)
		}
	}
	return errEnd
}

func explained(err error) error {
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return ErrCutOff
	case errors.As(err, new(flate.CorruptInputError)):
		return ErrDamaged
	}
	return fmt.Errorf("reading the backup: %w", err)
}
