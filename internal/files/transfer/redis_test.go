package transfer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/transfer"
	"github.com/laurelrank/laurel/internal/store/redis"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func (r *rig) adopt(server *testenv.Server, key string, im transfer.Import) error {
	r.Helper()
	source, err := redis.Dial(server.URL)
	r.must(err)
	defer source.Close()
	_, err = r.job(im).FromRedis(r.Context(), source, key)
	return err
}

func TestAdoptingASortedSet(t *testing.T) {
	r, server := newRig(t), testenv.Redis(t)
	command := []string{"ZADD", "old", "0.1", "tenth", "-1e300", "low"}
	for i := range 2 * transfer.ScanStep {
		command = append(command, fmt.Sprint(i%7), fmt.Sprint("m", i))
	}
	server.Do(command...)
	order := server.List("ZREVRANGE", "old", "0", "-1")
	server.Do("CONFIG", "RESETSTAT")

	r.must(r.adopt(server, "old", transfer.Import{}))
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

	r.must(r.adopt(server, "old", transfer.Import{}))
	if diff := cmp.Diff(first, r.entries("b", whole), numbersEqual); diff != "" {
		t.Errorf("a second run changed the board:\n%s", diff)
	}
}

func TestAdoptingSetsScores(t *testing.T) {
	r, server := newRig(t), testenv.Redis(t)
	r.board("b", laurel.Rules{Operator: laurel.OperatorSum, Type: laurel.TypeDecimal})
	for _, score := range []string{"0.1", "0.1", "7", "0.1"} {
		server.Do("ZADD", "old", score, "a")
		r.must(r.adopt(server, "old", transfer.Import{}))
		r.wantRanking("b", whole, "a="+score)
	}
}

func TestWhatCannotBeAdoptedIsNamed(t *testing.T) {
	r, server := newRig(t), testenv.Redis(t)
	r.board("b", laurel.Rules{})
	server.Do("SET", "text", "x")
	server.Do("ZADD", "old", "1", "good", "inf", "endless", "1.5", "half", "2", " padded", "3", "\xff\x00")

	r.wantSaid(r.adopt(server, "absent", transfer.Import{}), `there is no key "absent"`)
	r.wantSaid(r.adopt(server, "text", transfer.Import{}), "holds a string, not a sorted set")
	r.wantSaid(r.adopt(server, "old", transfer.Import{}), "4 bad rows", `member "endless": the score "inf"`, `member "half"`, `member " padded"`, `member "\xff\x00"`)
	r.wantRanking("b", whole)

	r.must(r.adopt(server, "old", transfer.Import{SkipBadRows: true}))
	r.wantRanking("b", whole, "good=1")
}
