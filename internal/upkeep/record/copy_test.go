package record

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/embedded"
	"github.com/laurelrank/laurel/internal/testing/testenv"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
)

var (
	shards = []store.Partition{{Name: "p"}, {Name: "p", Shard: 1}}
	tables = []store.Table{{Name: "a"}, {Name: "b", SortSize: 1}}

	errCrash = errors.New("the worker has crashed")
)

// fixture is a real store and a real record, with a worker that only the test moves.
type fixture struct {
	*testing.T
	store.Store // as the worker reaches it

	writer *Store
	at     *Address
	worker *worker

	mu      sync.Mutex
	around  func(write func()) error // each of the worker's writes
	visited int
}

func newFixture(t *testing.T, postgres *testenv.PostgresServer) *fixture {
	engine, err := embedded.Open(t.TempDir(), embedded.Options{SyncEverySecond: true})
	f := &fixture{T: t, Store: engine, writer: Wrap(engine, time.Now)}
	f.must(err)
	t.Cleanup(func() {
		f.crash()
		f.must(engine.Close())
	})
	schema := strings.ToLower(t.Name()[strings.IndexByte(t.Name(), '/')+1:])
	f.at, err = ParseAddress(postgres.URL)
	f.must(err)
	f.sql("CREATE SCHEMA " + schema)
	f.at.searchPath = schema
	_, err = f.writer.Start(t.Context(), f.at, f, nil)
	f.must(err)
	return f
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) sql(statements string) {
	db, err := connect(f.Context(), f.at)
	f.must(err)
	defer db.close(f.Context())
	f.must(db.exec(f.Context(), statements))
}

func (f *fixture) Partitions(context.Context) ([]store.Partition, error) {
	return slices.Clone(shards), nil
}

func (f *fixture) Describe(context.Context, store.Partition) (*Description, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.visited++
	return &Description{}, nil
}

func (f *fixture) Write(ctx context.Context, p store.Partition, b store.Batch) (outcome store.Outcome, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	write := func() { outcome, err = f.Store.Write(ctx, p, b) }
	if f.around == nil {
		write()
	} else if crash := f.around(write); crash != nil {
		return store.Outcome{}, crash
	}
	return outcome, err
}

// work takes one step, with a new worker if the last has failed.
func (f *fixture) work() (err error) {
	f.must(f.writer.list(f.Context()))
	if f.worker == nil {
		f.worker = &worker{store: Wrap(f, time.Now), catalog: f}
		f.worker.db, err = connect(f.Context(), f.at)
		f.must(err)
		err = f.worker.begin(f.Context())
	}
	if err == nil {
		err = f.worker.step(f.Context())
	}
	if err != nil {
		f.crash()
	}
	return err
}

func (f *fixture) crash() {
	if f.worker != nil {
		f.worker.db.close(f.Context())
		f.worker = nil
	}
}

func (f *fixture) put(p store.Partition, count int, value string) {
	var edits []store.Edit
	for i := range count {
		edits = append(edits, store.Put(tables[0], fmt.Sprint(i), value))
	}
	_, err := store.Apply(f.Context(), f.writer, p, edits...)
	f.must(err)
}

// churn uses so few keys and values that rows often return to what they were.
func (f *fixture) churn(random *rand.Rand) error {
	t, key := tables[random.IntN(2)], fmt.Sprint(random.IntN(4))
	edit := store.Set(t, key, store.Content{Value: fmt.Sprint(random.IntN(2)), State: store.Listed + store.State(random.IntN(2))})
	batch := store.Batch{Changes: []store.Change{{edit}}}
	switch random.IntN(10) {
	case 0:
		batch = store.Batch{Drops: []store.Table{t}}
	case 1:
		batch.Changes[0][0].Guard = true // which fails unless the row is absent
	case 2, 3, 4:
		batch.Changes[0][0] = store.Delete(t, key)
	}
	_, err := f.writer.Write(f.Context(), shards[random.IntN(2)], batch)
	return err
}

