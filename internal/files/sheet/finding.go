package sheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/laurelrank/laurel/internal/value/lists"
)

const maxLinesNamed = 10

// Finding gathers the rows that one remark is about. The zero Finding has none.
type Finding struct {
	Count   int
	Lines   []int  // the lowest, ascending
	last    int    // the highest line
	example string // from the first of them
}

// Add calls example only if the row is the first so far, since rows may be met in any order.
func (f *Finding) Add(line int, example func() string) {
	f.Count, f.last = f.Count+1, max(f.last, line)
	i, _ := slices.BinarySearch(f.Lines, line+1)
	if i == 0 {
		f.example = example()
	}
	if i < maxLinesNamed {
		f.Lines = slices.Insert(f.Lines, i, line)
		f.Lines = f.Lines[:min(len(f.Lines), maxLinesNamed)]
	}
}

// String lists the lines and gives the example, as in "lines 2, 5 and 40 more: …".
func (f Finding) String() string {
	numbers := slices.Compact(lists.Map(f.Lines, strconv.Itoa)) // a JSON array may be all on one line
	where := "lines " + strings.Join(numbers, ", ")
	switch more := f.Count - len(f.Lines); {
	case more > 0:
		where += fmt.Sprintf(" and %s more", humanize.Comma(int64(more)))
	case len(numbers) == 1:
		where = "line " + numbers[0]
	}
	return where + ": " + f.example
}
