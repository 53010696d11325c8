package xlsx

import (
	"encoding/binary"
	"encoding/xml"
	"errors"
	"fmt"
	"strconv"

	"github.com/laurelrank/laurel/internal/files/spill"
)

// sharedStrings are the texts that cells refer to by number.
type sharedStrings struct {
	texts  spill.Tape // end to end
	ends   spill.Tape // a zero, and then the offset at which each text ends
	buffer []byte
}

const offsetBytes = 4

func (w *Workbook) readSharedStrings(name string) error {
	if name == "" {
		return nil
	}
	s := &w.shared
	if err := s.add(""); err != nil {
		return err
	}
	return w.each(name, func(p *part, start xml.StartElement) error {
		if start.Name.Local != "si" {
			return nil
		}
		item, err := richText(p)
		if err != nil {
			return err
		}
		return s.add(item)
	})
}

func (s *sharedStrings) add(text string) error {
	if s.texts.Len()+s.ends.Len()+len(text) > maxSharedBytes {
		return fmt.Errorf("%w: its distinct texts are over the limit of %d MiB", ErrTooLarge, maxSharedBytes>>20)
	}
	if err := s.texts.Append([]byte(text)); err != nil {
		return err
	}
	return s.ends.Append(binary.BigEndian.AppendUint32(s.buffer[:0], uint32(s.texts.Len())))
}

func (s *sharedStrings) at(index string) (_ string, err error) {
	i, err := strconv.Atoi(index)
	if err != nil || i < 0 || i >= s.ends.Len()/offsetBytes-1 {
		return "", errors.New("a cell's text is missing")
	}
	if s.buffer, err = s.ends.Read(s.buffer, i*offsetBytes, (i+2)*offsetBytes); err != nil {
		return "", err
	}
	start, end := binary.BigEndian.Uint32(s.buffer), binary.BigEndian.Uint32(s.buffer[offsetBytes:])
	s.buffer, err = s.texts.Read(s.buffer, int(start), int(end))
	return string(s.buffer), err
}
