package export

import (
	"slices"
	"strconv"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// exportRow is an entry, with its ranking where an export has several.
type exportRow struct {
	Segment      string        `json:"segment,omitzero"`
	laurel.Final               // of which a ranking has only the entry
	Format       laurel.Format `json:"format,omitzero"` // of a time board, whose seconds an import could not tell from points
}

func newRow(rules laurel.Rules) exportRow {
	if rules.Format == laurel.FormatTime {
		return exportRow{Format: rules.Format}
	}
	return exportRow{}
}

// exportColumn is a column of a CSV or xlsx export.
type exportColumn struct {
	name  string
	kind  columnKind
	value func(*exportRow) string
}

type columnKind uint8

const (
	textColumn columnKind = iota
	numberColumn
	timeColumn // in seconds
)

// lastColumns follow the name, on the boards that have them.
var lastColumns = []string{"tier", "zone", "league_division", "league_segment", "league_rank", "league_outcome", "claimed_at", "format"}

// IsColumn reports whether an export keeps a name for a column of its own.
func IsColumn(name string) bool {
	own := append([]string{"segment", "rank", "member", "score", "members", "at", "name"}, lastColumns...)
	return slices.ContainsFunc(own, func(other string) bool { return tabular.SameName(name, other) })
}

// IsHeader reports whether some headings are those of a CSV or xlsx export.
func IsHeader(names []string) bool {
	if len(names) > 0 && names[0] == "segment" {
		names = names[1:]
	}
	for len(names) > 0 && slices.Contains(lastColumns, names[len(names)-1]) {
		names = names[:len(names)-1]
	}
	return len(names) >= 5 && slices.Equal(names[:3], []string{"rank", "member", "score"}) && slices.Equal(names[len(names)-2:], []string{"at", "name"})
}

// Qualified is the heading of a tiebreak or segment whose name alone would be taken for another column's.
func Qualified(what, name string) string { return what + "s." + name }

func (ex Export) columns(rules laurel.Rules) (columns []exportColumn) {
	add := func(name string, kind columnKind, value func(*exportRow) string) {
		columns = append(columns, exportColumn{name, kind, value})
	}
	scoreKind := numberColumn
	if rules.Format == laurel.FormatTime {
		scoreKind = timeColumn
	}

	if ex.EachSegment != "" {
		add("segment", textColumn, func(r *exportRow) string { return r.Segment })
	}
	add("rank", numberColumn, func(r *exportRow) string { return strconv.Itoa(r.Rank) })
	add("member", textColumn, func(r *exportRow) string { return r.Member })
	add("score", scoreKind, func(r *exportRow) string { return r.Score.String() })
	for _, tiebreak := range rules.Tiebreaks {
		name := tiebreak.Name
		if IsColumn(name) {
			name = Qualified("tiebreak", name)
		}
		add(name, numberColumn, func(r *exportRow) string { return r.Tiebreaks[tiebreak.Name].String() })
	}
	if rules.Matches != nil && ex.View.By == "" {
		columns = append(columns, matchColumns(rules.Matches)...)
	}
	if ex.View.By != "" {
		add("members", numberColumn, func(r *exportRow) string { return strconv.Itoa(r.Members) })
	}
	add("at", textColumn, func(r *exportRow) string { return r.At.Format(time.RFC3339Nano) })
	add("name", textColumn, func(r *exportRow) string { return r.Name() })
	if len(rules.Tiers) > 0 {
		add("tier", textColumn, func(r *exportRow) string { return r.Tier })
	}
	if ex.isOfGroups(rules) {
		add("zone", textColumn, func(r *exportRow) string { return string(r.Zone) })
	}
	if ex.Finals {
		columns = append(columns, finalsColumns(rules)...)
	}
	if scoreKind == timeColumn {
		add("format", textColumn, func(r *exportRow) string { return string(r.Format) })
	}
	return columns
}
