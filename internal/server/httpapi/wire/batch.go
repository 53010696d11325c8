package wire

import (
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel"
)

// Batch is the scores of a batch. An item that could not be read holds its place as a zero Submission, which the
// library rejects, so that every index stays the caller's.
type Batch struct {
	Scores []laurel.Submission
	faults map[int]*laurel.Error
	seen   bool
}

var (
	batchOptions = json.JoinOptions(strict, grammarOnly)
	errNoScores  = InvalidField("scores", `scores is missing; send {"scores": [...]}`)
)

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
		return errNoScores
	}
	return nil
}

// UnmarshalJSONFrom reads the list, judging each item alone.
func (b *Batch) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if b.seen {
		return repeated("scores")
	}
	b.seen = true
	var item submission
	return readScores(dec, func(raw jsontext.Value) {
		if fault, ok := errors.AsType[*laurel.Error](item.decode(raw)); ok {
			if b.faults == nil {
				b.faults = map[int]*laurel.Error{}
			}
			b.faults[len(b.Scores)], item = fault, submission{}
		}
		if len(b.Scores) == MaxItems/4 {
			b.Scores = slices.Grow(b.Scores, MaxItems-len(b.Scores)) // from here on, append would copy it again and again
		}
		b.Scores = append(b.Scores, item.Submission)
	})
}

// readScores hands take each item of a list of submissions, and stops at the limit.
func readScores(dec *jsontext.Decoder, take func(raw jsontext.Value)) error {
	if dec.PeekKind() != '[' {
		return Invalid("it is not a list; send submissions between [ and ]")
	}
	if _, err := dec.ReadToken(); err != nil {
		return err
	}
	for count := 0; dec.PeekKind() != ']'; count++ {
		if count == MaxItems {
			return InvalidField("scores", "scores has more than %d items; send them in several batches", MaxItems)
		}
		raw, err := dec.ReadValue()
		if err != nil {
			return err
		}
		take(raw)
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
