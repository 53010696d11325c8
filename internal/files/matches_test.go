package files_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/export"
	"github.com/laurelrank/laurel/internal/files/importer"
	"github.com/laurelrank/laurel/internal/files/sheet"
)

var (
	homeAndAway = sheet.Layout{MatchLayout: sheet.MatchLayout{Sides: []sheet.SideColumns{{Member: "home", Score: "hg"}, {Member: "away", Score: "ag"}}}}
	series      = laurel.Rules{Matches: &laurel.MatchRules{System: laurel.SystemPoints, Places: []laurel.Number{laurel.Int(10), laurel.Int(5), laurel.Int(2)}}}
)

func race(id, scoreColumn string) sheet.Layout {
	return sheet.Layout{Score: scoreColumn, MatchLayout: sheet.MatchLayout{Match: id}}
}

// wantTable takes each entry as member=score/played.
func (r *rig) wantTable(entries []laurel.Entry, want string) {
	r.Helper()
	var got []string
	for _, e := range entries {
		got = append(got, fmt.Sprintf("%s=%g/%d", e.Member, e.Score.Float64(), e.Record.Played))
	}
	if strings.Join(got, " ") != want {
		r.Errorf("the table is %q, want %q", got, want)
	}
}

func (r *rig) table() []laurel.Entry { return r.entries("b", laurel.View{}) }

func TestFixturesCountOnceHoweverTheSheetGrows(t *testing.T) {
	for name, header := range map[string]string{"dated": "at,home,away,hg,ag\n", "undated": "day,home,away,hg,ag\n"} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			first := header + "2026-01-03,a,b,2,0\n2026-01-04,b,c,,\n2026-01-05,a,c,1,1\n\nTimes may change\n"
			if got := r.load(first, plainly, homeAndAway); got != (importer.Summary{Applied: 2, LeftOut: 2}) {
				t.Errorf("at first: %+v", got)
			}
			r.load(first, plainly, homeAndAway)
			r.wantTable(r.table(), "a=4/2 c=1/1 b=0/1")

			// A row is added at the top, a result is filled in, and one is played twice over.
			grown := header + "2026-01-09,c,a,0,WD\n2026-01-03,a,b,2,0\n2026-01-03,a,b,2,0\n2026-01-04,b,c,1,0\n2026-01-05,a,c,1,1\n"
			r.load(grown, importer.Import{DryRun: true}, homeAndAway)
			r.wantTable(r.report.Ranks, "a=7/4 c=4/3 b=3/3")
			r.wantTable(r.table(), "a=4/2 c=1/1 b=0/1")
			if got := r.load(grown, plainly, homeAndAway); got != (importer.Summary{Applied: 3, Repeated: 2}) {
				t.Errorf("grown: %+v", got)
			}
			r.load(first, plainly, homeAndAway)
			r.wantTable(r.table(), "a=7/4 c=4/3 b=3/3")

			_, err := r.try(strings.Replace(grown, "1,1", "1,2", 1), plainly, homeAndAway)
			r.wantSaid(err, "changed_matches", "line 6", "--replace")
			r.load(first, importer.Import{Replace: true}, homeAndAway)
			r.load(first, importer.Import{Again: true}, homeAndAway)
			r.wantTable(r.table(), "a=8/4 c=2/2 b=0/2")
		})
	}
}

func TestAnImportOfMatchesIsInTheAudit(t *testing.T) {
	r := newRig(t)
	r.load("home,away,hg,ag\na,b,2,0\nb,c,1,1\n", plainly, homeAndAway)
	page, err := r.db.Audit(t.Context(), laurel.AuditQuery{Board: "b"})
	if err != nil || len(page.Items) != 2 || page.Items[0].Action != "import" {
		t.Errorf("the audit has %+v, %v", page.Items, err)
	}
}

func TestAnotherWeeksSheetMayRepeatAnUndatedResult(t *testing.T) {
	r := newRig(t)
	r.load("home,away,hg,ag\na,b,1,0\nc,d,1,0\na,c,1,0\n", plainly, homeAndAway)
	r.load("home,away,hg,ag\na,b,1,0\nc,d,2,0\n", plainly, homeAndAway)
	r.wantTable(r.table(), "a=9/3 c=6/3 b=0/2 d=0/2")
}

