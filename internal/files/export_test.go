package files_test

import (
	"fmt"
	"io"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/export"
	"github.com/laurelrank/laurel/internal/files/importer"
)

func (r *rig) export(ex export.Export) string {
	r.Helper()
	var out strings.Builder
	if ex.Board.ID() == "" {
		ex.Board = r.db.Board("b")
	}
	ex.Now = r.now
	r.must(ex.To(r.Context(), &out))
	return out.String()
}

// fillAwkwardly makes the board "b" of all that is easy to lose on the way.
func (r *rig) fillAwkwardly() {
	r.board("b", laurel.Rules{Tiebreaks: []laurel.Tiebreak{{Name: "z"}, {Name: "a", Type: laurel.TypeDecimal, Decimals: 3}}})
	for i, s := range []laurel.Submission{
		{Member: "=1+1", Score: laurel.Int(math.MaxInt64), Data: []byte(`{"id":9007199254740993}`)},
		{Member: "'@x", Score: laurel.Int(-5)},
		{Member: `Lee, "J"`, Score: laurel.Int(-5)},
	} {
		s.At = time.Date(2026, 3, 4, 10, 0, 0, (1+i)*1000, time.UTC)
		s.Tiebreaks = map[string]laurel.Number{"z": laurel.Int(int64(-i)), "a": laurel.Text(fmt.Sprint(i+1, ".234"))}
		_, err := r.api.Board("b").Submit(r.Context(), s)
		r.must(err)
	}
	r.must(r.api.Member("'@x").SetProfile(r.Context(), laurel.Profile{Name: "-李", URL: "https://example.com/x"}))
}

func TestCSVExport(t *testing.T) {
	r := newRig(t)
	r.fillAwkwardly()
	const want = `rank,member,score,z,a,at,name
1,'=1+1,9223372036854775807,0,1.234,2026-03-04T10:00:00.000001Z,
2,''@x,-5,-1,2.234,2026-03-04T10:00:00.000002Z,'-李
3,"Lee, ""J""",-5,-2,3.234,2026-03-04T10:00:00.000003Z,
`
	if diff := cmp.Diff(want, r.export(export.Export{})); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}

	info, err := r.api.Board("b").Info(t.Context())
	r.must(err)
	marked := r.export(export.Export{BOM: true})
	r.must(r.api.Board("b").Delete(t.Context()))
	r.must(r.api.Member("'@x").Erase(t.Context()))
	r.board("b", info.Rules)
	r.load(marked, plainly, byName)
	if diff := cmp.Diff(marked, "\ufeff"+r.export(export.Export{})); diff != "" {
		t.Errorf("after an import (-want +got):\n%s", diff)
	}
}

func TestJSONLinesImportBackWithoutLoss(t *testing.T) {
	r := newRig(t)
	r.fillAwkwardly()
	view := laurel.View{Profiles: true}
	want, lines := r.entries("b", view), r.export(export.Export{Format: export.JSONLines})
	r.must(r.api.Member("'@x").Erase(t.Context()))

	r.load(lines, importer.Import{Board: "copy"}, byName)
	if diff := cmp.Diff(want, r.entries("copy", view), numbersEqual); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}

	r.board("narrow", laurel.Rules{})
	_, err := r.try(lines, importer.Import{Board: "narrow"}, byName)
	r.wantSaid(err, "line 1", "tiebreak")
}

func TestAnEntrysRankIsNotTheBoardsOwnRank(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{Tiebreaks: []laurel.Tiebreak{{Name: "rank"}}})
	r.load("member,score,rank\na,5,40\n", plainly, byName)
	r.board("copy", laurel.Rules{Tiebreaks: []laurel.Tiebreak{{Name: "rank"}}, Segments: []string{"rank"}})
	r.load(r.export(export.Export{Format: export.JSONLines}), importer.Import{Board: "copy"}, byName)
	if diff := cmp.Diff(r.entries("b", whole), r.entries("copy", whole), numbersEqual); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	r.wantRanking("copy", laurel.View{Segment: "rank:1"})
}

