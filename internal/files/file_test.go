package files_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/importer"
	"github.com/laurelrank/laurel/internal/files/sheet"
	"github.com/laurelrank/laurel/internal/files/spelling"
)

func TestEachSpellingGivesTheSameRanking(t *testing.T) {
	r := newRig(t)
	book := excelize.NewFile()
	for i, row := range [][]any{{"Member", "Score"}, {"a", 1234}, {"007", 2.125}, {"c", "-0.5"}} {
		r.must(book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	workbook, err := book.WriteToBuffer()
	r.must(err)

	for board, content := range map[string]string{
		"plain":      "member,score\na,1234\n007,2.125\nc,-0.5\n",
		"thousands":  "member,score\na,\"1,234\"\n007,2.125\nc,-0.50\n",
		"semicolons": "member;score\na;1.234\n007;2,125\nc;-0,5\n",
		"spaces":     "member\tscore\na\t1\u00a0234\n007\t2,125\nc\t−0,5\n",
		"json":       `{"member":"a","score":"1,234"}` + "\n" + `{"member":"007","score":2.125}` + "\n" + `{"member":"c","score":-5e-1}`,
		"workbook":   workbook.String(),
	} {
		r.load(content, importer.Import{Board: board}, byName)
		r.wantRanking(board, whole, "a=1234", "007=2.125", "c=-0.5")
	}
}

func TestWhatCanBeReadTwoWaysNeedsAFlag(t *testing.T) {
	r := newRig(t)
	for i, c := range []struct {
		content, flag, want string
		layout              sheet.Layout
	}{
		{"member,score\na,\"1,234\"\n", "--decimal-mark", "a=1234", sheet.Layout{DecimalMark: spelling.DecimalPoint}},
		{"member\tscore\na\t1,234\n", "--decimal-mark", "a=1.234", sheet.Layout{DecimalMark: spelling.DecimalComma}},
		{"member;score\na;1.234\n", "--decimal-mark", "a=1234", sheet.Layout{DecimalMark: spelling.DecimalComma}},
		{"member,score,at\na,1,03/04/2026\n", "--date-order", "a=1", sheet.Layout{DateOrder: spelling.MonthFirst}},
	} {
		im := importer.Import{Board: fmt.Sprint("b", i), SkipBadRows: true}
		r.board(im.Board, laurel.Rules{Type: laurel.TypeFloat, Periods: []laurel.PeriodKind{laurel.PeriodMonth}})
		_, err := r.try(c.content, im, byName)
		r.wantSaid(err, "line 2", c.flag)
		r.wantRanking(im.Board, whole)

		r.load(c.content, im, c.layout)
		view := whole
		if c.layout.DateOrder != 0 {
			view.Period = "2026-03"
		}
		r.wantRanking(im.Board, view, c.want)
	}
}

func TestTimesWithoutAZoneAreInTheBoards(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{Timezone: "Europe/Berlin", DayStart: "04:00"})
	r.load("member;score;at\n"+
		"day alone;6;03.02.2026\n"+
		"summer;5;13.05.2026 14:30:00,25\n"+
		"own zone;4;2026-05-13T14:30:00-04:00\n"+
		"skipped hour;3;2026-03-29 02:30\n"+
		"repeated hour;2;2025-10-26 02:30\n", plainly, byName)
	var got []string
	for _, entry := range r.entries("b", whole) {
		got = append(got, entry.At.Format(time.RFC3339Nano))
	}
	want := []string{"2026-02-03T03:00:00Z", "2026-05-13T12:30:00.25Z", "2026-05-13T18:30:00Z", "2026-03-29T01:00:00Z", "2025-10-26T00:30:00Z"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestBadRowsAreNamedAndNothingIsWritten(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{MaxScore: laurel.Int(100), Segments: []string{"city"}, Tiebreaks: []laurel.Tiebreak{{Name: "laps"}}})
	content := "Title\n\nwho,pts,at,city,laps,name\ngood,1,,,1\n" +
		"a,twelve,,,1\n" +
		"a,1.5,,,1\n" +
		"a,101,,,1\n" +
		",1,,,1\n" +
		"a\x1b[2J,1,,,1\n" +
		"a,1,soon,,1\n" +
		"a,1,2999-01-01,,1\n" +
		"a,1,," + strings.Repeat("x", 65) + ",1\n" +
		"a,1,,,0.5\n" +
		"a,1,,,\n" +
		"1.23457E+17,1,,,1\n" +
		"a,1,,,1," + strings.Repeat("n", 257) + "\n"
	layout := sheet.Layout{Member: "who", Score: "pts"}
	_, err := r.try(content, plainly, layout)
	r.wantSaid(err, "12 bad rows of 13; nothing was written", "--skip-bad-rows")
	for i, want := range [][2]string{
		{"pts", "twelve"}, {"pts", "1.5"}, {"pts", "101"}, {"who", "no value"}, {"who", `a\x1b[2J`}, {"at", "soon"},
		{"at", "2999-01-01"}, {"city", "xxxx"}, {"laps", "0.5"}, {"laps", "no value"}, {"who", "1.23457E+17"}, {"name", "nnnn"},
	} {
		if place := fmt.Sprintf("line %d, column %q: ", i+5, want[0]); i >= len(r.notices) ||
			!strings.HasPrefix(r.notices[i], place) || !strings.Contains(r.notices[i], want[1]) {
			t.Errorf("want %s… %s in:\n%s", place, want[1], strings.Join(r.notices, "\n"))
		}
	}
	r.wantRanking("b", whole)

	if got := r.load(content, importer.Import{SkipBadRows: true, Accept: []string{"undated_rows"}}, layout); got != (importer.Summary{Applied: 1, Bad: 12}) {
		t.Errorf("summary %+v", got)
	}
	r.wantRanking("b", whole, "good=1")
}

func TestARowOfTotalsIsNotAMember(t *testing.T) {
	r := newRig(t)
	_, err := r.try("member,score\na,1\nb,2\nTotal,3\n", plainly, byName)
	r.wantSaid(err, "line 4", "sum of the rows above")
	r.load("member,score\na,1\nb,2\nTotal,4\n", plainly, byName)
	r.wantRanking("b", whole, "Total=4", "b=2", "a=1")
}

func TestAMissingBoardIsMadeToFit(t *testing.T) {
	r := newRig(t)
	for i, c := range []struct{ scores, want string }{
		{"5.0 1e3 9223372036854775807", "integer 0 number desc"},
		{"1.50 3", "decimal 2 number desc"},
		{"1,5 2,125", "decimal 3 number desc"},
		{"1.5e-4", "decimal 5 number desc"},
		{"0.1234567891", "float 0 number desc"},
		{"0.5 9000000000000000000", "float 0 number desc"},
		{"1e30", "float 0 number desc"},
		{"1:09 59", "decimal 3 time asc"},
		{"1:23,4567", "decimal 4 time asc"},
	} {
		board := fmt.Sprint("b", i)
		r.load("member;score\na;"+strings.ReplaceAll(c.scores, " ", "\na;"), importer.Import{Board: board, Operator: laurel.OperatorBest}, byName)
		info, err := r.api.Board(board).Info(t.Context())
		r.must(err)
		if got := fmt.Sprint(info.Type, " ", info.Decimals, " ", info.Format, " ", info.Order); got != c.want {
			t.Errorf("%s makes %s; want %s", c.scores, got, c.want)
		}
	}

	im := importer.Import{Period: "2026-03", Segments: laurel.Segments{"cup": {"spring"}}}
	layout := sheet.Layout{Segments: []sheet.Mapping{{Name: "city", Column: "Town"}}, Tiebreaks: []sheet.Mapping{{Name: "gap", Column: "Goal gap"}, {Name: "goals", Column: "for"}}}
	const content = "member,score,town,for,goal_gap\na,3,oslo,9,0.5\nb,3,oslo,1,1.5\nc,4,,0,0\n"
	_, err := r.try("member,score\na,9007199254740993\nb,0.0001\n", plainly, byName)
	r.wantSaid(err, "would round 9007199254740993")
	_, err = r.try(content+"d,x,,0,0\n", im, layout)
	r.wantSaid(err, "line 5")
	if _, err := r.api.Board("b").Info(t.Context()); !errors.Is(err, laurel.ErrBoardNotFound) {
		t.Errorf("after a failed check, the board gives %v", err)
	}
	r.load(content, im, layout)
	r.wantRanking("b", laurel.View{Period: "2026-03", Segment: "cup:spring"}, "c=4", "b=3", "a=3")
	r.wantRanking("b", laurel.View{Period: "2026-03", Segment: "city:oslo"}, "b=3", "a=3")
}

func TestFlagsThatNoRowCouldMeetFailOnce(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{Segments: []string{"city"}})
	for want, c := range map[string]struct {
		importer.Import
		sheet.Layout
	}{
		"--period":                      {importer.Import{Period: "day"}, byName},
		`no segment named "x", only ci`: {importer.Import{Segments: laurel.Segments{"x": {"y"}}}, byName},
		"has no tiebreaks":              {plainly, sheet.Layout{Tiebreaks: []sheet.Mapping{{Name: "t", Column: "score"}}}},
		`no column named "when"`:        {plainly, sheet.Layout{At: "when"}},
		"make the board first":          {importer.Import{Board: "new", Period: "season:winter"}, byName},
	} {
		_, err := r.try("member,score\na,1\n", c.Import, c.Layout)
		if r.wantSaid(err, want); r.notices != nil {
			t.Errorf("rows were blamed: %q", r.notices)
		}
	}
}