func TestFixturesWithIDsAreAmended(t *testing.T) {
	r, byID := newRig(t), homeAndAway
	byID.ID = "no"
	r.load("no,home,away,hg,ag\n1,a,b,1,0\n2,a,b,1,0\n", plainly, byID)
	if got := r.load("no,home,away,hg,ag\n1,a,b,1,0\n2,a,b,1,1\n", plainly, byID); got != (importer.Summary{Applied: 1, Repeated: 1}) {
		t.Errorf("%+v", got)
	}
	r.wantTable(r.table(), "a=4/2 b=1/2")

	r.load("no,home,away,hg,ag\n1,a,b,1,0\n", plainly, byID)
	audit, err := r.db.Audit(t.Context(), laurel.AuditQuery{})
	r.must(err)
	if listed := fmt.Sprint(audit.Items); strings.Count(listed, " import ") != 2 {
		t.Errorf("want the two imports that wrote something in the audit: %s", listed)
	}
}

func TestARaceIsPlacedByItsResults(t *testing.T) {
	byPlace := sheet.Layout{MatchLayout: sheet.MatchLayout{Match: "1", Place: "pos"}}
	r := newRig(t)
	r.board("b", series)
	for _, c := range []struct {
		content string
		im      importer.Import
		layout  sheet.Layout
		want    string
	}{
		{"member,time\nb,1:00:01\nc,DNF\na,59:58.5\nd,\nResults are provisional,\n", plainly, race("1", "time"), "a=10/1 b=5/1 c=0/1 d=0/1"},
		{"member,score\na,3\nb,7.125\n\nc,DSQ\n", plainly, race("1", ""), "b=10/1 a=5/1 c=0/1"},
		{"member,strokes\na,70\nb,71\n", importer.Import{Order: laurel.OrderAsc}, race("1", "strokes"), "a=10/1 b=5/1"},
		{"pos,member\n1st,c\nT2,a\n=2,b\n", plainly, byPlace, "c=10/1 a=5/1 b=5/1"},
	} {
		c.im.DryRun = true
		r.load(c.content, c.im, c.layout)
		r.wantTable(r.report.Ranks, c.want)
		c.im.DryRun = false
		r.load(c.content, c.im, c.layout)
		r.wantTable(r.table(), c.want)
	}
	if warnings := r.report.Warnings; len(warnings) != 1 || warnings[0].Code != "match_replaced" {
		t.Errorf("warnings: %+v", warnings)
	}
}

func TestARaceHasNamesSegmentsAndADate(t *testing.T) {
	r, rules, layout := newRig(t), series, race("1", "time")
	rules.Segments, layout.PlayedAt = []string{"sex"}, "2026-02-01"
	r.board("b", rules)
	r.must(r.db.Member("2").SetProfile(t.Context(), laurel.Profile{Name: "Di"}))
	r.load("member,name,sex,time\n1,Bo,M,20:00\n2,Ana,F,21:00\n3,Cy,F,DNF\n", plainly, layout)
	women := r.entries("b", laurel.View{Segment: "sex:F", Profiles: true})
	r.wantTable(women, "2=10/1 3=0/1")
	if women[0].Name() != "Di" || women[1].Name() != "Cy" || women[0].At.Month() != 2 || r.report.Warnings[0].Code != "names_differ" {
		t.Errorf("%+v, %+v", women, r.report.Warnings)
	}
}

