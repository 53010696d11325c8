package redis

import (
	"testing"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestAWriterLearnsThatAnotherProcessWatches(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	writer, watcher := open(t, server.URL), open(t, server.URL)
	apply(t, writer, here, store.Put(plain, "a", "1"))
	if writer.mayBeWatched(keys.slot) {
		t.Error("batches are encoded for a log that does not exist")
	}
	since, err := watcher.Watch(t.Context(), here, 0)
	must(t, err)

	absent := store.Row{Key: "b"} // its guard would fail if the write were applied twice
	apply(t, writer, here, store.Replace(plain, absent, store.Listing("2")))
	updates, err := watcher.Updates(t.Context(), here, since)
	must(t, err)
	if len(updates) != 1 || len(updates[0].Edits) != 1 || updates[0].Edits[0].New.Value != "2" {
		t.Errorf("the log has %+v", updates)
	}
	if !writer.mayBeWatched(keys.slot) {
		t.Error("the next write would take two trips again")
	}
}
