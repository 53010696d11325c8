package sheet

import (
	"math"
	"strings"

	"github.com/laurelrank/laurel/internal/files/spelling"
	"github.com/laurelrank/laurel/internal/files/tabular"
	"github.com/laurelrank/laurel/internal/value/number"
)

// timeShape is a way of writing a time.
type timeShape uint8

const (
	withHours timeShape = iota
	withMinutes
	asSeconds
	asGap // +1:23
)

// timeShapes has the range of a column's times in each shape. One mistyped as 29.10 or 2:09 is far outside the others'.
type timeShapes [asGap + 1]struct {
	count       int
	least, most float64
	sumOfLogs   float64
	example     string
}

func (t *timeShapes) add(cell tabular.Cell) {
	shape, seconds := shapeOf(cell)
	if math.IsNaN(seconds) || seconds <= 0 { // results print 0:00 for someone who did not start
		return
	}
	seen := &t[shape]
	if seen.count++; seen.count == 1 {
		seen.least, seen.most, seen.example = seconds, seconds, cell.Text
	}
	seen.least, seen.most = min(seen.least, seconds), max(seen.most, seconds)
	seen.sumOfLogs += math.Log(seconds)
}

// isOdd reports whether a whole time is probably not meant as it was read.
func (t *timeShapes) isOdd(shape timeShape, seconds float64) bool {
	usual := t.usual()
	seen := t[usual]
	if seen.count == 0 {
		return false
	}
	typical := math.Exp(seen.sumOfLogs / float64(seen.count)) // a geometric mean, which one wild time hardly moves
	if seconds < typical/10 {
		return true
	}
	return shape != usual && (seconds < seen.least/2 || seconds > seen.most*10)
}

// usual returns the commonest shape of a whole time.
func (t *timeShapes) usual() timeShape {
	usual := asGap
	for shape := range asGap {
		if t[shape].count > 0 && (usual == asGap || t[shape].count > t[usual].count) {
			usual = shape
		}
	}
	return usual
}

// shapeOf returns NaN seconds for what is no time.
func shapeOf(cell tabular.Cell) (timeShape, float64) {
	text, ok := readNumber(cell, spelling.DecimalPoint)
	if !ok {
		text, _ = readNumber(cell, spelling.DecimalComma)
	}
	value, err := number.Column{Kind: number.Float, Clock: true}.Parse(text)
	if err != nil {
		return asSeconds, math.NaN()
	}
	seconds := number.ToFloat(value)
	switch {
	case strings.HasPrefix(text, "+"):
		return asGap, seconds
	case !strings.Contains(text, ":"):
		return asSeconds, seconds
	case seconds >= 3600, strings.Count(cell.Text, ":") == 2:
		return withHours, seconds
	}
	return withMinutes, seconds
}
