package httpapi

import (
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// fileMedia describes a file in any of the formats.
func fileMedia() map[string]*huma.MediaType {
	media := map[string]*huma.MediaType{}
	for _, contentType := range fileTypes {
		name, _, _ := strings.Cut(contentType, ";")
		media[name] = &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
	}
	return media
}

// uploadMedia names one type, since the type of an upload is not looked at.
func uploadMedia() map[string]*huma.MediaType {
	file := fileMedia()[mediaFile]
	file.Example = "member,score\nana,1500\nbo,1200\n"
	return map[string]*huma.MediaType{mediaFile: file}
}

func columnParam(name, about string) *param {
	return &param{name: name + "_column", about: about + " A name, or a position such as `#1`."}
}

func switchParam(name, about string) *param {
	return &param{name: name, kind: trueOrFalse, fallback: "false", about: about}
}

var importParams = []*param{
	columnParam("member", "The column of members' ids; by default, `member`."),
	columnParam("score", "The column of scores; by default, `score`."),
	columnParam("at", "When each score happened; by default, `at`, if there is one."),
	columnParam("name", "The name for each member's profile; by default, `name`, if there is one."),
	columnParam("id", "Each row's id, so that a file that has grown adds only its new rows."),
	{name: "segment_column", kind: repeatable, about: "The column of a segment, as `NAME=COLUMN`."},
	{name: "tiebreak_column", kind: repeatable, about: "The column of a tiebreak, as `NAME=COLUMN`."},

	{name: "period", about: "Write every row to this period alone."},
	{name: "segment", kind: repeatable, about: "Count every row in this segment too, as `name:value`."},
	{name: "operator", kind: oneOf, choices: []string{"best", "latest", "first", "sum", "decay"},
		about: "The operator that a missing board gets, and that any other must have."},

	switchParam("dry_run", "Check the file and report its first `ranks`, but write nothing."),
	switchParam("skip_bad_rows", "Import the good rows, even if there are bad ones."),
	switchParam("round", "Round to the places that the board has, half away from zero."),
	switchParam("no_names", "Leave profiles alone."),

	{name: "decimal_mark", kind: oneOf, choices: []string{"point", "comma"}, about: "Where the file leaves it open."},
	{name: "date_order", kind: oneOf, choices: []string{"dmy", "mdy", "ymd"}, about: "Where the file leaves it open."},
	{name: "encoding", about: "Of text that is not UTF-8, such as `windows-1252`."},
	{name: "sheet", about: "The sheet of a workbook, if several have the columns."},
}

var importNotes = map[string]note{
	"Problem.report": about("From an import: what it had found and done."),

	"ImportReport.board":          about("The board's id."),
	"ImportReport.dry_run":        about("Whether this was only a check."),
	"ImportReport.sheets":         about("The names of a workbook's sheets."),
	"ImportReport.sheet":          about("The sheet that was read."),
	"ImportReport.columns":        about("The names of the file's columns, in order. One without a name is empty."),
	"ImportReport.sample":         about("The first 10 rows, as written."),
	"ImportReport.chosen":         about("The columns that were read. Empty while the member's or the score's is not found."),
	"ImportReport.rules":          about("If the board was missing, the rules that it got or would get."),
	"ImportReport.created":        about("Whether the board was made."),
	"ImportReport.ranks":          about("From a dry run: the first 10 entries that the good rows alone give, over all time."),
	"ImportReport.rows":           about("The rows that were checked."),
	"ImportReport.accepted":       about("The rows that were applied."),
	"ImportReport.unchanged":      about("Of those, the ones that changed no entry."),
	"ImportReport.duplicates":     about("The rows that had been imported before."),
	"ImportReport.bad":            about("The rows that cannot be read, or that break the board's rules."),
	"ImportReport.refused":        about("The rows that were refused as they were written, such as for a closed period."),
	"ImportReport.names_replaced": about("The members who had another name before, or in a dry run still have."),
	"ImportReport.bad_rows":       about("The first 100 bad rows."),
	"ImportReport.refused_rows":   about("The first 100 refused rows."),
	"ImportReport.warnings":       about("What is probably not meant as it was read."),

	"SampleRow.line":        about("Where the row starts."),
	"SampleRow.cells":       about("Its first 100 cells, each cut to 80 characters."),
	"ChosenColumn.role":     about("What the column holds.", "member", "score", "at", "name", "id", "tiebreak", "segment", "tiebreaks", "segments", "data", "profile"),
	"ChosenColumn.name":     about("The name of its segment or tiebreak."),
	"ChosenColumn.position": about("Its place in `columns`, from 1."),
	"RowProblem.line":       about("Where the row starts."),
	"RowProblem.detail":     about("The line, the column, the value and what is wrong with it."),
	"ImportWarning.code": about("The kind of warning.", "names_replaced", "repeated_members", "similar_members", "similar_segments",
		"odd_times", "gap_times", "undated_rows", "rows_in_a_cell", "header_guessed", "no_rows"),
	"ImportWarning.detail": about("For people: the lines, an example and the mend."),
	"ImportWarning.count":  about("The rows that it is about."),
	"ImportWarning.lines":  about("The first 10 of their lines."),
}