func TestADecayedScoreIsNotDecayedTwice(t *testing.T) {
	r := newRig(t)
	r.skew.Store(int64(time.Since(time.Date(2026, 6, 15, 12, 0, 0, 0, time.UTC))))
	const halfLife = 1000 * time.Hour
	rules := laurel.Rules{Operator: laurel.OperatorDecay, HalfLife: laurel.Duration(halfLife)}
	r.board("b", rules)
	r.board("copy", rules)
	_, err := r.api.Board("b").Submit(t.Context(), laurel.Submission{Member: "a", Score: laurel.Int(100), At: time.Now().Add(-halfLife)})
	r.must(err)
	r.load(r.export(export.Export{Format: export.JSONLines}), importer.Import{Board: "copy"}, byName)
	if got := r.entries("copy", whole)[0].Score.Float64(); math.Abs(got-50) > 1 {
		t.Errorf("the copy has %v; want about 50", got)
	}
}

// writerFunc calls a function for each write.
type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestAnExportStaysInItsPeriod(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{Periods: []laurel.PeriodKind{laurel.PeriodDay}, Segments: []string{"city"}})
	var content, file strings.Builder
	content.WriteString("member,score,city\nlast,0,rome\n")
	for i := range 1000 {
		fmt.Fprintf(&content, "%0100d,1,oslo\n", i) // enough to fill the export's buffer
	}
	r.load(content.String(), plainly, byName)

	atMidnight := writerFunc(func(p []byte) (int, error) {
		r.skew.Store(int64(24 * time.Hour))
		return file.Write(p)
	})
	r.must(export.Export{Board: r.db.Board("b"), View: laurel.View{Period: "day"}, EachSegment: "city", Now: r.now}.To(t.Context(), atMidnight))
	if !strings.Contains(file.String(), "city:rome,1,last,0,") {
		t.Errorf("the export ends in %s", file.String()[file.Len()-100:])
	}
	if got := r.export(export.Export{}); got != "rank,member,score,at,name\n" {
		t.Errorf("the next day's export is %q", got)
	}
}

func TestAnExportKeepsItsMeaningInEveryFormat(t *testing.T) {
	r := newRig(t)
	for i, c := range []struct {
		rules  laurel.Rules
		scores string
	}{
		{laurel.Rules{Format: laurel.FormatTime}, "2398.5 2467 2 90000.001"},
		{laurel.Rules{Format: laurel.FormatTime, Order: laurel.OrderDesc, Type: laurel.TypeDecimal, Decimals: 4}, "61.0001 -2 300"},
		{laurel.Rules{Order: laurel.OrderAsc}, "72 68 70"},
	} {
		from := r.db.Board(fmt.Sprint("from", i))
		r.board(from.ID(), c.rules)
		for j, score := range strings.Fields(c.scores) {
			_, err := from.Submit(t.Context(), laurel.Submission{Member: fmt.Sprint("p_x0041_x0042_;=", j), Score: laurel.Text(score)})
			r.must(err)
		}
		want, err := from.Info(t.Context())
		r.must(err)
		for _, format := range []export.Format{export.CSV, export.JSONLines, export.Workbook} {
			to := fmt.Sprint(format, i)
			r.load(r.export(export.Export{Board: from, Format: format}), importer.Import{Board: to}, byName)
			if diff := cmp.Diff(r.entries(from.ID(), whole), r.entries(to, whole), numbersEqual); diff != "" || r.report.Rules.Format != want.Format {
				t.Errorf("%s has the format %s (-want +got):\n%s", to, r.report.Rules.Format, diff)
			}
		}
	}

	book, err := excelize.OpenReader(strings.NewReader(r.export(export.Export{Board: r.db.Board("from0"), Format: export.Workbook})))
	r.must(err)
	if shown, err := book.GetCellValue("Sheet1", "C3"); err != nil || shown != "0:39:58.500" {
		t.Errorf("the workbook shows %q, %v", shown, err)
	}
}

