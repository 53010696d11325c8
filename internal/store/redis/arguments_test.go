package redis

import (
	"context"
	"errors"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// wide writes a row to each of more tables than a script declares keys, and returns the queries that read them.
func wide(t *testing.T, s *Store, p store.Partition) (queries []store.Query) {
	var edits []store.Edit
	for i := range maxDeclaredKeys + 100 {
		table := store.Table{Name: strconv.Itoa(i)}
		edits = append(edits, store.Put(table, "row", "1"))
		queries = append(queries, store.Query{Table: table, Key: "row"})
	}
	apply(t, s, p, edits...)
	return queries
}

func TestCommandsFitAManagedRedis(t *testing.T) {
	t.Parallel()
	// The slow log has the commands inside scripts too.
	server := testenv.Redis(t, "--slowlog-log-slower-than", "20", "--slowlog-max-len", "100000")
	s := open(t, server.URL)
	read(t, s, here, wide(t, s, here)...)
	var edits []store.Edit
	var queries []store.Query
	for i := range 5000 {
		edits = append(edits, store.Put(dense, strconv.Itoa(i), "ab"))
		queries = append(queries, store.Query{Table: dense, Key: strconv.Itoa(i)})
	}
	apply(t, s, here, edits...)
	read(t, s, here, queries...)

	const shown = 31 // arguments of a command in the slow log
	longest := 0
	for _, match := range regexp.MustCompile(`\((\d+) more arguments\)`).FindAllStringSubmatch(server.Do("SLOWLOG", "GET", "-1"), -1) {
		more, err := strconv.Atoi(match[1])
		must(t, err)
		longest = max(longest, shown+more)
	}
	if longest != 3905 {
		t.Errorf("the longest command has %d arguments, and the manual says 3,905", longest)
	}
}

// Were it let through, the read would miss the undeclared keys that have moved.
func testWideReadWaitsForMove(t *testing.T, cluster *testenv.RedisCluster, s *Store) {
	p := store.Partition{Name: "wide"}
	queries := wide(t, s, p)
	space := keyspaceOf(testPrefix, p)
	move := cluster.BeginMove(int(space.slot))
	move.From.Do("MIGRATE", "127.0.0.1", move.To.Port, space.rows(queries[len(queries)-1].Table), "0", "30000")

	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := s.Read(ctx, p, queries); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("during the move, the read returned %v", err)
	}
	move.Finish()
	for i, result := range read(t, s, p, queries...) {
		if result.Row.Value != "1" {
			t.Fatalf("after the move, table %d reads as %+v", i, result)
		}
	}
}
