package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
)

// Ranking names one ordered list of a board, and says where it is stored.
type Ranking struct {
	Period  *Period
	Segment string // empty for the whole board
	By      string // in a ranking of teams, their segment name; there is then no Segment
	Table   store.Table
}

// Ranking is a period's ranking of one segment, or of the whole board if segment is empty.
func (s *Set) Ranking(p *Period, segment string) Ranking {
	if segment == "" {
		return Ranking{Period: p, Table: p.Whole}
	}
	return Ranking{Period: p, Segment: segment, Table: s.Table(p.Tables.RankingName(segment))}
}

// RankingsAmong returns the rankings of members that some of a shard's tables hold.
func (s *Set) RankingsAmong(tables []store.Table) ([]Ranking, error) {
	var rankings []Ranking
	for _, table := range tables {
		prefix, segment, isRanking := layout.ParseRanking(table.Name)
		if !isRanking {
			continue
		}
		p, err := s.Stored(prefix)
		if err != nil {
			return nil, err
		}
		rankings = append(rankings, Ranking{Period: p, Segment: segment, Table: table})
	}
	return rankings, nil
}

// CheckSegment checks a segment that a caller wrote as name:value. The empty segment is the whole board.
func (s *Set) CheckSegment(segment string) error {
	if segment == "" {
		return nil
	}
	name, value, found := strings.Cut(segment, ":")
	if !found {
		return fault.Invalid("segment", `segment is %s; write it as name:value, such as "city:seoul"`, fault.Quote(segment))
	}
	return cmp.Or(s.checkSegmentName("segment", name), input.SegmentValue("segment", value))
}

// IsSentSegment reports whether submissions can give a segment with this name.
func (s *Set) IsSentSegment(name string) bool {
	return slices.Contains(s.Rules.Segments, name) && !s.isOwnSegment(name)
}

func (s *Set) checkSegmentName(field, name string) error {
	if !s.isOwnSegment(name) && !slices.Contains(s.Rules.Segments, name) {
		return fault.Invalid(field, "the board has no segment %s; use one of its segments, or add it to them: %s",
			fault.Quote(name), fault.List(s.Rules.Segments))
	}
	return nil
}
