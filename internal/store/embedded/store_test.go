package embedded

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/storetest"
)

func TestContract(t *testing.T) {
	storetest.Run(t, open(t, t.TempDir(), Options{}))
}

func TestReopen(t *testing.T) {
	for _, options := range []Options{{}, {SyncEverySecond: true}} {
		s := open(t, t.TempDir(), options)
		emptied, dropped := store.Table{Name: "emptied"}, store.Table{Name: "dropped"}
		write(t, s, store.Put(scores, "ann", "b1"), store.Put(scores, "bob", "a1"), store.Put(emptied, "k", ""), store.Put(dropped, "old", ""))
		write(t, s, store.Put(scores, "ann", "a0 longer"), store.Delete(scores, "bob"), store.Delete(emptied, "k"))
		drop(t, s, dropped)
		write(t, s, store.Put(dropped, "new", ""))
		must(t, s.disk.flush())
		warnings, err := s.Warnings(t.Context())
		must(t, err)
		equal(t, "warned", len(warnings) > 0, options.SyncEverySecond)
		equal(t, "commits are flushed", number(t, s, `PRAGMA synchronous`) == 2, !options.SyncEverySecond)

		s = reopen(t, s)
		equal(t, "directory", directory(t, s), []store.Table{dropped, scores})
		equal(t, "loaded for the directory", loaded(s, scores), false)
		write(t, s, store.Replace(scores, store.Row{Key: "bob"}, store.Content{Value: "c1", State: store.Hidden}))
		expectValues(t, s, scores, map[string]string{"ann": "a0 longer", "bob": "c1"})
		expectValues(t, s, dropped, map[string]string{"new": ""})
	}
}

func TestFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "排行 50%25 #1&mode=ro")
	if runtime.GOOS != "windows" {
		dir += "?x=y"
	}
	s := open(t, dir, Options{})
	write(t, s, store.Put(plain, "k", "v"))
	if _, err := Open(dir, Options{ReadOnly: true}); !errors.Is(err, ErrInUse) {
		t.Fatalf("a second owner got %v", err)
	}
	for name, want := range map[string]os.FileMode{".": 0o700, databaseFile: 0o600, databaseFile + "-wal": 0o600} {
		info, err := os.Stat(filepath.Join(dir, name))
		must(t, err)
		if runtime.GOOS != "windows" {
			equal(t, "mode of "+name, info.Mode().Perm(), want)
		}
	}
	expectValues(t, reopen(t, s), plain, map[string]string{"k": "v"})

	_, err := Open(s.disk.path, Options{})
	failsWith(t, err, "cannot open the data folder")
}

func TestReadOnly(t *testing.T) {
	s := open(t, t.TempDir(), Options{})
	write(t, s, store.Put(plain, "k", "v"))
	s.options.ReadOnly = true
	s = reopen(t, s)
	if _, err := s.Write(t.Context(), board, change(store.Delete(plain, "k"))); !errors.Is(err, ErrReadOnly) {
		t.Fatalf("a write got %v", err)
	}
	must(t, s.Ping(t.Context()))
	expectValues(t, s, plain, map[string]string{"k": "v"})
}

func TestClosed(t *testing.T) {
	s, ctx := open(t, t.TempDir(), Options{}), t.Context()
	must(t, s.Close())
	_, read := s.Read(ctx, board, nil)
	_, wrote := s.Write(ctx, board, store.Batch{})
	_, listed := s.Tables(ctx, board, store.Span{})
	_, _, scanned := s.Scan(ctx, board, plain, "")
	_, verified := s.Verify(ctx, board, plain)
	_, warned := s.Warnings(ctx)
	for i, err := range []error{read, wrote, listed, scanned, verified, warned, s.Ping(ctx), s.Scrub(ctx)} {
		if !errors.Is(err, ErrClosed) {
			t.Errorf("call %d got %v", i, err)
		}
	}
}

func TestBadRows(t *testing.T) {
	s := open(t, t.TempDir(), Options{})
	write(t, s, store.Put(scores, "k", "a1"))
	for want, edit := range map[string]store.Edit{
		"a key has 0 bytes":         store.Put(plain, "", ""),
		"a key has 1025 bytes":      store.Put(plain, strings.Repeat("k", store.MaxKeySize+1), ""),
		"a value has 1 bytes":       store.Put(scores, "k", "a"),
		"a value has 1048577 bytes": store.Put(plain, "k", strings.Repeat("v", store.MaxValueSize+1)),
		"3 is not a state":          store.Set(plain, "k", store.Content{State: 3}),
		"ties are longer":           store.Put(store.Table{Name: "t", TieSize: 1}, "k", "v"),
		"was created as":            store.Put(store.Table{Name: scores.Name}, "k", ""),
	} {
		_, err := s.Write(t.Context(), board, change(store.Put(plain, "good", ""), edit))
		failsWith(t, err, want)
	}
	equal(t, "directory", directory(t, s), []store.Table{scores})
	_, _, err := s.Scan(t.Context(), board, scores, "not hex")
	failsWith(t, err, "not a cursor")
}

