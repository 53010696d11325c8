package sheet

import (
	"fmt"
	"strings"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/spelling"
)

// LayoutFlags are a [Layout] as it is typed, on the command line or in a query.
type LayoutFlags struct {
	Member, Score, At, Name, ID string
	Segments, Tiebreaks         []string // each NAME=COLUMN, or a NAME that is also its column's
	DecimalMark, DateOrder      string

	Sides                  []string // each MEMBER=SCORE
	Match, Place, PlayedAt string
}

var (
	decimalMarks = map[string]spelling.Reading{"": 0, "point": spelling.DecimalPoint, "comma": spelling.DecimalComma}
	dateOrders   = map[string]spelling.Reading{"": 0, "dmy": spelling.DayFirst, "mdy": spelling.MonthFirst, "ymd": spelling.YearFirst}
)

// Parse returns the layout that the flags describe.
func (f LayoutFlags) Parse() (layout Layout, err error) {
	layout = Layout{Member: f.Member, Score: f.Score, At: f.At, Name: f.Name, ID: f.ID}
	var known bool
	if layout.DecimalMark, known = decimalMarks[f.DecimalMark]; !known {
		return layout, fmt.Errorf("--decimal-mark: %q is not point or comma", f.DecimalMark)
	}
	if layout.DateOrder, known = dateOrders[f.DateOrder]; !known {
		return layout, fmt.Errorf("--date-order: %q is not dmy, mdy or ymd", f.DateOrder)
	}
	if layout.Segments, err = parseMappings("--segment-column", f.Segments); err != nil {
		return layout, err
	}
	if layout.Tiebreaks, err = parseMappings("--tiebreak-column", f.Tiebreaks); err != nil {
		return layout, err
	}
	layout.MatchLayout = MatchLayout{Match: f.Match, Place: f.Place, PlayedAt: f.PlayedAt}
	for _, side := range f.Sides {
		member, score, _ := strings.Cut(side, "=")
		if member == "" || score == "" {
			return layout, fmt.Errorf("--side: %q is not a side's two columns, such as home=home_goals", side)
		}
		layout.Sides = append(layout.Sides, SideColumns{member, score})
	}
	return layout, layout.checkMatches()
}

func parseMappings(flag string, values []string) (mappings []Mapping, err error) {
	for _, value := range values {
		name, column, found := strings.Cut(value, "=")
		if !found {
			column = name
		}
		if name == "" || column == "" {
			return nil, fmt.Errorf("%s: %q is not NAME=COLUMN", flag, value)
		}
		mappings = append(mappings, Mapping{Name: name, Column: column})
	}
	return mappings, nil
}

// ParseSegments reads segments that are each written NAME:VALUE.
func ParseSegments(values []string) (laurel.Segments, error) {
	segments := laurel.Segments{}
	for _, segment := range values {
		name, value, ok := strings.Cut(segment, ":")
		if !ok {
			return nil, fmt.Errorf("--segment: %q is not NAME:VALUE, such as city:seoul", segment)
		}
		segments[name] = append(segments[name], value)
	}
	return segments, nil
}
