package record

import (
	"context"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// The record's tables in the store. They are part of the layout, and change only with its version.
var (
	state   = store.Table{Name: layout.Bookkeeping + "record"}
	marks   = store.Table{Name: state.Name + "/marks"}   // digest, then deleted or written → [random][table][row]
	rescans = store.Table{Name: state.Name + "/rescans"} // digest of a table's name → [random][table]

	// pending is in the catalog: partition → [since when it has had marks][random].
	pending = store.Table{Name: state.Name + "/pending", SortSize: sortkey.IntSize}

	// erasures is in the catalog: an erased member's hash → [random].
	erasures = store.Table{Name: state.Name + "/erasures"}

	ownTables = []store.Table{marks, rescans, pending, erasures, state}
)

// The rows of state.
const (
	checkpointKey = "checkpoint" // [offered][confirmed]
	idKey         = "id"         // in the catalog, for as long as the store has a record
	stoppedKey    = "stopped"    // in the catalog: why nothing is being copied
	lostKey       = "lost"       // in the catalog: how many lost rows the record keeps, in decimal
	replayingKey  = "replaying"  // in the catalog, while lost rows are being put back
)

// A deletion has a mark of its own, without the row's key, and deletes the other: an erased member must be in
// neither, and only deleted rows are scrubbed from files. So where a row has both, it was written last.
const (
	deleted = "\x00"
	written = "\x01"
)

// everyTable is the table of a rescan that covers its whole partition.
var everyTable store.Table

// Store is a store that marks what is written to it, whenever it has a record. It hides its own tables.
type Store struct {
	store.Store
	Origin store.Recoverer // nil if the store cannot tell how it came by its data

	now func() time.Time

	switching sync.RWMutex // held for reading by each write, so that none is half-way when marking begins
	marking   bool
	unmarked  atomic.Bool // something has been written without marks

	mu       sync.Mutex
	unlisted map[store.Partition]time.Time // with marks since then, and not yet in pending
	listing  map[store.Partition]time.Time // likewise, and on their way there
}

// Wrap returns a store that marks nothing until [Store.Start].
func Wrap(s store.Store, now func() time.Time) *Store {
	return &Store{Store: s, now: now, unlisted: map[store.Partition]time.Time{}}
}

// Tables implements [store.Store].
func (s *Store) Tables(ctx context.Context, p store.Partition, names store.Span) ([]store.Table, error) {
	if names.To == "" || names.To > layout.Bookkeeping {
		names.To = layout.Bookkeeping
	}
	return s.Store.Tables(ctx, p, names)
}

// Write implements [store.Store].
func (s *Store) Write(ctx context.Context, p store.Partition, batch store.Batch) (store.Outcome, error) {
	s.switching.RLock()
	defer s.switching.RUnlock()
	if !s.marking {
		s.unmarked.Store(true)
		return s.Store.Write(ctx, p, batch)
	}
	outcome, err := s.Store.Write(ctx, p, withMarks(batch))
	s.notice(p, s.now()) // also after an error, which may hide a success
	if err == nil {
		outcome.Applied = outcome.Applied[:len(batch.Changes)]
	}
	return outcome, err
}

// withMarks keeps to the rules of a batch: as no row is written twice, no mark is.
func withMarks(batch store.Batch) store.Batch {
	nonce := random()
	changes := make([]store.Change, len(batch.Changes), len(batch.Changes)+1)
	for i, change := range batch.Changes {
		changes[i] = append(make(store.Change, 0, 2*len(change)), change...)
		for _, e := range change {
			if !e.Write || layout.Transient(e.Table) {
				continue
			}
			id, value := digest(e.Table, e.Key), backup.AppendTable([]byte(nonce), e.Table)
			if e.New.State == store.Absent {
				changes[i] = append(changes[i], store.Put(marks, id+deleted, string(value)), store.Delete(marks, id+written))
			} else {
				value = backup.AppendRow(value, store.Row{Key: e.Key, Content: e.New})
				changes[i] = append(changes[i], store.Put(marks, id+written, string(value)))
			}
		}
	}
	if len(batch.Drops) > 0 {
		var dropped store.Change
		for _, t := range batch.Drops {
			dropped = append(dropped, rescan(t))
		}
		changes = append(changes, dropped)
	}
	batch.Changes = changes
	return batch
}

// rescan asks for the record's copy of a table to be replaced by whatever the store then holds.
func rescan(t store.Table) store.Edit {
	return store.Put(rescans, layout.Digest(t.Name), string(backup.AppendTable([]byte(random()), t)))
}

// decodeMark reads a row of marks or of rescans. The row that it returns is absent unless it was written.
func decodeMark(mark store.Row) (t store.Table, row store.Row, ok bool) {
	d := backup.Decoder{Rest: mark.Value[min(len(mark.Value), sortkey.IntSize):]}
	if t = d.Table(); d.Rest != "" {
		row = d.Row()
	}
	return t, row, !d.Failed
}

// digestOf is the digest of the row that a mark is about.
func digestOf(mark store.Row) string { return mark.Key[:len(mark.Key)-len(written)] }

func digest(t store.Table, key string) string { return layout.Digest(t.Name, key) }

func random() string { return sortkey.IntString(rand.Int64()) }