func TestAWrongFileOfMatchesWritesNothing(t *testing.T) {
	r := newRig(t)
	r.board("b", series)
	r.board("scores", laurel.Rules{})
	r.load("member,score\nAna,2\nBo,1\n", plainly, race("1", ""))
	byPlace := sheet.Layout{MatchLayout: sheet.MatchLayout{Match: "2", Place: "pos"}}
	for _, c := range []struct {
		content, want string
		im            importer.Import
		layout        sheet.Layout
	}{
		{"member,score\na,1\n", "pass --side", plainly, byName},
		{"member,score\na,1\nb,2\n", "takes scores", importer.Import{Board: "scores"}, race("2", "")},
		{"member,score\na,1\nb,2\n", "make it first", importer.Import{Board: "none"}, race("2", "")},
		{"member,score\na,1\nb,2\n", "every other match", importer.Import{Replace: true}, race("2", "")},
		{"member,score\na,1\n", "two or more", plainly, race("2", "")},
		{"member,score\na,1\nb,2\na,3\n", `line 4: the member "a" is on line 2 too`, plainly, race("2", "")},
		{"member,score\na,1\nb,2\nana,DNF\n", "similar_members", plainly, race("2", "")},
		{"member,time\na,61\nb,62\n", "direction", plainly, race("2", "time")},
		{"member,time\na,20:00\nb,+0:05\n", "gap_times", plainly, race("2", "time")},
		{"member,pos\na,1\nb,1.5\n", `line 3, column "pos"`, plainly, byPlace},
		{"home,away,hg,ag\na,b,1,0\na,b,1,\n", `line 3: the column "ag" has no score`, plainly, homeAndAway},
		{"home,away,hg,ag\na,b,1,0\na,b,1,x\n", `line 3, column "ag"`, plainly, homeAndAway},
		{"home,away,hg,ag\na,b,1,0\na,a,1,0\n", "twice", plainly, homeAndAway},
		{"home,away,hg,ag\na,b,1,0\na,bo,1,0\n", "similar_members", plainly, homeAndAway},
		{"at,home,away,hg,ag\n2026-01-01,a,b,1,0\n,a,b,1,0\n", "undated_rows", plainly, homeAndAway},
	} {
		_, err := r.try(c.content, c.im, c.layout)
		r.wantSaid(err, c.want)
	}
	r.wantTable(r.table(), "Ana=10/1 Bo=5/1")
}

func TestReplacingAPeriodOfFixturesLeavesTheOthers(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{Periods: []laurel.PeriodKind{laurel.PeriodMonth}, Matches: &laurel.MatchRules{System: laurel.SystemPoints}})
	r.load("at,home,away,hg,ag\n2026-04-03,a,b,1,0\n2026-05-03,a,b,1,0\n", plainly, homeAndAway)
	may := importer.Import{Period: "2026-05", Replace: true}
	_, err := r.try("at,home,away,hg,ag\n2026-04-03,a,b,0,1\n", may, homeAndAway)
	r.wantSaid(err, "not in the period 2026-05")
	r.load("home,away,hg,ag\na,b,0,1\n", may, homeAndAway)
	r.wantTable(r.entries("b", laurel.View{Period: "2026-04"}), "a=3/1 b=0/1")
	r.wantTable(r.entries("b", laurel.View{Period: "2026-05"}), "b=3/1 a=0/1")
}

func TestFixturesThatWereCutOffAreFinished(t *testing.T) {
	r, content, puts := newRig(t), "home,away,hg,ag\na,b,1,0\na,b,1,0\na,b,2,0\n", 0
	r.intercept.Store(new(func(w http.ResponseWriter, req *http.Request, server http.Handler) {
		if strings.Contains(req.URL.Path, "/matches/") {
			if puts++; puts == 2 {
				req.Method = http.MethodPatch
			}
		}
		server.ServeHTTP(w, req)
	}))
	_, err := r.try(content, plainly, homeAndAway)
	r.wantSaid(err, "stopped after 1 of 3 rows")
	r.load(content, plainly, homeAndAway)
	r.wantTable(r.table(), "a=9/3 b=0/3")
}

func TestAnExportOfMatchesHasRecordsAndRatings(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{Matches: &laurel.MatchRules{System: laurel.SystemGlicko2}})
	r.load("home,away,hg,ag\na,b,3,1\n", plainly, homeAndAway)
	var out strings.Builder
	r.must(export.Export{Board: r.db.Board("b"), Format: export.CSV, Now: r.now}.To(t.Context(), &out))
	for _, want := range []string{"rank,member,score,played,won,drawn,lost,for,against,mean,deviation,at,name", ",1,1,0,0,3,1,1662.31"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("want %q in:\n%s", want, &out)
		}
	}
}
