package files_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/importer"
	"github.com/laurelrank/laurel/internal/files/sheet"
)

// wantDoubts compares the last import's doubts, each as its code and lines.
func (r *rig) wantDoubts(want string) {
	r.Helper()
	var got []string
	for _, doubt := range r.report.Doubts {
		got = append(got, fmt.Sprint(doubt.Code, doubt.Lines))
	}
	if strings.Join(got, " ") != want {
		r.Errorf("the doubts are %s, want %s: %q", got, want, r.notices)
	}
}

func TestADoubtStopsAnImportUntilItIsAccepted(t *testing.T) {
	r := newRig(t)
	cities := sheet.Layout{Segments: []sheet.Mapping{{Name: "city", Column: "city"}}}
	second := sheet.Layout{Score: "#2"}
	for i, c := range []struct {
		content string
		layout  sheet.Layout
		want    string
	}{
		{"member,score\na,28:49\nb,29.10\nc,30:02\nd,29:10:00\n", byName, "odd_times[3 5]"},
		{"member,score\na,2:09:43\nb,2:11\n", byName, "odd_times[3]"},
		{"member,score\na,29.10\nb,28:49\nc,29:10\nd,31:00\ne,0:00\n", byName, "odd_times[2 6]"},
		{"member,score\na,00:28:49\nb,00:00:00\n", byName, "odd_times[3]"},
		{"member,score\na,28:49\nb,1:02\nc,29:10\nd,31:00\n", byName, "odd_times[3]"},
		{"member,score\na,00:29:30\nb,00:45:00\nc,01:01:00\nd,01:05:00\ne,01:20:00\n", byName, ""},
		{"member,score,club\nana,1,Oslo\nbo,2,\"\ncy,3,Lima\ndi,4,\"\n", byName, "rows_in_a_cell[3]"},
		{"member,score,club\nana,1,\"Main Street\nOslo, Norway\"\n", byName, ""},
		{"member,score\na,59.8\nb,1:02.3\nc,1:03\n", byName, ""},
		{"member,score\na,59:58\nb,1:02:03\n", byName, ""},
		{"member,score\na,1h02m03s\nb,+5.2s\nc,+ 1:04\n", byName, "gap_times[3 4]"},
		{"member,score,city\na,1,Oslo\nb,1,Rome\nc,1,oslo\nd,1,Oslo\n", cities, "similar_segments[4]"},
		{"member,score\nZoë,1\nb,1\nZOE\u0308,1\nB.,1\n", byName, "similar_members[4 5]"},
		{"member,score\nb,1\na,1\nb,2\na,2\nc,DNF\nc,1\n", byName, "repeated_members[4 5]"},
		{"member,score,at\na,1,2026-01-01\nb,1,\nc,DNS,\n", byName, "undated_rows[3]"},
		{"Sprint\nmember,Time (s)\na,11.58\n", second, "direction[2]"},
		{"member,lapTime\na,11.58\n", second, "direction[1]"},
		{"member,Total\na,+3\nb,E\n", second, "direction[3]"},
		{"member,Time\na,1:11.58\n", second, ""},
		{"member,Net\na,$5\n", second, ""},
		{"member,Lifetime participation\na,5\n", second, ""},
	} {
		im := importer.Import{Board: fmt.Sprint("b", i)}
		_, err := r.try(c.content, im, c.layout)
		if r.wantDoubts(c.want); c.want == "" {
			r.must(err)
			continue
		}
		code, _, _ := strings.Cut(c.want, "[")
		r.wantSaid(err, code, "nothing was written", "pass --")
		_, err = r.db.Board(im.Board).Info(t.Context())
		r.wantSaid(err, "no board")

		im.Accept = []string{code}
		if r.load(c.content, im, c.layout); len(r.report.Warnings) != 1 || r.report.Warnings[0].Code != code {
			t.Errorf("the warnings are %+v", r.report.Warnings)
		}
	}
	_, err := r.try("", importer.Import{Accept: []string{"all"}}, byName)
	r.wantSaid(err, "choose from direction")
}

func TestGolfScores(t *testing.T) {
	r := newRig(t)
	r.load("member,score\na,+3\nb,E\nc,CUT\nd,-2\n", importer.Import{Order: laurel.OrderAsc}, byName)
	r.wantRanking("b", whole, "d=-2", "b=0", "a=3")
	r.load("member,To par\ne,1\nf,E\n", plainly, sheet.Layout{Score: "to par"})
	r.wantRanking("b", whole, "d=-2", "b=0", "f=0", "e=1", "a=3")
}

func TestSpellingsAreComparedWithTheBoards(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{Operator: laurel.OperatorSum, Segments: []string{"club"}, Periods: []laurel.PeriodKind{laurel.PeriodWeek}})
	r.load("member,score,club,at\nAna Ruiz,10,Oslo A.C.,2026-06-08\nX,1,,2026-06-08\nx,1,,2026-06-08\n", importer.Import{Accept: []string{"similar_members"}}, byName)

	const next = "member,score,club\nana  ruiz,6,oslo a.c\nx,1\nBo,2\nBO,3\nAna Ruiz,1\n"
	_, err := r.try(next, plainly, byName)
	r.wantSaid(err, `"ana  ruiz" is spelled nearly like "Ana Ruiz" on the board`, "--merge-similar")
	r.wantDoubts("similar_members[2 5] similar_segments[2]")
	r.wantRanking("b", whole)

	r.load(next, importer.Import{MergeSimilar: true}, byName)
	r.wantRanking("b", whole, "Ana Ruiz=7", "Bo=5", "x=1")
	r.wantRanking("b", laurel.View{Segment: "club:Oslo A.C."}, "Ana Ruiz=6")

	_, err = r.try("member,score\nbo,1\nBo,2\n", importer.Import{Board: "new", MergeSimilar: true}, byName)
	r.wantSaid(err, `"bo" is on line 2 too`)
}
