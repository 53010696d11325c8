package wire

import (
	"cmp"
	"errors"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel"
)

// MaxItems is the most that a page or a batch holds.
const MaxItems = 1000

// submission shadows the fields whose zero value means "not given" to the library, to tell empty from absent.
// An empty actor, taken for none, would be counted every time.
type submission struct {
	laurel.Submission
	At       *time.Time       `json:"at"`
	Timezone *string          `json:"timezone"`
	Period   *string          `json:"period"`
	Operator *laurel.Operator `json:"operator"`
	Actor    *string          `json:"actor"`
}

// DecodeSubmission reads the body of a single submission.
func DecodeSubmission(body []byte) (laurel.Submission, error) {
	var s submission
	err := s.decode(body)
	return s.Submission, err
}

func (s *submission) decode(body []byte) error {
	*s = submission{}
	if err := Decode(body, s); err != nil {
		return err
	}
	if s.At != nil {
		if s.At.IsZero() {
			return Invalid("at is %q, the zero time; send when it happened, or leave it out", s.At.Format(time.RFC3339))
		}
		s.Submission.At = *s.At
	}
	return cmp.Or(
		copyGiven(&s.Submission.Timezone, s.Timezone, "timezone"),
		copyGiven(&s.Submission.Period, s.Period, "period"),
		copyGiven(&s.Submission.Operator, s.Operator, "operator"),
		copyGiven(&s.Submission.Actor, s.Actor, "actor"),
	)
}

func copyGiven[T ~string](to, given *T, field string) error {
	if given == nil {
		return nil
	}
	if *given == "" {
		return Invalid(`%s is ""; send a value, or leave it out`, field)
	}
	*to = *given
	return nil
}

// Batch is the scores of a batch. An item that could not be read holds its place as a zero Submission, which the
// library rejects, so that every index stays the caller's.
type Batch struct {
	Scores []laurel.Submission
	faults map[int]*laurel.Error
	seen   bool
}

var batchOptions = json.JoinOptions(strict, grammarOnly)

// Decode replaces the batch with the one in body, reusing its memory.
func (b *Batch) Decode(body []byte) error {
	clear(b.Scores)
	*b = Batch{Scores: b.Scores[:0]}
	if !utf8.Valid(body) {
		return checkGrammar(body)
	}
	request := struct {
		Scores *Batch `json:"scores"`
	}{b}
	if err := decode(body, &request, batchOptions); err != nil {
		return err
	}
	if !b.seen {
		return Invalid(`scores is missing; send {"scores": [...]}`)
	}
	return nil
}

// UnmarshalJSONFrom reads the list, judging each item alone.
func (b *Batch) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if b.seen {
		return repeated("the list")
	}
	b.seen = true
	if dec.PeekKind() != '[' {
		return Invalid("it is not a list; send submissions between [ and ]")
	}
	if _, err := dec.ReadToken(); err != nil {
		return err
	}
	var item submission
	for dec.PeekKind() != ']' {
		if len(b.Scores) == MaxItems {
			return Invalid("there are more than %d; send them in several batches", MaxItems)
		}
		raw, err := dec.ReadValue()
		if err != nil {
			return err
		}
		if fault, ok := errors.AsType[*laurel.Error](item.decode(raw)); ok {
			if b.faults == nil {
				b.faults = map[int]*laurel.Error{}
			}
			b.faults[len(b.Scores)], item = fault, submission{}
		}
		b.Scores = append(b.Scores, item.Submission)
	}
	_, err := dec.ReadToken()
	return err
}

// Explain gives each item that could not be read its true reason, in place of the library's.
func (b *Batch) Explain(rejected []laurel.Rejection) {
	for i, rejection := range rejected {
		if fault := b.faults[rejection.Index]; fault != nil {
			rejected[i].Code, rejected[i].Detail = fault.Code, fault.Detail
		}
	}
}
