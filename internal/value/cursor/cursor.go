// Package cursor turns a place in a list into opaque text, and back.
//
// The text is base64 of [version][checksum][period id][0][position]. The checksum also covers the scope, a name for
// the list, so that a cursor from another list is refused rather than misread. It is no secret and grants nothing.
package cursor

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"strings"
)

const (
	version    = 1
	headerSize = 5
	maxLength  = 1024
)

// Cursor is the last item of a page.
type Cursor struct {
	Period   string // the id of the period that the list stays in, if it has one
	Position string
}

// Encode returns the cursor as text that is safe in a URL.
func (c Cursor) Encode(scope string) string {
	summed := []byte(scope + "\x00" + c.Period + "\x00" + c.Position)
	raw := binary.BigEndian.AppendUint32(append(make([]byte, 0, 64), version), crc32.ChecksumIEEE(summed))
	return base64.RawURLEncoding.EncodeToString(append(raw, summed[len(scope)+1:]...))
}

// Decode reads text that Encode wrote for the same scope.
func Decode(scope, text string) (Cursor, bool) {
	if len(text) > maxLength {
		return Cursor{}, false
	}
	raw, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || len(raw) < headerSize {
		return Cursor{}, false
	}
	var c Cursor
	c.Period, c.Position, _ = strings.Cut(string(raw[headerSize:]), "\x00")
	if c.Encode(scope) != text {
		return Cursor{}, false
	}
	return c, true
}
