package layout

import (
	"strings"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// Period is the common prefix of the names of one period's tables, "period/KIND/ID/", by which they are found and
// deleted together.
type Period string

// AllPeriods is the prefix of every [Period].
const AllPeriods = "period/"

const (
	wholeRanking   = "rank"
	segmentRanking = "rank/"
)

// KindPrefix is the prefix of every [Period] of one kind.
func KindPrefix(kind string) string { return AllPeriods + kind + "/" }

// PeriodOf is the period with the given kind and id.
func PeriodOf(kind, id string) Period { return Period(AllPeriods + kind + "/" + id + "/") }

// ID is the period's id.
func (p Period) ID() string {
	name := strings.TrimSuffix(string(p), "/")
	return name[strings.LastIndexByte(name, '/')+1:]
}

// RankingName names the table of a segment, or of the whole board if segment is empty.
func (p Period) RankingName(segment string) string {
	if segment == "" {
		return string(p) + wholeRanking
	}
	return p.SegmentPrefix() + segment
}

// SegmentPrefix is what precedes the segment in a RankingName.
func (p Period) SegmentPrefix() string { return string(p) + segmentRanking }

// Likes leads from members to those who like their entry.
func (p Period) Likes() Relation { return relation(string(p) + "likes") }

// Actors leads from members to the actors who have counted for them.
func (p Period) Actors() Relation { return relation(string(p) + "actors") }

// SegmentIndex says which segments each member is in, on a board with segments_per_member. It has a listed row for
// each [Pair] of a member and a segment, and a hidden one under the member, with their number.
func (p Period) SegmentIndex() store.Table { return store.Table{Name: string(p) + "segments"} }

// Ranking is the table with the given name for entries in a codec. Keys and values are the codec's.
func Ranking(name string, codec sortkey.Codec, dense bool) store.Table {
	return store.Table{Name: name, SortSize: uint8(codec.SortSize()), TieSize: uint8(codec.TieSize()), Dense: dense}
}

// ParsePeriod returns the period that a table belongs to, if any.
func ParsePeriod(table string) (Period, bool) {
	parts := strings.SplitAfterN(table, "/", 4)
	if len(parts) < 4 || parts[0] != AllPeriods {
		return "", false
	}
	return Period(strings.TrimSuffix(table, parts[3])), true
}

// ParseRanking is the inverse of RankingName.
func ParseRanking(table string) (period Period, segment string, ok bool) {
	if period, ok = ParsePeriod(table); !ok || table[len(period):] == wholeRanking {
		return period, "", ok
	}
	segment, ok = strings.CutPrefix(table[len(period):], segmentRanking)
	return period, segment, ok
}
