package files_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/export"
	"github.com/laurelrank/laurel/internal/files/importer"
)

func (r *rig) wantNames(board string, want ...string) {
	r.Helper()
	var got []string
	for _, entry := range r.entries(board, laurel.View{Profiles: true}) {
		got = append(got, entry.Name())
	}
	if diff := cmp.Diff(want, got); diff != "" {
		r.Errorf("board %s (-want +got):\n%s", board, diff)
	}
}

func TestBibsComeRoundAgain(t *testing.T) {
	r := newRig(t)
	r.load("member,score,name\n1,5,Ana\n2,4,Bo\n", plainly, byName)
	const next = "member,score,name\n1,5,Cy\n2,4,Bo\n3,3,Di\n"
	r.load(next, importer.Import{Board: "quiet", NoNames: true}, byName)
	r.wantNames("quiet", "Cy", "Bo", "")
	if got := r.load(next, importer.Import{Board: "next"}, byName); got != (importer.Summary{Applied: 3, NamesKept: 1}) {
		t.Errorf("summary %+v", got)
	}
	r.wantNames("b", "Ana", "Bo")
	r.wantNames("next", "Cy", "Bo", "Di")
	if got := r.export(export.Export{Board: r.db.Board("next"), Limit: 1}); !strings.HasSuffix(got, ",Cy\n") {
		t.Errorf("the export is %s", got)
	}

	if got := r.load(next, importer.Import{Board: "next", Rename: true}, byName); got != (importer.Summary{Repeated: 3, NamesReplaced: 1}) {
		t.Errorf("summary %+v", got)
	}
	r.wantNames("b", "Cy", "Bo")
}

func TestANameLeavesTheRestOfAProfileAndOfTheData(t *testing.T) {
	r := newRig(t)
	r.must(r.api.Member("a").SetProfile(t.Context(), laurel.Profile{URL: "https://example.com/a"}))
	r.must(r.api.Member("b").SetProfile(t.Context(), laurel.Profile{Name: "Kept"}))
	r.load(`{"member":"a","score":2,"name":"Ana"}`+"\n"+
		`{"member":"b","score":1,"data":{"id":9007199254740993},"profile":{"name":"Bea","url":"https://example.com/b"}}`, plainly, byName)
	entries := r.entries("b", laurel.View{Profiles: true})
	want := []laurel.Profile{{Name: "Ana", URL: "https://example.com/a"}, {Name: "Kept"}}
	if diff := cmp.Diff(want, []laurel.Profile{*entries[0].Profile, *entries[1].Profile}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if got := string(entries[1].Data); got != `{"id":9007199254740993,"name":"Bea"}` {
		t.Errorf("the data is %s", got)
	}
}

func TestADryRunShowsTheBoardAsItWillBeAndWritesNothing(t *testing.T) {
	r := newRig(t)
	anyTime := cmp.Comparer(func(time.Time, time.Time) bool { return true })
	for round := range 3 {
		var content strings.Builder
		content.WriteString("member,score,name\n")
		for i := range 300 {
			member := i*7%(20+round*20) + round*5
			fmt.Fprintf(&content, "m%d,%d,N%d\n", member, i%4-round%2*2, member%2*round)
		}
		r.load(content.String(), importer.Import{DryRun: true, Operator: laurel.OperatorSum, HeatRows: 50}, byName)
		dry := r.report
		if _, err := r.api.Member(fmt.Sprint("m", 19+round*25)).Profile(t.Context()); !errors.Is(err, laurel.ErrMemberNotFound) {
			t.Errorf("after a dry run, a profile gives %v", err)
		}

		if got := r.load(content.String(), importer.Import{Operator: laurel.OperatorSum}, byName); got.Applied != 300 || r.report.Created != (round == 0) {
			t.Errorf("after a dry run, the import gives %+v", r.report)
		}
		if diff := cmp.Diff(r.entries("b", laurel.View{Profiles: true})[:10], dry.Ranks, numbersEqual, anyTime); diff != "" {
			t.Errorf("round %d (-import +dry run):\n%s", round, diff)
		}
	}
}

func TestADryRunHeedsBansAndCapacity(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{Capacity: 2})
	r.must(r.db.Board("b").Ban(r.Context(), "a"))
	r.must(r.db.Member("b").Ban(r.Context()))
	for board, want := range map[string]string{"b": "cd", "missing": "acde"} {
		r.load("member,score\na,5\nb,4\nc,3\nd,2\ne,1\n", importer.Import{Board: board, DryRun: true}, byName)
		var got []string
		for _, entry := range r.report.Ranks {
			got = append(got, entry.Member)
		}
		if strings.Join(got, "") != want {
			t.Errorf("the board %s would list %q, want %q", board, got, want)
		}
	}
}

func TestADryRunShowsOnePeriod(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{Operator: laurel.OperatorSum, Periods: []laurel.PeriodKind{laurel.PeriodDay}})
	r.load("member,score,at\na,1,2026-06-02\n", plainly, byName)
	r.load("member,score,at\na,10,2026-06-01\na,100,2026-06-02\n", importer.Import{DryRun: true}, byName)
	if got := r.report; got.Period != "2026-06-02" || len(got.Ranks) != 1 || got.Ranks[0].Score != laurel.Int(101) {
		t.Errorf("got %+v", got)
	}
}

func TestADryRunLooksUpMembersFarDownTheRanking(t *testing.T) {
	r := newRig(t)
	var content strings.Builder
	content.WriteString("member,score\nlast,1\n")
	for i := range 10_001 {
		fmt.Fprintf(&content, "m%d,2\n", i)
	}
	r.load(content.String(), importer.Import{Operator: laurel.OperatorSum}, byName)
	r.load("member,score\nlast,5\nm0,1\n", importer.Import{DryRun: true}, byName)
	var got []string
	for _, entry := range r.report.Ranks[:3] {
		got = append(got, fmt.Sprint(entry.Member, "=", entry.Score))
	}
	if diff := cmp.Diff([]string{"last=6", "m0=3", "m1=2"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
