package tabular

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

var memberAndScore = []Column{
	{Name: "member", Required: true, Flag: "--member-column"},
	{Name: "score", Required: true, Flag: "--score-column"},
}

// read returns each row as "line: member|score", or "line: " and its fault.
func read(t *testing.T, content string, opts Options) ([]string, error) {
	t.Helper()
	file, err := Spool(t.Context(), strings.NewReader(content), opts)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	table, err := file.Table(memberAndScore)
	if err != nil {
		return nil, err
	}
	var rows []string
	for row, err := range table.Rows() {
		switch {
		case err != nil:
			return nil, err
		case row.Fault != nil:
			rows = append(rows, fmt.Sprintf("%d: %v", row.Line, row.Fault))
		default:
			rows = append(rows, fmt.Sprintf("%d: %s|%s", row.Line, row.Cells[0].Text, row.Cells[1].Text))
		}
	}
	return rows, nil
}

func TestFormsOfText(t *testing.T) {
	const clean = "member,score\n007,1\n\"Müller, J\",2\n"
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String("member\tscore\r\n007\t1\r\nMüller, J\t2\r\n")
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for name, c := range map[string]struct {
		content       string
		first, second int
		opts          Options
	}{
		"clean":               {clean, 2, 3, Options{}},
		"mark and CRLF":       {"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), 2, 3, Options{}},
		"lone CR":             {strings.ReplaceAll(clean, "\n", "\r"), 2, 3, Options{}},
		"no last line end":    {strings.TrimSpace(clean), 2, 3, Options{}},
		"UTF-16LE":            {utf16(unicode.LittleEndian), 2, 3, Options{}},
		"UTF-16BE":            {utf16(unicode.BigEndian), 2, 3, Options{}},
		"named encoding":      {strings.Replace(clean, "ü", "\xfc", 1), 2, 3, Options{Encoding: "latin1"}},
		"semicolons":          {"sep=;\n\"member\";\"score\"\n007;1\nMüller, J;2\n", 3, 4, Options{}},
		"tabs, an empty cell": {"member\tnote\tscore\n\"007\"\t\t1\nMüller, J\t5\" tall\t2\n", 2, 3, Options{}},
		"padding":             {" Member , SCORE \n 007\u00a0, 1 \n \"Müller, J\" , \"2\" \n", 2, 3, Options{}},
		"title, empty rows":   {"Cup results, spring; final\n,\n\n" + strings.Replace(clean, "007", ",\n \n007", 1) + ",,\n", 7, 8, Options{}},
		"extra columns":       {"score,note,member\n1,\"two\nlines\",007\n2,,\"Müller, J\"\n", 2, 4, Options{}},
		"trailing separators": {"member,score\n007,1,\n\"Müller, J\",2,\n", 2, 3, Options{}},
		"JSON array":          {"[\n {\"member\": \"007\",\n  \"score\": 1},\n {\"score\": 2,\n  \"member\": \"Müller, J\"}\n]\n", 2, 4, Options{}},
		"JSON in an object":   {"{\"title\": \"Cup\", \"tags\": [\"x\"], \"data\": {\"rows\": [\n{\"member\": \"007\", \"score\": 1, \"laps\": [{}]},\n{\"score\": 2, \"member\": \"Müller, J\"}]}, \"more\": []}\n", 2, 3, Options{}},
		"JSON Lines":          {"\ufeff{\"member\":\"007\",\"score\":1}\r\n\r\n{\"x\":[{}],\"Score\":\"2\",\"Member\":\"M\\u00fcller, J\"}", 1, 3, Options{}},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := read(t, c.content, c.opts)
			want := []string{fmt.Sprintf("%d: 007|1", c.first), fmt.Sprintf("%d: Müller, J|2", c.second)}
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("error %v, rows (-want +got):\n%s", err, diff)
			}
		})
	}
}

func TestAFaultyRowDoesNotEndTheTable(t *testing.T) {
	for content, fault := range map[string]string{
		"member,score\na,1,234\nz,9\n":                                      `2: the row has 3 cells and the header 2, the last being "234"`,
		"member,score,note\nb,1,\na,1,234,\nz,9,\n":                         "3: the row has 4 cells",
		"member,score\n\"a\"b,1\nz,9\n":                                     "2: \"\\\"a\\\"b,1\" has text after a closing quote",
		"{\"member\":\"a\",\n{\"member\":\"z\",\"score\":9}":                "is not one whole JSON object",
		"{\"score\":1}{}\n{\"member\":\"z\",\"score\":9}":                   "is not one whole JSON object",
		"{\"score\":1,\"score\":2}\n{\"member\":\"z\",\"score\":9}":         "with distinct keys",
		"{\"Score\":1,\"SCORE\":2}\n{\"member\":\"z\",\"score\":9,\"x\":0}": `two columns are named "score"`,
	} {
		rows, err := read(t, content, Options{})
		if err != nil || len(rows) < 2 || !strings.Contains(rows[len(rows)-2], fault) || !strings.HasSuffix(rows[len(rows)-1], "z|9") {
			t.Errorf("%q gives %q, %v; want %q and then the last row", content, rows, err, fault)
		}
	}
}

