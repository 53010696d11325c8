package transfer_test

import (
	"fmt"
	"math"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/transfer"
)

func (r *rig) export(ex transfer.Export) string {
	r.Helper()
	var out strings.Builder
	if ex.Board == nil {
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
	if diff := cmp.Diff(want, r.export(transfer.Export{})); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}

	info, err := r.api.Board("b").Info(t.Context())
	r.must(err)
	marked := r.export(transfer.Export{BOM: true})
	r.must(r.api.Board("b").Delete(t.Context()))
	r.must(r.api.Member("'@x").Erase(t.Context()))
	r.board("b", info.Rules)
	r.load(marked, transfer.Import{}, transfer.Layout{})
	if diff := cmp.Diff(marked, "\ufeff"+r.export(transfer.Export{})); diff != "" {
		t.Errorf("after an import (-want +got):\n%s", diff)
	}
}

func TestJSONLinesImportBackWithoutLoss(t *testing.T) {
	r := newRig(t)
	r.fillAwkwardly()
	view := laurel.View{Profiles: true}
	want, lines := r.entries("b", view), r.export(transfer.Export{Format: transfer.JSONLines})
	r.must(r.api.Member("'@x").Erase(t.Context()))

	r.load(lines, transfer.Import{Board: "copy"}, transfer.Layout{})
	if diff := cmp.Diff(want, r.entries("copy", view), numbersEqual); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}

	r.board("narrow", laurel.Rules{})
	_, err := r.try(lines, transfer.Import{Board: "narrow"}, transfer.Layout{})
	r.wantSaid(err, "line 1", "tiebreak")
}

func TestAnEntrysRankIsNotTheBoardsOwnRank(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{Tiebreaks: []laurel.Tiebreak{{Name: "rank"}}})
	r.load("member,score,rank\na,5,40\n", transfer.Import{}, transfer.Layout{})
	r.board("copy", laurel.Rules{Tiebreaks: []laurel.Tiebreak{{Name: "rank"}}, Segments: []string{"rank"}})
	r.load(r.export(transfer.Export{Format: transfer.JSONLines}), transfer.Import{Board: "copy"}, transfer.Layout{})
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
	r.load(r.export(transfer.Export{Format: transfer.JSONLines}), transfer.Import{Board: "copy"}, transfer.Layout{})
	if got := r.entries("copy", whole)[0].Score.Float64(); math.Abs(got-50) > 1 {
		t.Errorf("the copy has %v; want about 50", got)
	}
}

func TestAnExportStaysInItsPeriod(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{Periods: []laurel.PeriodKind{laurel.PeriodDay}, Segments: []string{"city"}})
	var content strings.Builder
	content.WriteString("member,score,city\nelsewhere,0,rome\n")
	for i := range transfer.MaxRowsPerRequest + 1 {
		fmt.Fprintf(&content, "m%d,%d,oslo\n", i, -i)
	}
	r.load(content.String(), transfer.Import{}, transfer.Layout{})

	r.intercept.Store(new(func(w http.ResponseWriter, req *http.Request, server http.Handler) {
		if req.URL.Query().Has("cursor") {
			r.skew.Store(int64(24 * time.Hour))
		}
		server.ServeHTTP(w, req)
	}))
	lines := strings.Split(strings.TrimSpace(r.export(transfer.Export{Board: r.api.Board("b"), View: laurel.View{Period: "day", Segment: "city:oslo"}})), "\n")
	if last := lines[len(lines)-1]; len(lines) != 1002 || !strings.HasPrefix(last, "1001,m1000,-1000,") {
		t.Errorf("%d lines, ending in %s", len(lines), last)
	}
	if got := r.export(transfer.Export{}); got != "rank,member,score,at,name\n" {
		t.Errorf("the next day's export is %q", got)
	}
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
	if got := r.export(transfer.Export{}); !strings.HasPrefix(got, header) {
		t.Errorf("the export is %s", got)
	}
	for _, format := range []transfer.Format{transfer.CSV, transfer.JSONLines, transfer.Workbook} {
		r.board(string(format), rules)
		r.load(r.export(transfer.Export{Format: format}), transfer.Import{Board: string(format)}, byName)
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
	if got := r.export(transfer.Export{EachSegment: "city", Limit: 1}); got != want {
		t.Errorf("got %s", got)
	}
	if got := r.export(transfer.Export{EachSegment: "city", Format: transfer.JSONLines}); !strings.HasPrefix(got, `{"segment":"city:lima","rank":1,`) {
		t.Errorf("got %s", got)
	}
}