// expectCopied requires the record to equal the store, and no work to be left.
func (f *fixture) expectCopied() {
	f.Helper()
	f.must(f.work())
	lines := func(sources ...backup.Pages) (lines []string) {
		for _, pages := range sources {
			for page, err := range pages {
				f.must(err)
				for _, row := range page.Rows {
					lines = append(lines, fmt.Sprint(page.Partition, page.Table, row))
				}
			}
		}
		slices.Sort(lines)
		return lines
	}
	stored := lines(backup.Partition(f.Context(), f, shards[0]), backup.Partition(f.Context(), f, shards[1]))
	if recorded := lines((&Source{db: f.worker.db}).Pages(f.Context())); !slices.Equal(stored, recorded) {
		f.Fatalf("(-store +record):\n%s", cmp.Diff(stored, recorded, cmpopts.EquateEmpty()))
	}
	for _, p := range shards {
		left, err := f.Tables(f.Context(), p, store.Prefixed(state.Name+"/", 1))
		if f.must(err); len(left) > 0 {
			f.Fatalf("%v is left in %v", left, p)
		}
	}
}

func TestCopy(t *testing.T) {
	postgres := testenv.Postgres(t)
	for name, test := range map[string]func(*fixture){
		"crashes": testCrashesAndRaces, "backlog": testBacklog, "unlisted": testUnlistedMarks,
		"record_set_back": testRecordSetBack, "emptied_midway": testEmptiedMidway,
	} {
		t.Run(name, func(t *testing.T) { test(newFixture(t, postgres)) })
	}
}

func testCrashesAndRaces(f *fixture) {
	random, crashes := rand.New(rand.NewPCG(1, 2)), 0
	for range 25 {
		f.around = func(write func()) error {
			err := errors.Join(f.churn(random), f.churn(random))
			fate := random.IntN(24)
			if fate != 0 {
				write()
			}
			if fate <= 1 { // before the write, or after it
				return errCrash
			}
			return err
		}
		for range 3 {
			f.must(f.churn(random))
			if err := f.work(); errors.Is(err, errCrash) {
				crashes++
			} else {
				f.must(err)
			}
		}
		f.around = nil
		f.expectCopied()
	}
	if crashes == 0 {
		f.Fatal("the worker never crashed")
	}
}

func testBacklog(f *fixture) {
	f.expectCopied()
	f.put(shards[0], markPage+100, "dropped")
	_, err := f.writer.Write(f.Context(), shards[0], store.Batch{Drops: tables})
	f.must(err)
	f.put(shards[0], 200, "kept")
	f.expectCopied()
}

func testUnlistedMarks(f *fixture) {
	f.expectCopied()
	f.worker.swept, f.visited = time.Now().Add(time.Hour), 0
	f.put(shards[1], 1, "by a process that dies")
	clear(f.writer.unlisted)
	if f.must(f.work()); f.visited != 1 {
		f.Fatalf("an idle step visited %d partitions, and not just the catalog", f.visited)
	}
	f.worker.swept = time.Time{}
	f.expectCopied()
}

func testRecordSetBack(f *fixture) {
	f.put(shards[0], 2, "old")
	f.expectCopied()
	f.sql(`CREATE TABLE old_rows AS TABLE laurel_rows; CREATE TABLE old_partitions AS TABLE laurel_partitions`)
	f.put(shards[0], 3, "new")
	f.expectCopied()
	f.crash()
	f.sql(`TRUNCATE laurel_rows, laurel_partitions; INSERT INTO laurel_rows TABLE old_rows;
		INSERT INTO laurel_partitions OVERRIDING SYSTEM VALUE TABLE old_partitions`)
	f.expectCopied()
}

func testEmptiedMidway(f *fixture) {
	f.put(shards[0], 5, "precious")
	f.expectCopied()
	_, err := store.Apply(f.Context(), f.Store, shards[0], rescan(everyTable))
	f.must(err)
	f.put(shards[0], 1, "doomed")
	f.around = func(write func()) error {
		_, err := f.Store.Write(f.Context(), shards[0], store.Batch{Drops: slices.Concat(tables, ownTables)})
		write()
		return err
	}
	if err := f.work(); !errors.Is(err, errMoved) {
		f.Fatalf("got %v, want %v", err, errMoved)
	}
	f.around = nil
	f.put(shards[0], 5, "after the loss")
	if err := f.work(); !errors.As(err, new(stopError)) {
		f.Fatalf("got %v, want a stop", err)
	}
	f.sql(`DO $$ BEGIN ASSERT (SELECT count(*) FROM laurel_rows WHERE value = 'precious') = 5; END $$`)
}

func TestTransientRowsAreNotMarked(t *testing.T) {
	claim := store.Batch{Changes: []store.Change{{store.Put(layout.Tickets, "k", "")}}}
	if diff := cmp.Diff(claim, withMarks(claim)); diff != "" {
		t.Error(diff)
	}
}

func (*fixture) Replayed(context.Context) error { return nil }