func TestRefusedText(t *testing.T) {
	long := strings.Repeat("x", maxLineBytes+10)
	for name, c := range map[string]struct {
		content, want string
		opts          Options
	}{
		"missing column":          {"Cup\nPlayer;Score;\x1b[2J\na;1;2\n", `no column named "member"; line 2 has "Player", "Score", "\x1b[2J"; choose with --member-column`, Options{}},
		"missing key":             {`{"member":"a","points":1}`, `no column named "score"; line 1 has "member", "points"`, Options{}},
		"repeated column":         {"member,score,score\n", `two columns are named "score"`, Options{}},
		"not UTF-8":               {"member,score\na,1\nM\xfcller,2\n", `line 3 is not UTF-8 text: "M\xfcller,2"; save the file as UTF-8, or name its encoding, such as --encoding`, Options{}},
		"UTF-16 without a mark":   {"m\x00e\x00\n\x00", "--encoding", Options{}},
		"wrong encoding":          {"member,score\nM\xfcller,2\n", "line 2 is not in the encoding", Options{Encoding: "utf-8"}},
		"unknown encoding":        {"member,score\n", `--encoding "morse" is not known`, Options{Encoding: "morse"}},
		"long line":               {"member,score\n" + long, "line 2 is longer than the limit of 1 MiB", Options{}},
		"long JSON line":          {`{"member":"` + long, "line 1 is longer than the limit of 1 MiB", Options{}},
		"unclosed quote":          {"member,score,note\na,1,\"oops\nb,2,\n", "line 2 opens a quote", Options{}},
		"quote closed by luck":    {"member,score\n\"a,1\nb,2\n\"c\"d\",3\n", "line 2 opens a quote", Options{}},
		"array cut short":         {`[{"member":"a","score":1},` + "\n" + `{"member":"b"`, "damaged: line 2", Options{}},
		"JSON under a comment":    {"// scores\n" + `[{"member":"a","score":1}]`, "line 2 is JSON", Options{}},
		"two arrays":              {`[{"member":"a","score":1}][]`, "more follows its end", Options{}},
		"two arrays in an object": {`{"men":[{"member":"a","score":1}],"women":[{}]}`, `"/men", "/women"`, Options{}},
		"object cut short":        {`{"rows":[{"member":"a","score":1},` + "\n" + `{"member":"b"`, "damaged: line 2", Options{}},
		"long item":               {`[{"member":"` + long, "item 1 of the array is longer than the limit", Options{}},
		"xls":                     {"\xd0\xcf\x11\xe0rest", "save it as .xlsx", Options{}},
		"sheet of a CSV":          {"member,score\n", "--sheet is for xlsx", Options{Sheet: "A"}},
	} {
		t.Run(name, func(t *testing.T) {
			if rows, err := read(t, c.content, c.opts); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %q, %v; want an error with %q", rows, err, c.want)
			}
		})
	}
}

func TestAFileThatChangesIsNotReadAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "scores.csv")
	save := func(content string) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	save("member,score\na,1\n")
	file, err := Open(t.Context(), path, Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	table, err := file.Table(memberAndScore)
	if err != nil {
		t.Fatal(err)
	}
	save("member,score\na,1000\n")
	for _, err = range table.Rows() {
		break
	}
	if err == nil || !strings.Contains(err.Error(), "changed") {
		t.Errorf("got %v; want an error about the change", err)
	}
}

func TestDefuse(t *testing.T) {
	check := func(text, want string) {
		if got := Defuse(text); got != want || Restore(got) != text {
			t.Errorf("Defuse(%q) = %q, restored as %q; want %q", text, got, Restore(got), want)
		}
	}
	for _, text := range []string{"=1+1", "+1", "-x", "@a", "\ta", "\ra", " =1", "'=1", "＝1", "＠a", `"=1"`} {
		check(text, "'"+text)
	}
	check("x;=1+1;y; -2", "x;'=1+1;y;' -2")
	check("=a;'=b", "'=a;''=b")
	for _, text := range []string{"a=1", "a;b;", "'tis", "'", ""} {
		check(text, text)
	}
}

func TestOneLineThatIsARowKeepsItsArray(t *testing.T) {
	got, err := read(t, `{"member":"a","score":1,"laps":[{"member":"b","score":2}]}`, Options{})
	if err != nil || !cmp.Equal(got, []string{"1: a|1"}) {
		t.Errorf("got %q, %v", got, err)
	}
}
