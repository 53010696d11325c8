package importer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/sheet"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// maxListed is how many rows a run names, so that one wrong flag does not flood the terminal.
const maxListed = 100

// ImportReport is what an import found and did, as far as it came.
type ImportReport struct {
	Board  string `json:"board"`
	DryRun bool   `json:"dry_run"`

	Sheets  []string             `json:"sheets,omitzero"`
	Sheet   string               `json:"sheet,omitzero"`
	Columns []string             `json:"columns"`
	Sample  []tabular.SampleRow  `json:"sample"`
	Chosen  []sheet.ChosenColumn `json:"chosen"`

	Rules   *laurel.Rules `json:"rules,omitzero"` // of a board that was missing
	Created bool          `json:"created"`
	Cleared bool          `json:"cleared"`

	// From a dry run: the first entries of one ranking as it will be.
	Ranks   []laurel.Entry `json:"ranks,omitzero"`
	Period  string         `json:"period,omitzero"`
	Segment string         `json:"segment,omitzero"`

	Rows int `json:"rows"`
	Summary

	LeftOutLines []int           `json:"left_out_lines"` // the first few
	BadRows      []RowProblem    `json:"bad_rows"`
	RefusedRows  []RowProblem    `json:"refused_rows"`
	Doubts       []sheet.Doubt   `json:"doubts"`
	Warnings     []ImportWarning `json:"warnings"`

	note string // which rankings the keys of a Redis set, or what became of a match
}

// Summary counts what became of a source's rows.
type Summary struct {
	Applied       int `json:"accepted"`
	Unchanged     int `json:"unchanged"`  // of the applied, those that changed no entry
	Repeated      int `json:"duplicates"` // had been applied by an earlier run
	LeftOut       int `json:"left_out"`   // have no result
	Bad           int `json:"bad"`
	Refused       int `json:"refused"`    // by the server
	NamesKept     int `json:"names_kept"` // in entries, since the profiles have others
	NamesReplaced int `json:"names_replaced"`
}

// RowProblem is a row that was not written, and why.
type RowProblem struct {
	Line   int    `json:"line"`
	Detail string `json:"detail"`
}

// ImportWarning is a doubt that was accepted, or another remark that does not stop an import.
type ImportWarning struct {
	Code   string `json:"code"`
	Detail string `json:"detail"`
	Count  int    `json:"count"`
	Lines  []int  `json:"lines"` // the first few
}

// good is the number of rows that have a result which the board's rules take.
func (r *ImportReport) good() int { return r.Rows - r.Bad - r.LeftOut }

// Outcome says in a line or two what the import did, or would do.
func (r *ImportReport) Outcome() string {
	first, leave, skip, keep, replace := "Imported "+count(r.Applied, "row"), "left", "skipped", "kept", "replaced"
	if r.DryRun {
		first, leave, skip, keep, replace = "Would import "+count(r.good()-r.Repeated, "row"), "leave", "skip", "keep", "replace"
	}
	if r.Unchanged > 0 {
		first += " (" + humanize.Comma(int64(r.Unchanged)) + " changed nothing)"
	}
	parts := []string{first}
	add := func(n int, verb, noun, rest string) {
		if n > 0 {
			parts = append(parts, verb+" "+count(n, noun)+rest)
		}
	}
	add(r.Repeated, leave, "row", " that had been imported before")
	add(r.LeftOut, leave+" out", "row", " without a result")
	add(r.Bad, skip, "bad row", "")
	add(r.NamesKept, keep, "name", " apart from a profile that has another")
	add(r.NamesReplaced, replace, "name", "")

	text := strings.Join(parts, ", ") + "."
	switch {
	case r.DryRun:
		text += " Nothing was written."
	case r.Cleared:
		text = "Cleared the old scores. " + text
	}
	return strings.TrimSpace(text + "\n" + r.note)
}

func (r *ImportReport) show(outline tabular.Outline) {
	r.Sheets, r.Sheet, r.Columns, r.Sample = outline.Sheets, outline.Sheet, outline.Names, outline.Sample
}

func (im *Import) warn(warning ImportWarning) {
	im.report.Warnings = append(im.report.Warnings, warning)
	im.Notify("Warning: " + warning.Detail)
}

// raise reports a doubt, which stops the import unless it has been accepted.
func (im *Import) raise(doubt sheet.Doubt) {
	if slices.Contains(im.Accept, doubt.Code) {
		im.warn(ImportWarning{doubt.Code, doubt.Detail, doubt.Count, doubt.Lines})
		return
	}
	im.report.Doubts = append(im.report.Doubts, doubt)
	im.Notify(doubt.Detail + ". " + doubt.Question)
	for _, answer := range doubt.Answers {
		im.Notify(fmt.Sprintf("  %-27s%s", flagOf(answer), answer.Label))
	}
}

func flagOf(answer sheet.Answer) string {
	return "--" + strings.ReplaceAll(answer.Parameter, "_", "-") + strings.TrimSuffix(" "+answer.Value, " true")
}

// ErrDoubts is wrapped by the error of an import that only its doubts stop.
var ErrDoubts = errors.New("the file leaves")

// doubtsError names the way on from each doubt, for a caller who reads nothing else.
func doubtsError(doubts []sheet.Doubt) error {
	var ways []string
	for _, doubt := range doubts {
		var flags []string
		for _, answer := range doubt.Answers {
			flags = append(flags, flagOf(answer))
		}
		ways = append(ways, fmt.Sprintf("for %s, pass %s", doubt.Code, strings.Join(flags, " or ")))
	}
	return fmt.Errorf("%w %s; nothing was written. Mend it or, %s", ErrDoubts, count(len(doubts), "doubt"), strings.Join(ways, "; "))
}
