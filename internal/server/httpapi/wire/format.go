package wire

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel"
)

// Format is how a caller wants its replies written. Every reply goes through one of its methods.
type Format struct {
	// ScoresAsStrings writes every [laurel.Number] as a JSON string, for parsers that would round it to a double.
	// Users' own data holds none, and so is left as it is.
	ScoresAsStrings bool
}

var (
	// replyOptions keep a reply's bytes, and so its ETag, the same from one read to the next.
	replyOptions = json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true), json.WithMarshalers(segmentsAsSent))

	stringOptions = json.JoinOptions(replyOptions, json.WithMarshalers(json.JoinMarshalers(segmentsAsSent, json.MarshalToFunc(writeAsString))))

	segmentsAsSent = json.MarshalToFunc(writeSegments)
)

// writeSegments writes a name's only value without a list around it, as callers send it.
func writeSegments(enc *jsontext.Encoder, segments laurel.Segments) error {
	byName := make(map[string]any, len(segments))
	for name, values := range segments {
		byName[name] = values
		if len(values) == 1 {
			byName[name] = values[0]
		}
	}
	return json.MarshalEncode(enc, byName)
}

func writeAsString(enc *jsontext.Encoder, n laurel.Number) error {
	if n == (laurel.Number{}) {
		return enc.WriteToken(jsontext.Null)
	}
	return enc.WriteToken(jsontext.String(n.String()))
}

// Marshal is [Format.Marshal] in the default format.
func Marshal(reply any) ([]byte, error) { return Format{}.Marshal(reply) }

// Marshal encodes any reply by reflection. The Append methods give the same bytes for the replies of the busy
// routes and, in the default format, several times as fast.
func (f Format) Marshal(reply any) ([]byte, error) {
	if f.ScoresAsStrings {
		return json.Marshal(reply, stringOptions)
	}
	return json.Marshal(reply, replyOptions)
}

// AppendReceipt appends r as JSON.
func (f Format) AppendReceipt(b []byte, r *laurel.Receipt) ([]byte, error) {
	if f.ScoresAsStrings {
		return f.appendReflected(b, *r)
	}
	return appendReceipt(b, r), nil
}

// AppendBoardReceipts appends the reply to a call to many boards. A refusal has no results.
func (f Format) AppendBoardReceipts(b []byte, receipts []laurel.BoardReceipt) (_ []byte, err error) {
	b = append(b, `{"receipts":[`...)
	for i := range receipts {
		r := &receipts[i]
		b = appendString(appendComma(b, i), `{"board":`, r.Board)
		if r.Error != nil {
			b = appendRefusal(b, r.Member, r.Error)
			continue
		}
		opening := len(b)
		if b, err = f.AppendReceipt(b, &r.Receipt); err != nil {
			return nil, err
		}
		b[opening] = ',' // so that its fields follow the board in one object
	}
	return append(b, "]}"...), nil
}

// AppendStanding appends s as JSON.
func (f Format) AppendStanding(b []byte, s *laurel.Standing) ([]byte, error) {
	if f.ScoresAsStrings {
		return f.appendReflected(b, *s)
	}
	return appendStanding(b, s), nil
}

// AppendPage appends p as JSON, on one line.
func (f Format) AppendPage(b []byte, p *laurel.Page) ([]byte, error) {
	if f.ScoresAsStrings {
		return f.appendReflected(b, *p)
	}
	return appendPage(b, p), nil
}

func (f Format) appendReflected(b []byte, reply any) ([]byte, error) {
	text, err := f.Marshal(reply)
	return append(b, text...), err
}
