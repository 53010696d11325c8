package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/mattn/go-runewidth"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// steersTerminal reports whether r could move the cursor, start an escape sequence or reorder a line.
func steersTerminal(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// printable makes anyone's text safe for a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if steersTerminal(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// printJSON writes v indented. What could steer a terminal is escaped, which leaves the JSON's value as it was.
func printJSON(w io.Writer, v any) error {
	raw, err := json.Marshal(v, jsontext.WithIndent("  "), json.Deterministic(true))
	if err != nil {
		return err
	}
	var safe strings.Builder
	for _, r := range string(raw) {
		if r != '\n' && steersTerminal(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	_, err = fmt.Fprintln(w, safe.String())
	return err
}

// tableColumn is one column of a table of Ts.
type tableColumn[T any] struct {
	heading string
	numeric bool // aligned on the right
	cell    func(T) string
}

// printTable aligns by the width of text on a terminal, which text/tabwriter does not. Empty columns are left out.
func printTable[T any](w io.Writer, rows []T, columns []tableColumn[T]) error {
	if len(rows) == 0 {
		return nil
	}
	lines := make([][]string, 1+len(rows))
	for _, column := range columns {
		cells := []string{printable(column.heading)}
		for _, row := range rows {
			cells = append(cells, printable(column.cell(row)))
		}
		if slices.Max(cells[1:]) == "" {
			continue
		}
		width := 0
		for _, cell := range cells {
			width = max(width, runewidth.StringWidth(cell))
		}
		pad := runewidth.FillRight
		if column.numeric {
			pad = runewidth.FillLeft
		}
		for i, cell := range cells {
			lines[i] = append(lines[i], pad(cell, width))
		}
	}
	for _, cells := range lines {
		if _, err := fmt.Fprintln(w, strings.TrimRight(strings.Join(cells, "  "), " ")); err != nil {
			return err
		}
	}
	return nil
}

// newSpinner counts work of unknown size, and is silent unless w is a terminal.
func newSpinner(w io.Writer, doing string, options ...progressbar.Option) *progressbar.ProgressBar {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		w = io.Discard
	}
	return progressbar.NewOptions64(-1, append(options,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetDescription(doing),
		progressbar.OptionShowCount(),
		progressbar.OptionShowTotalBytes(false),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetSpinnerChangeInterval(0), // turn with the work, not on a timer of its own
		progressbar.OptionClearOnFinish(),
	)...)
}
