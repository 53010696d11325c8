package wire

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// fieldName writes /tiebreaks/0/order as tiebreaks[0].order. Only the body can tell an index from a name of digits.
func fieldName(body []byte, pointer jsontext.Pointer) string {
	var name strings.Builder
	var parent jsontext.Pointer
	for step := range pointer.Tokens() {
		if name.Len() > mostQuoted {
			break
		}
		if _, err := strconv.Atoi(step); err == nil && seek(body, parent).PeekKind() == '[' {
			name.WriteString("[" + step + "]")
		} else {
			name.WriteString("." + step)
		}
		parent = parent.AppendToken(step)
	}
	return excerpt([]byte(strings.TrimPrefix(name.String(), ".")))
}

const mostQuoted = 80

// excerpt keeps a huge value from being sent back whole.
func excerpt(text []byte) string {
	if len(text) <= mostQuoted {
		return string(text)
	}
	return strings.ToValidUTF8(string(text[:mostQuoted]), "") + "…"
}

func valueAt(body []byte, pointer jsontext.Pointer) jsontext.Value {
	value, _ := seek(body, pointer).ReadValue() // a decoder has just been there
	return value
}

// seek returns a decoder whose next value is the one at pointer. It builds nothing of what it passes.
func seek(body []byte, pointer jsontext.Pointer) *jsontext.Decoder {
	dec := jsontext.NewDecoder(bytes.NewBuffer(body), grammarOnly)
	for step := range pointer.Tokens() {
		opening, _ := dec.ReadToken()
		if opening.Kind() == '[' {
			index, _ := strconv.Atoi(step)
			for range index {
				_ = dec.SkipValue()
			}
			continue
		}
		for name, err := dec.ReadToken(); err == nil && name.String() != step; name, err = dec.ReadToken() {
			_ = dec.SkipValue()
		}
	}
	return dec
}
