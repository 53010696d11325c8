package wire

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// id is a string, or an integer that stands for its digits: many programs number their users.
type id string

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (i *id) UnmarshalJSONFrom(dec *jsontext.Decoder) error { return readID(dec, (*string)(i)) }

func readID(dec *jsontext.Decoder, into *string) error {
	raw, err := dec.ReadValue()
	switch kind := raw.Kind(); {
	case err != nil:
		return err
	case kind == 'n':
		*into = ""
	case kind == '0' && !bytes.ContainsAny(raw, ".eE"):
		*into = string(raw)
	case kind == '"' && bytes.IndexByte(raw, '\\') < 0:
		*into = string(raw[1 : len(raw)-1])
	case kind == '"':
		return json.Unmarshal(raw, into)
	default:
		return &mismatch{excerpt(raw), "a string, or an integer in plain digits"}
	}
	return nil
}

// mismatch is a value of the wrong kind. The decoder adds which field it is in.
type mismatch struct{ sent, wanted string }

func (m *mismatch) Error() string { return m.sent + " is not " + m.wanted }

// instant is a time in any spelling of RFC 3339, which allows a small t and z, and a space for the T.
type instant time.Time

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (i *instant) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return readInstant(dec, (*time.Time)(i))
}

var usualSpelling = strings.NewReplacer("t", "T", " ", "T", "z", "Z")

// Instant mends an instant that was written with a small t or z, or with a space before the time.
func Instant(text string) string { return usualSpelling.Replace(text) }

func readInstant(dec *jsontext.Decoder, into *time.Time) error {
	if dec.PeekKind() == 'n' {
		return errors.ErrUnsupported // which leaves it to the decoder
	}
	raw, err := dec.ReadValue()
	if err != nil {
		return err
	}
	if json.Unmarshal(raw, into) == nil {
		return nil
	}
	var text string
	if json.Unmarshal(raw, &text) == nil {
		respelled, _ := jsontext.AppendQuote(nil, Instant(text)) // it was valid a moment ago
		if json.Unmarshal(respelled, into) == nil {
			return nil
		}
	}
	return &mismatch{excerpt(raw), expected(reflect.TypeFor[time.Time]())}
}

// Period mends the id of an hour or a week that was written in small letters, such as 2026-03-27t14z.
func Period(text string) string {
	if text == "" || text[0] < '0' || text[0] > '9' {
		return text // a kind, or a season, whose name keeps its case
	}
	return periodSpelling.Replace(text)
}

var periodSpelling = strings.NewReplacer("t", "T", "z", "Z", "w", "W")
