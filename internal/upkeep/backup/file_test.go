package backup

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
)

func pageOf(value string, keys ...string) Page {
	page := Page{Partition: store.Partition{Name: "p", Shard: 63}, Table: store.Table{Name: "표", SortSize: 2, TieSize: 1, Dense: true}}
	for i, key := range keys {
		page.Rows = append(page.Rows, store.Row{Key: key, Content: store.Content{Value: value, State: store.Listed + store.State(i%2)}})
	}
	return page
}

func fileOf(t testing.TB, pages ...Page) []byte {
	t.Helper()
	var file bytes.Buffer
	err := Write(&file, func(yield func(Page, error) bool) {
		for _, page := range pages {
			if !yield(page, nil) {
				return
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func pagesOf(file []byte) (pages []Page, _ error) {
	for page, err := range Read(bytes.NewReader(file)) {
		if err != nil {
			return pages, err
		}
		pages = append(pages, page)
	}
	return pages, nil
}

var sample = []Page{pageOf("\x00\xff", "a", "\x00"), pageOf("xyz", "b")}

func TestEveryCutIsRefused(t *testing.T) {
	file := fileOf(t, sample...)
	for size := range file {
		want := ErrCutOff
		if size < len(magic) {
			want = ErrNotBackup
		}
		if _, err := pagesOf(file[:size]); !errors.Is(err, want) {
			t.Errorf("%d of %d bytes: got %v, want %v", size, len(file), err, want)
		}
	}
}

// DEFLATE has bits that mean nothing, so a flip need not be refused. It must never change a row.
func TestNoFlippedBitYieldsAWrongRow(t *testing.T) {
	file := fileOf(t, sample...)
	for bit := range 8 * len(file) {
		flipped := bytes.Clone(file)
		flipped[bit/8] ^= 1 << (bit % 8)
		pages, err := pagesOf(flipped)
		if len(pages) > 0 && !reflect.DeepEqual(pages, sample[:len(pages)]) || err == nil && len(pages) != len(sample) {
			t.Errorf("bit %d: read %v, with error %v", bit, pages, err)
		}
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	file := string(fileOf(t, sample...))
	for text, want := range map[string]error{
		file:                  nil,
		file + "\n":           ErrDamaged,
		file + file:           ErrDamaged,
		"member,score\na,1\n": ErrNotBackup,
		"laurel backup 2\n":   ErrNewer,
		strings.Replace(file, "backup 1", "backup 12", 1): ErrNewer,
		strings.Replace(file, "layout 3", "layout 4", 1):  ErrNewer,
		strings.Replace(file, "3\n", "3\r\n", 1):          ErrDamaged,
	} {
		if _, err := pagesOf([]byte(text)); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", text, err, want)
		}
	}
}

func TestLargestRowsFit(t *testing.T) {
	page := pageOf(strings.Repeat("v", store.MaxValueSize), "a", "b", "c", "d", strings.Repeat("k", store.MaxKeySize))
	pages, err := pagesOf(fileOf(t, page))
	var rows []store.Row
	for _, read := range pages {
		rows = append(rows, read.Rows...)
	}
	if err != nil || !slices.Equal(rows, page.Rows) {
		t.Errorf("read %d rows of %d, with error %v", len(rows), len(page.Rows), err)
	}
}