func TestTiersAndZonesAreExported(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{
		Periods: []laurel.PeriodKind{laurel.PeriodWeek}, Tiers: []laurel.Tier{{Name: "gold", Rank: 1}, {Name: "rest"}},
		Leagues: &laurel.Leagues{Divisions: []laurel.Division{{Name: "low", Promote: 1}, {Name: "high"}}},
	})
	r.load("member,score,at\na,2,2026-06-15\nb,1,2026-06-15\n", plainly, byName)
	for _, limit := range []int{0, 5} {
		if got := r.export(export.Export{Tier: "rest", Limit: limit}); got != "rank,member,score,at,name,tier\n2,b,1,2026-06-15T00:00:00Z,,rest\n" {
			t.Errorf("got %s", got)
		}
	}
	if got := r.export(export.Export{EachSegment: "league"}); !strings.Contains(got, "name,tier,zone\n") || !strings.Contains(got, ",gold,promot") {
		t.Errorf("got %s", got)
	}
	r.wantSaid(export.Export{Board: r.db.Board("b"), Tier: "tin", Now: r.now}.To(t.Context(), io.Discard), "tin")
}

func TestTiebreaksNamedLikeAnExportsColumnsComeBack(t *testing.T) {
	r := newRig(t)
	rules := laurel.Rules{Tiebreaks: []laurel.Tiebreak{{Name: "rank"}, {Name: "name"}, {Name: "at"}, {Name: "member"}, {Name: "score"}}}
	r.board("b", rules)
	s := laurel.Submission{Member: "'=a", Score: laurel.Int(math.MaxInt64), Tiebreaks: map[string]laurel.Number{}}
	for i, tiebreak := range rules.Tiebreaks {
		s.Tiebreaks[tiebreak.Name] = laurel.Int(int64(10 + i))
	}
	_, err := r.api.Board("b").Submit(t.Context(), s)
	r.must(err)
	r.must(r.api.Member(s.Member).SetProfile(t.Context(), laurel.Profile{Name: "Ana_x0041_"}))
	view := laurel.View{Profiles: true}
	want := r.entries("b", view)

	const header = "rank,member,score,tiebreaks.rank,tiebreaks.name,tiebreaks.at,tiebreaks.member,tiebreaks.score,at,name\n"
	if got := r.export(export.Export{}); !strings.HasPrefix(got, header) {
		t.Errorf("the export is %s", got)
	}
	for _, format := range []export.Format{export.CSV, export.JSONLines, export.Workbook} {
		r.board(string(format), rules)
		r.load(r.export(export.Export{Format: format}), importer.Import{Board: string(format)}, byName)
		if diff := cmp.Diff(want, r.entries(string(format), view), numbersEqual); diff != "" {
			t.Errorf("%s (-want +got):\n%s", format, diff)
		}
	}
}

func TestEachSegmentInTurn(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{Segments: []string{"age", "city", "city2", "cup"}})
	r.load("member,score,at,age,city,city2,cup\na,3,2026-01-01,1,lima,x,y\nb,5,2026-01-01,1,lima\nc,1,2026-01-01,1,oslo\n", plainly, byName)
	const want = "segment,rank,member,score,at,name\ncity:lima,1,b,5,2026-01-01T00:00:00Z,\ncity:oslo,1,c,1,2026-01-01T00:00:00Z,\n"
	if got := r.export(export.Export{EachSegment: "city", Limit: 1}); got != want {
		t.Errorf("got %s", got)
	}
	if got := r.export(export.Export{EachSegment: "city", Format: export.JSONLines}); !strings.HasPrefix(got, `{"segment":"city:lima","rank":1,`) {
		t.Errorf("got %s", got)
	}
}
