package rules

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/merge"
	"github.com/laurelrank/laurel/internal/value/number"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// Shape is how the entries of a ranking are stored, ordered and shown.
type Shape struct {
	merge.Rule
	Style     ranking.Style
	Tiebreaks []string // the names of the columns after the score
	Tiers     []Tier
	Team      *laureltype.Team // nil in a ranking of members
	Scoring   *match.Scoring   // nil unless the entries are members, and come from matches

	hasTotals bool // under total_of, whose totals have the number of their parts as Extra
}

func shapeOf(r *laureltype.Rules) *Shape {
	s := &Shape{Style: ranking.Style(slices.Index(rankStyles, r.Ranks)), Tiebreaks: tiebreakNames(r)}
	s.HalfLife = merge.HalfLife(r.HalfLife)
	s.Codec.Ties = sortkey.Ties(slices.Index(tieOrders, r.Ties))
	for _, column := range append(columnsOf(r), matchColumns(r)...) {
		kind := number.Kind(slices.Index(numberTypes, column.Type))
		s.Columns = append(s.Columns, number.Column{Kind: kind, Decimals: column.Decimals})
		s.Codec.Descending = append(s.Codec.Descending, column.Order == laureltype.OrderDesc)
	}
	s.Columns[0].Clock = r.Format == laureltype.FormatTime
	if r.TotalOf != "" {
		s.hasTotals = true
		s.rankByParts(0)
	}
	return s
}

// Table is the table with a given name for entries of this shape.
func (s *Shape) Table(name string) store.Table {
	return layout.Ranking(name, s.Codec, s.Style == ranking.Dense)
}

// Parse reads a number that a caller sent for a column. Column 0 is the score.
func (s *Shape) Parse(field string, column int, n laureltype.Number) (int64, error) {
	if n.IsZero() {
		return 0, fault.Invalid(field, "%s is missing; send a number", field)
	}
	value, err := s.Columns[column].Parse(n.String())
	if err != nil {
		return 0, numberFault(field, err)
	}
	return value, nil
}

// ParseBound reads a number that scores are compared with, which may lie between two that the board can hold. It
// then returns the lower of those, and exact is false.
func (s *Shape) ParseBound(field string, n laureltype.Number) (floor int64, exact bool, err error) {
	if n.IsZero() {
		return 0, false, fault.Invalid(field, "%s is missing; send a number", field)
	}
	floor, exact, err = s.Columns[0].ParseFloor(n.String())
	if err != nil {
		return 0, false, numberFault(field, err)
	}
	return floor, exact, nil
}

func numberFault(field string, err error) error {
	if errors.Is(err, number.ErrRange) {
		return fault.In(field, laureltype.ErrOutOfRange, "%s: %v", field, err)
	}
	return fault.Invalid(field, "%s: %v", field, err)
}

// Number is a column's value as replies show it.
func (s *Shape) Number(column int, value int64) laureltype.Number {
	return laureltype.Text(s.Columns[column].Format(value))
}

// ScoreNow is the score that an entry stands for at the moment. Only a decaying one changes with time.
func (s *Shape) ScoreNow(e *sortkey.Entry, now time.Time) int64 {
	if s.HalfLife == 0 {
		return e.Columns[0]
	}
	return number.FromFloat(s.HalfLife.Value(e.Columns[0], now.UnixMicro()))
}

// Show fills in the fields of an entry that come from its stored columns, time and data.
func (s *Shape) Show(entry *laureltype.Entry, stored *sortkey.Entry, now time.Time) {
	entry.Score = s.Number(0, s.ScoreNow(stored, now))
	entry.At = time.UnixMicro(stored.At).UTC()
	if len(s.Tiebreaks) > 0 {
		entry.Tiebreaks = make(map[string]laureltype.Number, len(s.Tiebreaks))
		for i, name := range s.Tiebreaks {
			entry.Tiebreaks[name] = s.Number(i+1, stored.Columns[i+1])
		}
	}
	if s.hasTotals {
		entry.Parts = int(stored.Extra)
	}
	switch {
	case s.Team != nil:
		entry.Members = int(stored.Extra) // and its data is the tally
	case s.Scoring != nil:
		s.showState(entry, stored)
	case stored.Data != "":
		entry.Data = json.RawMessage(stored.Data)
	}
}

// Decode returns nil for an absent row. Otherwise it fills in and returns room, which saves an allocation.
func (s *Shape) Decode(room *sortkey.Entry, c store.Content) (*sortkey.Entry, error) {
	if c.State == store.Absent {
		return nil, nil
	}
	var err error
	*room, err = s.Codec.Decode(c.Value)
	return room, err
}

// Likes is the number of likes in a whole-board row.
func (s *Shape) Likes(c store.Content) int {
	if c.State == store.Absent {
		return 0
	}
	entry, _ := s.Codec.Decode(c.Value) // damage is reported wherever the entry itself is read
	return int(entry.Likes)
}
