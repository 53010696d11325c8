package transfer

import (
	"slices"
	"strconv"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// exportRow is an entry, with its ranking where an export has several.
type exportRow struct {
	Segment string `json:"segment,omitzero"`
	laurel.Entry
}

// exportColumn is a column of a CSV or xlsx export.
type exportColumn struct {
	name     string
	isNumber bool
	value    func(*exportRow) string
}

// isExportColumn reports whether an export keeps a name for a column of its own.
func isExportColumn(name string) bool {
	own := []string{"segment", "rank", "member", "score", "members", "at", "name"}
	return slices.ContainsFunc(own, func(other string) bool { return tabular.SameName(name, other) })
}

func isExportHeader(names []string) bool {
	if len(names) > 0 && names[0] == "segment" {
		names = names[1:]
	}
	return len(names) >= 5 && slices.Equal(names[:3], []string{"rank", "member", "score"}) && slices.Equal(names[len(names)-2:], []string{"at", "name"})
}

func (ex Export) columns(tiebreaks []laurel.Tiebreak) (columns []exportColumn) {
	text := func(name string, value func(*exportRow) string) {
		columns = append(columns, exportColumn{name, false, value})
	}
	number := func(name string, value func(*exportRow) string) {
		columns = append(columns, exportColumn{name, true, value})
	}

	if ex.EachSegment != "" {
		text("segment", func(r *exportRow) string { return r.Segment })
	}
	number("rank", func(r *exportRow) string { return strconv.Itoa(r.Rank) })
	text("member", func(r *exportRow) string { return r.Member })
	number("score", func(r *exportRow) string { return r.Score.String() })
	for _, tiebreak := range tiebreaks {
		name := tiebreak.Name
		if isExportColumn(name) {
			name = qualified("tiebreak", name)
		}
		number(name, func(r *exportRow) string { return r.Tiebreaks[tiebreak.Name].String() })
	}
	if ex.View.By != "" {
		number("members", func(r *exportRow) string { return strconv.Itoa(r.Members) })
	}
	text("at", func(r *exportRow) string { return r.At.Format(time.RFC3339Nano) })
	text("name", func(r *exportRow) string {
		if r.Profile == nil {
			return ""
		}
		return r.Profile.Name
	})
	return columns
}
