package wire

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel"
)

// submission shadows the fields that are read with more care than their types give. The pointers tell empty from
// absent, which the library cannot: an empty actor, taken for none, would be counted every time.
type submission struct {
	laurel.Submission
	Member    id               `json:"member"`
	ID        id               `json:"id"`
	Tiebreaks tiebreaks        `json:"tiebreaks"`
	Segments  segments         `json:"segments"`
	At        *instant         `json:"at"`
	Timezone  *string          `json:"timezone"`
	Period    *string          `json:"period"`
	Operator  *laurel.Operator `json:"operator"`
	Actor     *id              `json:"actor"`
	Source    *id              `json:"source"`

	RetryWindow *laurel.Duration `json:"retry_window"`
}

// DecodeSubmission reads the body of a single submission.
func DecodeSubmission(body []byte) (laurel.Submission, error) {
	var s submission
	err := s.decode(body)
	return s.Submission, err
}

func (s *submission) decode(body []byte) error {
	*s = submission{}
	if err := decodeMeasured(body, s, strict); err != nil {
		return err
	}
	return s.unshadow(body)
}

// unshadow moves the shadowing fields, which have been read from body, into the submission.
func (s *submission) unshadow(body []byte) error {
	read := &s.Submission
	read.Member, read.ID = string(s.Member), string(s.ID)
	read.Tiebreaks, read.Segments = s.Tiebreaks, laurel.Segments(s.Segments)
	if s.At != nil {
		read.At = time.Time(*s.At)
		if read.At.IsZero() {
			return InvalidField("at", "at is %s, the zero time; send when it happened, or leave it out", excerpt(valueAt(body, "/at")))
		}
	}
	err := cmp.Or(
		CopyRetryWindow(&read.RetryWindow, s.RetryWindow),
		copyGiven(&read.Timezone, s.Timezone, "timezone"),
		copyGiven(&read.Period, s.Period, "period"),
		copyGiven(&read.Operator, s.Operator, "operator"),
		copyGiven(&read.Actor, (*string)(s.Actor), "actor"),
		copyGiven(&read.Source, (*string)(s.Source), "source"),
	)
	read.Period = Period(read.Period)
	return err
}

// CopyRetryWindow refuses a window of 0, which the library would take for the board's.
func CopyRetryWindow(to, given *laurel.Duration) error {
	if given == nil {
		return nil
	}
	if *given == 0 {
		return InvalidField("retry_window", `retry_window is 0; send a positive duration, such as "10m", or leave it out`)
	}
	*to = *given
	return nil
}

func copyGiven[T ~string](to, given *T, field string) error {
	if given == nil {
		return nil
	}
	if *given == "" {
		return InvalidField(field, `%s is ""; send a value, or leave it out`, field)
	}
	*to = *given
	return nil
}

// tiebreaks stops reading at the limit, as segments does: a batch has a thousand of each.
type tiebreaks map[string]laurel.Number

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (t *tiebreaks) UnmarshalJSONFrom(dec *jsontext.Decoder) (err error) {
	*t, err = readObject(dec, "tiebreaks", maxTiebreaks, func() (value laurel.Number, err error) {
		err = json.UnmarshalDecode(dec, &value)
		return value, err
	})
	return err
}

// segments has one id, or a list of them, for each name.
type segments map[string][]string

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (s *segments) UnmarshalJSONFrom(dec *jsontext.Decoder) (err error) {
	room := MaxRankings
	*s, err = readObject(dec, "segments", maxSegmentNames, func() ([]string, error) {
		values, err := readSegmentValues(dec, room)
		room -= len(values)
		return values, err
	})
	return err
}

// readSegmentValues drops repeats, which count once.
func readSegmentValues(dec *jsontext.Decoder, room int) (values []string, err error) {
	var value string
	switch dec.PeekKind() {
	case 'n':
		return nil, dec.SkipValue()
	case '[':
	default:
		err = json.UnmarshalDecode(dec, (*id)(&value))
		return []string{value}, err
	}
	if _, err := dec.ReadToken(); err != nil {
		return nil, err
	}
	for dec.PeekKind() != ']' {
		if err := json.UnmarshalDecode(dec, (*id)(&value)); err != nil {
			return nil, err
		}
		if !slices.Contains(values, value) {
			values = append(values, value)
		}
		if len(values) > room {
			return nil, InvalidField("segments", "the score would count in more than %d rankings, which is the limit; send fewer segments", MaxRankings)
		}
	}
	_, err = dec.ReadToken()
	return values, err
}

// readObject reads null, or an object of at most so many fields.
func readObject[T any](dec *jsontext.Decoder, field string, most int, readValue func() (T, error)) (map[string]T, error) {
	if kind := dec.PeekKind(); kind != '{' {
		raw, err := dec.ReadValue()
		if err != nil || kind == 'n' {
			return nil, err
		}
		return nil, &mismatch{excerpt(raw), "an object, with a value for each name"}
	}
	if _, err := dec.ReadToken(); err != nil {
		return nil, err
	}
	object := map[string]T{}
	for dec.PeekKind() != '}' {
		token, err := dec.ReadToken()
		if err != nil {
			return nil, err
		}
		if len(object) == most {
			return nil, tooMany(field, most)
		}
		name := token.String()
		if object[name], err = readValue(); err != nil {
			return nil, err
		}
	}
	_, err := dec.ReadToken()
	return object, err
}
