package httpapi

import (
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/laurelrank/laurel/internal/files/sheet"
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
	columnParam("member", "The column of members' ids; by default, `member`. `first+last` joins two, as it does for a name or a segment."),
	columnParam("score", "The column of scores; by default, `score`."),
	columnParam("at", "When each score happened; by default, `at`, if there is one."),
	columnParam("name", "The name for each member's profile; by default, `name`, if there is one."),
	columnParam("id", "Each row's id, so that it counts once in whatever file it comes."),
	{name: "segment_column", kind: repeatable, about: "The column of a segment, as `NAME=COLUMN`."},
	{name: "tiebreak_column", kind: repeatable, about: "The column of a tiebreak, as `NAME=COLUMN`."},

	{name: "side", kind: repeatable, about: "Make a match of each row: the columns of one side, as `MEMBER=SCORE`."},
	{name: "match", about: "Make one match of the whole file, or replace the one with this id."},
	columnParam("place", "The places in that match; by default it is placed by its scores, lowest first for times or with `order=asc`."),
	{name: "at", about: "When that match was played; by default, the file's last date, or else now."},

	{name: "period", about: "Write every row to this period alone."},
	{name: "segment", kind: repeatable, about: "Count every row in this segment too, as `name:value`."},
	{name: "operator", kind: oneOf, choices: []string{"best", "latest", "first", "sum", "decay"},
		about: "The operator that a missing board gets, and that any other must have."},
	{name: "order", kind: oneOf, choices: orders, about: "Likewise. `asc` if lower is better."},
	{name: "ranks", kind: oneOf, choices: []string{"ordinal", "competition", "dense"}, about: "Likewise."},
	{name: "title", about: "The title that a missing board gets."},
	switchParam("no_new_board", "Fail if the board is missing."),

	{name: "accept", kind: someOf, choices: sheet.DoubtCodes(), about: "Take the rows of these doubts as they are."},
	switchParam("merge_similar", "Take a member or segment that is spelled nearly like an earlier one for that one."),
	switchParam("again", "Count rows that have been imported before."),
	switchParam("replace", "Once the file has passed its check, empty `period`, or the whole board, first. Needs an admin key."),
	switchParam("rename", "Give profiles the file's names, where they have others."),

	switchParam("dry_run", "Check the file and report the first `ranks` as they would be, but write nothing."),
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
	"ImportReport.ranks":          about("From a dry run: the first 10 entries as they would be after the import, with their names."),
	"ImportReport.period":         about("The period of `ranks`."),
	"ImportReport.segment":        about("The segment of `ranks`, if they are not the whole board's."),
	"ImportReport.cleared":        about("Whether `replace` emptied the period or the board."),
	"ImportReport.left_out":       about("The rows without a result, such as `DNF`, and the notes below the table."),
	"ImportReport.left_out_lines": about("The first 10 of their lines."),
	"ImportReport.names_kept":     about("The rows whose name went into the entry's `data`, since the profile has another."),
	"ImportReport.doubts":         about("The questions that stop the import until each is answered."),
	"ImportReport.rows":           about("The rows that were checked."),
	"ImportReport.accepted":       about("The rows that were applied."),
	"ImportReport.unchanged":      about("Of those, the ones that changed no entry."),
	"ImportReport.duplicates":     about("The rows that had been imported before."),
	"ImportReport.bad":            about("The rows that cannot be read, or that break the board's rules."),
	"ImportReport.refused":        about("The rows that were refused as they were written, such as for a closed period."),
	"ImportReport.names_replaced": about("With `rename`: the members who had another name, or in a dry run still have."),
	"ImportReport.bad_rows":       about("The first 100 bad rows."),
	"ImportReport.refused_rows":   about("The first 100 refused rows."),
	"ImportReport.warnings":       about("Doubts that were accepted, and other remarks."),

	"SampleRow.line":        about("Where the row starts."),
	"SampleRow.cells":       about("Its first 100 cells, each cut to 80 characters."),
	"ChosenColumn.role":     about("What the column holds.", "member", "score", "at", "name", "id", "tiebreak", "segment", "tiebreaks", "segments", "data", "profile"),
	"ChosenColumn.name":     about("The name of its segment or tiebreak."),
	"ChosenColumn.position": about("Its place in `columns`, from 1."),
	"RowProblem.line":       about("Where the row starts."),
	"RowProblem.detail":     about("The line, the column, the value and what is wrong with it."),
	"Doubt.code":            about("The kind of doubt.", sheet.DoubtCodes()...),
	"Doubt.detail":          about("For people: the lines, and an example."),
	"Doubt.count":           about("The rows that it is about."),
	"Doubt.lines":           about("The first 10 of their lines."),
	"Doubt.question":        about("For people."),
	"Doubt.answers":         about("The ways on, besides mending the file."),
	"Answer.label":          about("For people."),
	"Answer.parameter":      about("The parameter of the import to add."),
	"Answer.value":          about("Its value."),
	"ImportWarning.code":    about("The kind of warning.", append(sheet.DoubtCodes(), "names_replaced", "names_differ", "match_replaced", "header_guessed", "no_rows")...),
	"ImportWarning.detail":  about("For people: the lines, and an example."),
	"ImportWarning.count":   about("The rows that it is about."),
	"ImportWarning.lines":   about("The first 10 of their lines."),
}
