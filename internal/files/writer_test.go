package files_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/importer"
	"github.com/laurelrank/laurel/internal/files/sheet"
)

var sums = laurel.Rules{Operator: laurel.OperatorSum}

func TestAnInterruptedImportIsFinishedByRunningItAgain(t *testing.T) {
	r := newRig(t)
	r.board("b", sums)
	content := "member,score\n" + strings.Repeat("a,1\n", 2500)
	r.onBatch(2, func(w http.ResponseWriter, serve func()) {
		serve()
		w.WriteHeader(http.StatusTeapot)
	})
	_, err := r.try(content, plainly, byName)
	r.wantSaid(err, "stopped after 1,000 of 2,500 rows; run the same command again")

	r.skew.Store(int64(1000 * time.Hour))
	if got := r.load(content, plainly, sheet.Layout{Score: "SCORE"}); got != (importer.Summary{Applied: 500, Repeated: 2000}) {
		t.Errorf("summary %+v", got)
	}
	r.wantRanking("b", whole, "a=2500")
}

func TestABatchWhoseReplyIsLostCountsOnce(t *testing.T) {
	r := newRig(t)
	r.board("b", sums)
	r.onBatch(1, func(w http.ResponseWriter, serve func()) {
		serve()
		w.WriteHeader(http.StatusBadGateway)
	})
	r.load("member,score\na,5\na,5\n", plainly, byName)
	r.wantRanking("b", whole, "a=10")
}

func TestARowThatMeansSomethingElseCountsAgain(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{Operator: laurel.OperatorSum, Periods: []laurel.PeriodKind{laurel.PeriodDay}})
	const content = "member,score,bonus\na,1,10\n"
	r.load(content, importer.Import{Period: "day-1"}, byName)
	r.load(content, importer.Import{Period: "2026-06-14"}, byName)
	r.wantRanking("b", laurel.View{Period: "day-1"}, "a=1")

	r.load(content, importer.Import{Period: "day"}, byName)
	r.load(content, importer.Import{Period: "day"}, sheet.Layout{Score: "bonus"})
	r.load("member,score,bonus\na,1,11\n", importer.Import{Period: "day"}, byName)
	r.wantRanking("b", whole, "a=12")
}

func TestRefusedRowsAreNamedAndFailTheRun(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{
		Operator: laurel.OperatorSum, Periods: []laurel.PeriodKind{laurel.PeriodDay}, CloseAfter: new(laurel.Duration(time.Hour)),
		RateLimit: &laurel.RateLimit{Count: 1, Per: laurel.Duration(time.Minute)},
	})
	const content = "member,score,at\na,1,2026-06-15\n\na,2,2026-06-15\nb,4,2026-06-01\n"
	_, err := r.try(content, importer.Import{SkipBadRows: true}, byName)
	r.wantSaid(err, "line 4: refused (rate_limited)", "line 5: refused (no_open_period)", "the server refused 2 rows")
	r.wantRanking("b", whole, "a=1")

	r.skew.Store(int64(2 * time.Minute))
	_, err = r.try(content, plainly, byName)
	r.wantSaid(err, "the server refused 1 row")
	r.wantRanking("b", whole, "a=3")
}

func TestTiesKeepTheFilesOrder(t *testing.T) {
	r := newRig(t)
	var want []string
	for i := 1100; i > 0; i-- {
		want = append(want, fmt.Sprintf("m%d=7", i))
	}
	r.load("member,score\n"+strings.ReplaceAll(strings.Join(want, "\n"), "=", ","), plainly, byName)
	r.wantRanking("b", whole, want...)
}

func TestLargeRowsAreSentInSmallerBatches(t *testing.T) {
	r := newRig(t)
	var values []string
	for i := range 40 {
		values = append(values, fmt.Sprintf(`"%064d"`, i))
	}
	row := fmt.Sprintf(`{"member":"a","score":1,"data":{"x":"%s"},"segments":{"tag":[%s]}}`, strings.Repeat("x", 2000), strings.Join(values, ","))
	if got := r.load(strings.Repeat(row+"\n", (4<<20)/len(row)+1), importer.Import{Operator: laurel.OperatorBest}, byName); got.Applied >= 1000 {
		t.Errorf("%d rows do not test the limit on bytes", got.Applied)
	}
	r.wantRanking("b", laurel.View{Segment: "tag:" + strings.Trim(values[39], `"`)}, "a=1")
}
