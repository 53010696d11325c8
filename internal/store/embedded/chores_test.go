package embedded

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// churn writes and deletes random rows, and notes them in want.
func churn(t *testing.T, s *Store, random *rand.Rand, want map[string]string, rows int) {
	t.Helper()
	var edits []store.Edit
	for _, i := range random.Perm(4000)[:rows] {
		key := fmt.Sprint("k", i)
		if random.IntN(5) == 0 {
			delete(want, key)
			edits = append(edits, store.Delete(scores, key))
		} else {
			want[key] = fmt.Sprint(random.Uint32(), strings.Repeat("-", 200+random.IntN(200)))
			edits = append(edits, store.Put(scores, key, want[key]))
		}
	}
	write(t, s, edits...)
}

// snapshot opens a copy of the files as a crash between two commits would leave them.
func snapshot(t *testing.T, s *Store) (copied *Store, compacting bool) {
	t.Helper()
	dir := t.TempDir()
	must(t, s.writer.call(t.Context(), func() error {
		compacting = len(s.writer.compactions) > 0
		return os.CopyFS(dir, os.DirFS(filepath.Dir(s.disk.path)))
	}))
	return open(t, dir, Options{}), compacting
}

func TestCompactionUnderWrites(t *testing.T) {
	s, random, want := open(t, t.TempDir(), Options{SyncEverySecond: true}), rand.New(rand.NewPCG(1, 1)), map[string]string{}
	for range 60 {
		churn(t, s, random, want, 400)
	}
	settle(t, s)
	if logged, live := number(t, s, `SELECT sum(length(record)) FROM log`), len(want)*310; logged > 2*live {
		t.Errorf("the log has %d bytes for about %d of rows", logged, live)
	}
	expectValues(t, reopen(t, s), scores, want)
}

func TestCrashDuringCompaction(t *testing.T) {
	testenv.Slow(t)
	s, random, want := open(t, t.TempDir(), Options{SyncEverySecond: true}), rand.New(rand.NewPCG(2, 2)), map[string]string{}
	w := s.writer
	must(t, w.call(t.Context(), func() error { w.options.ReadOnly = true; return nil })) // leaves the chores to the test
	for range 6 {
		churn(t, s, random, want, 1000)
	}
	slices := 0
	for compacting := true; compacting; slices++ {
		must(t, w.call(t.Context(), func() error { return w.compactSlice(sliceSize) }))
		churn(t, s, random, want, 20)
		var copied *Store
		copied, compacting = snapshot(t, s)
		expectValues(t, copied, scores, want)
	}
	if slices < 4 {
		t.Fatalf("the compaction took only %d slices", slices)
	}
}

func TestSmallCommitsAreCompacted(t *testing.T) {
	s := open(t, t.TempDir(), Options{SyncEverySecond: true})
	for i := range 600 {
		write(t, s, store.Put(plain, fmt.Sprint(i), ""))
	}
	settle(t, s)
	if records := number(t, s, `SELECT count(*) FROM log`); records > 200 {
		t.Errorf("the log has %d records", records)
	}
}

func TestDropIsFinishedAfterRestart(t *testing.T) {
	s := open(t, t.TempDir(), Options{})
	churn(t, s, rand.New(rand.NewPCG(3, 3)), map[string]string{}, 3000)
	s = reopen(t, s)
	must(t, s.writer.call(t.Context(), func() error { s.writer.options.ReadOnly = true; return nil }))
	drop(t, s, scores)
	write(t, s, store.Put(scores, "new", "a1"))
	equal(t, "records before", number(t, s, `SELECT count(*) FROM log`), 2)

	s = reopen(t, s)
	settle(t, s)
	equal(t, "records after", number(t, s, `SELECT count(*) FROM log`), 1)
	equal(t, "tables", number(t, s, `SELECT count(*) FROM tables`), 1)
	expectValues(t, s, scores, map[string]string{"new": "a1"})
}

// traces returns the members that any file in the folder names.
func traces(t *testing.T, s *Store) map[string]bool {
	t.Helper()
	dir := filepath.Dir(s.disk.path)
	files, err := os.ReadDir(dir)
	must(t, err)
	found, member := map[string]bool{}, regexp.MustCompile(`^member-\d{5}`)
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(dir, file.Name()))
		must(t, err)
		for piece := range bytes.SplitSeq(data, []byte("<")) {
			found[string(member.Find(piece))] = true
		}
	}
	return found
}

// TestScrub interleaves records of many sizes and tables, so that SQLite moves them from page to page.
func TestScrub(t *testing.T) {
	s, random := open(t, t.TempDir(), Options{SyncEverySecond: true}), rand.New(rand.NewPCG(4, 4))
	shared := func(i int) store.Table { return store.Table{Name: fmt.Sprint("shared", i%23)} }
	own := func(member string) store.Table { return store.Table{Name: "friends of <" + member} }
	var present []int
	for round := range 6 {
		for i := round * 300; i < (round+1)*300; i++ {
			member := fmt.Sprintf("member-%05d", i)
			write(t, s, store.Put(shared(i), "<"+member, strings.Repeat("<"+member, random.IntN(30))), store.Put(own(member), "k", ""))
			present = append(present, i)
		}
		random.Shuffle(len(present), func(i, j int) { present[i], present[j] = present[j], present[i] })
		var erased []string
		var batch store.Batch
		for _, i := range present[:len(present)/3] {
			member := fmt.Sprintf("member-%05d", i)
			erased = append(erased, member)
			batch.Changes = append(batch.Changes, store.Change{store.Delete(shared(i), "<"+member)})
			batch.Drops = append(batch.Drops, own(member))
		}
		present = present[len(erased):]
		_, err := s.Write(t.Context(), board, batch)
		must(t, err)
		if round%2 == 0 {
			s = reopen(t, s)
		}
		must(t, s.Scrub(t.Context()))

		found := traces(t, s)
		for _, member := range erased {
			if found[member] {
				t.Errorf("round %d: %s is still in a file", round, member)
			}
		}
		equal(t, "a member who stays is found", found[fmt.Sprintf("member-%05d", present[0])], true)
		equal(t, "tainted tables", number(t, s, `SELECT count(*) FROM tables WHERE tainted`), 0)
	}
	equal(t, "SQLite finds the file sound", number(t, s, `SELECT integrity_check = 'ok' FROM pragma_integrity_check`), 1)
	s = reopen(t, s)
	rows := 0
	for i := range 23 {
		rows += len(values(t, s, shared(i)))
	}
	equal(t, "rows", rows, len(present))
}

func TestScrubAfterDeletionDuringCompaction(t *testing.T) {
	s := open(t, t.TempDir(), Options{SyncEverySecond: true})
	w := s.writer
	must(t, w.call(t.Context(), func() error { w.options.ReadOnly = true; return nil }))
	write(t, s, store.Put(plain, "<member-00001", ""), store.Put(plain, "<member-00002", ""))
	must(t, w.call(t.Context(), func() error {
		w.compact(w.catalog.partition(board).tables[plain.Name])
		return w.compactSlice(1) // copies the rows, but has no budget left to finish
	}))
	write(t, s, store.Delete(plain, "<member-00001"))
	must(t, s.Scrub(t.Context()))
	equal(t, "traces", traces(t, s), map[string]bool{"": true, "member-00002": true})
}
