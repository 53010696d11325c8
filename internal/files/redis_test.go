package files_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/importer"
	"github.com/laurelrank/laurel/internal/store/redis"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func (r *rig) adopt(server *testenv.Server, key string, im importer.Import) error {
	r.Helper()
	source, err := redis.Dial(server.URL)
	r.must(err)
	defer source.Close()
	r.report, err = r.job(im).FromRedis(r.Context(), source, key)
	return err
}

func TestAdoptingASortedSet(t *testing.T) {
	r, server := newRig(t), testenv.Redis(t)
	command := []string{"ZADD", "old", "0.1", "tenth", "-1e300", "low"}
	for i := range 2 * 1000 {
		command = append(command, fmt.Sprint(i%7), fmt.Sprint("m", i))
	}
	server.Do(command...)
	order := server.List("ZREVRANGE", "old", "0", "-1")
	server.Do("CONFIG", "RESETSTAT")

	r.must(r.adopt(server, "old", plainly))
	first := r.entries("b", whole)
	var got []string
	for _, entry := range first {
		got = append(got, entry.Member)
	}
	if diff := cmp.Diff(order, got); diff != "" {
		t.Errorf("order (-Redis +Laurel):\n%s", diff)
	}
	if stats := server.Do("INFO", "commandstats"); strings.Contains(stats, "range") || strings.Contains(stats, "zscan:calls=2,") {
		t.Errorf("the set was not read in steps:\n%s", stats)
	}

	r.must(r.adopt(server, "old", plainly))
	if diff := cmp.Diff(first, r.entries("b", whole), numbersEqual); diff != "" {
		t.Errorf("a second run changed the board:\n%s", diff)
	}
}

func TestAdoptingSetsScores(t *testing.T) {
	r, server := newRig(t), testenv.Redis(t)
	r.board("b", laurel.Rules{Operator: laurel.OperatorSum, Type: laurel.TypeDecimal})
	for _, score := range []string{"0.1", "0.1", "7", "0.1"} {
		server.Do("ZADD", "old", score, "a")
		r.must(r.adopt(server, "old", plainly))
		r.wantRanking("b", whole, "a="+score)
	}
	audit, err := r.db.Audit(r.Context(), laurel.AuditQuery{})
	r.must(err)
	if len(audit.Items) != 1+4 {
		t.Errorf("wanted an item for the board and for each import, got %v", audit.Items)
	}
}

func TestWhatCannotBeAdoptedIsNamed(t *testing.T) {
	r, server := newRig(t), testenv.Redis(t)
	r.board("b", laurel.Rules{})
	server.Do("SET", "text", "x")
	server.Do("ZADD", "old", "1", "good", "inf", "endless", "1.5", "half", "2", " padded", "3", "\xff\x00")

	r.wantSaid(r.adopt(server, "absent", plainly), `there is no key "absent"`)
	r.wantSaid(r.adopt(server, "text", plainly), "holds a string, not a sorted set")
	r.wantSaid(r.adopt(server, "old", plainly), "4 bad rows", `member "endless": the score "inf"`, `member "half"`, `member " padded"`, `member "\xff\x00"`)
	r.wantRanking("b", whole)

	r.must(r.adopt(server, "old", importer.Import{SkipBadRows: true}))
	r.wantRanking("b", whole, "good=1")
}

