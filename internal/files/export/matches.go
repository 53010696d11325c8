package export

import (
	"cmp"
	"strconv"

	"github.com/laurelrank/laurel"
)

// matchColumns hold an entry's record and, under a system that has one, its rating.
func matchColumns(rules *laurel.MatchRules) []exportColumn {
	ofRecord := func(name string, value func(*laurel.Record) string) exportColumn {
		return exportColumn{name, numberColumn, func(r *exportRow) string { return value(cmp.Or(r.Record, &laurel.Record{})) }}
	}
	ofRating := func(name string, value func(*laurel.Rating) float64) exportColumn {
		return exportColumn{name, numberColumn, func(r *exportRow) string { return laurel.Float(value(cmp.Or(r.Rating, &laurel.Rating{}))).String() }}
	}
	columns := []exportColumn{
		ofRecord("played", func(r *laurel.Record) string { return strconv.Itoa(r.Played) }),
		ofRecord("won", func(r *laurel.Record) string { return strconv.Itoa(r.Won) }),
		ofRecord("drawn", func(r *laurel.Record) string { return strconv.Itoa(r.Drawn) }),
		ofRecord("lost", func(r *laurel.Record) string { return strconv.Itoa(r.Lost) }),
		ofRecord("for", func(r *laurel.Record) string { return cmp.Or(r.For, laurel.Int(0)).String() }),
		ofRecord("against", func(r *laurel.Record) string { return cmp.Or(r.Against, laurel.Int(0)).String() }),
	}
	if rules.System != laurel.SystemGlicko2 && rules.System != laurel.SystemOpenSkill {
		return columns
	}
	return append(columns,
		ofRating("mean", func(r *laurel.Rating) float64 { return r.Mean }),
		ofRating("deviation", func(r *laurel.Rating) float64 { return r.Deviation }))
}
