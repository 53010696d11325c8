package wire

import (
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
)

// boardScores is the list in a call to many boards. It keeps the fault of its first bad item.
type boardScores struct {
	scores []laurel.BoardSubmission
	fault  error
}

// DecodeBoardScores reads the body of a call to many boards. One bad item refuses it all.
func DecodeBoardScores(body []byte) ([]laurel.BoardSubmission, error) {
	if !utf8.Valid(body) {
		return nil, checkGrammar(body)
	}
	var request struct {
		Scores boardScores `json:"scores"`
	}
	if err := decode(body, &request, batchOptions); err != nil {
		return nil, err
	}
	if request.Scores.scores == nil {
		return nil, errNoScores
	}
	return request.Scores.scores, request.Scores.fault
}

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (b *boardScores) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if b.scores != nil {
		return repeated("scores")
	}
	b.scores = []laurel.BoardSubmission{}
	return readScores(dec, func(raw jsontext.Value) {
		if b.fault != nil {
			return
		}
		sent, err := decodeBoardSubmission(raw)
		if err != nil {
			b.fault = fault.Within(input.Item("scores", len(b.scores)), err)
		}
		b.scores = append(b.scores, sent)
	})
}

func decodeBoardSubmission(body []byte) (laurel.BoardSubmission, error) {
	var item struct {
		Board string `json:"board"`
		submission
	}
	if err := decodeMeasured(body, &item, strict); err != nil {
		return laurel.BoardSubmission{}, err
	}
	if item.Board == "" {
		return laurel.BoardSubmission{}, InvalidField("board", "board is missing; send the id of the board that the score is for")
	}
	err := item.unshadow(body)
	return laurel.BoardSubmission{Board: item.Board, Submission: item.Submission}, err
}