func TestGroupCommit(t *testing.T) {
	s := open(t, t.TempDir(), Options{})
	write(t, s, store.Put(plain, "k", "0"), store.Put(scores, "a", "a1"), store.Put(scores, "b", "a1"))
	records := number(t, s, `SELECT count(*) FROM log`)

	resume := stall(t, s)
	var waits []func() (store.Outcome, error)
	for _, edit := range []store.Edit{
		store.Put(plain, "k", "1"),
		store.Put(plain, "k", "2"),
		store.Replace(plain, store.Row{Key: "k", Content: store.Content{Value: "2", State: store.Listed}}, store.Content{Value: "3", State: store.Listed}),
		store.Delete(scores, "a"),
		store.Delete(scores, "b"),
	} {
		batch := change(edit)
		batch.Then = []store.Query{{Table: edit.Table, Key: edit.Key}}
		waits = append(waits, enqueue(t.Context(), s, board, batch))
	}
	expectValues(t, s, plain, map[string]string{"k": "0"}) // reads neither wait nor see what is queued
	resume()
	for i, want := range []string{"1", "2", "3", "", ""} {
		outcome, err := waits[i]()
		must(t, err)
		equal(t, "value left", outcome.Results[0].Row.Value, want)
	}
	equal(t, "records: one for both unguarded writes, one for the guarded",
		number(t, s, `SELECT count(*) FROM log JOIN tables ON id = table_id WHERE name = 'plain'`), records/2+2)
	equal(t, "directory", directory(t, reopen(t, s)), []store.Table{plain})
}

func TestCallerHangsUp(t *testing.T) {
	s := open(t, t.TempDir(), Options{})
	resume := stall(t, s)
	ctx, hangUp := context.WithCancel(t.Context())
	wait := enqueue(ctx, s, board, change(store.Put(plain, "queued", "")))
	hangUp()
	if _, err := wait(); !errors.Is(err, context.Canceled) {
		t.Fatalf("a queued write got %v", err)
	}
	resume()

	want := map[string]string{}
	for i := range 100 {
		ctx, hangUp := context.WithCancel(t.Context())
		key := fmt.Sprint(i)
		batch := change(store.Put(plain, key, "a1"), store.Put(scores, key, "a1"))
		time.AfterFunc(time.Duration(i)*2*time.Microsecond, hangUp)
		if _, err := s.Write(ctx, board, batch); err == nil {
			want[key] = "a1"
		}
		clear(batch.Changes[0]) // the race detector objects if the writer still looks at it
	}
	s = reopen(t, s)
	expectValues(t, s, plain, want)
	expectValues(t, s, scores, want)
}

func TestEviction(t *testing.T) {
	var minutes atomic.Int64
	s := open(t, t.TempDir(), Options{Now: func() time.Time { return time.Unix(minutes.Load()*60, 0) }})
	pass := func(n int64) {
		minutes.Add(n)
		must(t, s.writer.call(t.Context(), func() error { s.writer.tick(); return nil }))
	}
	write(t, s, store.Put(plain, "k", "v"), store.Put(scores, "k", "a1"))
	for minute := range maxIdleSweeps + 1 {
		equal(t, fmt.Sprint("loaded after idle minutes: ", minute), loaded(s, scores), true)
		values(t, s, plain)
		pass(1)
	}
	equal(t, "idle table loaded", loaded(s, scores), false)
	equal(t, "busy table loaded", loaded(s, plain), true)
	equal(t, "directory", directory(t, s), []store.Table{plain, scores})

	want := map[string]string{"k": "a1"}
	var readers sync.WaitGroup
	defer readers.Wait()
	for i := range 30 {
		readers.Go(func() {
			if row, err := store.GetRow(t.Context(), s, board, scores, "k"); err != nil || row.Value != "a1" {
				t.Errorf("read %v, %v", row, err)
			}
		})
		want[fmt.Sprint(i)] = "b1"
		write(t, s, store.Put(scores, fmt.Sprint(i), "b1"))
		pass(1)
		pass(60)
	}
	expectValues(t, s, scores, want)
}

func TestSlowLoadStallsNothingElse(t *testing.T) {
	s := open(t, t.TempDir(), Options{})
	write(t, s, store.Put(scores, "k", "a1"))
	s = reopen(t, s)

	s.disk.reading.Lock()
	ctx, giveUp := context.WithCancel(t.Context())
	resume := stall(t, s)
	wait := enqueue(ctx, s, board, change(store.Put(scores, "k", "b1")))
	resume()
	write(t, s, store.Put(plain, "k", "v"))
	expectValues(t, s, plain, map[string]string{"k": "v"})
	giveUp()
	_, err := wait()
	s.disk.reading.Unlock()

	failsWith(t, err, "canceled")
	expectValues(t, s, scores, map[string]string{"k": "a1"})
}