func TestAKeyOfOneRankingSetsNoOther(t *testing.T) {
	r, server := newRig(t), testenv.Redis(t)
	r.board("b", laurel.Rules{Segments: []string{"city"}, Periods: []laurel.PeriodKind{laurel.PeriodDay, laurel.PeriodAll}})
	server.Do("ZADD", "{lb}:all", "1000", "ana", "900", "bo")
	server.Do("ZADD", "{lb}:seoul", "300", "ana")
	server.Do("ZADD", "{lb}:city[1]:oslo", "950", "bo")
	server.Do("ZADD", "{lb}:city[1]:oslo:20260614", "1", "bo")
	server.Do("SET", "{lb}:city[1]:count", "1")
	all := func(segment string) laurel.View { return laurel.View{Period: "all", Segment: segment} }

	r.must(r.adopt(server, "{lb}:all", importer.Import{Period: "all"}))
	r.must(r.adopt(server, "{lb}:seoul", importer.Import{Segments: laurel.Segments{"city": {"seoul"}}}))
	if got := r.report.Outcome(); !strings.Contains(got, "only city:seoul in the period all") {
		t.Errorf("the summary is %q", got)
	}
	r.must(r.adopt(server, "{lb}:city[1]:{segment:city}", plainly))
	if len(r.report.Warnings) != 1 || r.report.Warnings[0].Count != 2 {
		t.Errorf("the warnings are %+v", r.report.Warnings)
	}
	r.wantRanking("b", all(""), "ana=1000", "bo=900")
	r.wantRanking("b", all("city:seoul"), "ana=300")
	r.wantRanking("b", all("city:oslo"), "bo=950")
	r.wantRanking("b", laurel.View{Period: "day"})

	r.must(r.adopt(server, "{lb}:city[1]:{segment:city}", importer.Import{Fill: true}))
	r.wantRanking("b", all(""), "ana=1000", "bo=950")
}

func TestAFillCountsOnceAndCatchesUp(t *testing.T) {
	r, server := newRig(t), testenv.Cluster(t, 0)
	r.board("b", laurel.Rules{
		Operator: laurel.OperatorSum, Segments: []string{"city"}, Periods: []laurel.PeriodKind{laurel.PeriodDay, laurel.PeriodWeek, laurel.PeriodAll},
	})
	source, err := redis.Dial(server.URL)
	r.must(err)
	defer source.Close()
	add := func(key, score string) {
		r.must(source.Do(t.Context(), source.B().Arbitrary("ZINCRBY").Keys(key).Args(score, "ana").Build()).Error())
	}
	fill := func(key string) error {
		r.report, err = r.job(importer.Import{Fill: true}).FromRedis(t.Context(), source, key)
		return err
	}
	add("lb:20260601:oslo", "5")
	add("lb:2026-06-02:oslo", "7")
	add("lb:20260602:lima", "1")
	add("lb:20260609:lima", "100")

	for range 2 {
		r.must(fill("lb:{day}:{segment:city}"))
		r.skew.Add(int64(48 * time.Hour))
	}
	r.wantRanking("b", laurel.View{Period: "2026-06-02"}, "ana=8")
	r.wantRanking("b", laurel.View{Period: "2026-W23", Segment: "city:oslo"}, "ana=12")
	r.wantRanking("b", laurel.View{Period: "all"}, "ana=113")

	add("lb:20260601:oslo", "2")
	r.must(r.api.Board("b").Clear(t.Context(), laurel.Scope{Period: "2026-W23"}))
	r.must(fill("lb:{day}:{segment:city}"))
	r.wantRanking("b", laurel.View{Period: "2026-06-01", Segment: "city:oslo"}, "ana=7")
	r.wantRanking("b", laurel.View{Period: "2026-W23"}, "ana=15")
	r.wantRanking("b", laurel.View{Period: "all"}, "ana=115")

	r.wantSaid(fill("lb:{day}:{week}"), "only one of")
	r.wantSaid(fill("lb:{month}:x"), "no sorted set")
	r.wantSaid(fill("lb:{day}:{segment:town}"), `no segment named "town"`)
	add("lb:20261345:oslo", "1")
	r.wantSaid(fill("lb:{day}:oslo"), `"lb:20261345:oslo"`)
	add("lb:2026-06-09:lima", "1")
	r.wantSaid(fill("lb:{day}:lima"), "stand for one ranking")
}

func TestDailyKeysFillARollup(t *testing.T) {
	r, server := newRig(t), testenv.Redis(t)
	r.board("b", laurel.Rules{Rollup: true, Periods: []laurel.PeriodKind{laurel.PeriodDay, laurel.PeriodAll}})
	server.Do("ZADD", "20260601", "5", "ana")
	server.Do("ZADD", "20260602", "7", "ana")
	for _, board := range []string{"b", "b", "new"} {
		r.must(r.adopt(server, "{day}", importer.Import{Board: board, Fill: true}))
	}
	r.wantRanking("b", laurel.View{Period: "all"}, "ana=12")
	r.wantRanking("new", laurel.View{Period: "all"}, "ana=7")
}
