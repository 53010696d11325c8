package released

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/redis/rueidis"
)

// First is the release that wrote format 1.
const First Release = "b8888b3"

// Fixture names a store that a release filled, both as a data folder and in Redis. Package sample has their contents.
type Fixture string

// The fixtures.
const (
	Sample   Fixture = "sample"
	Recorded Fixture = "recorded" // in Redis only: the sample, once [Release.LoadRecord]'s record was attached to it
	Damaged  Fixture = "damaged"  // of the [First] release only: rollups whose seasons have wrong totals
)

// Folder returns a new copy of a data folder.
func (r Release) Folder(t testing.TB, fixture Fixture) string {
	t.Helper()
	files, err := fs.Sub(testdata, path.Join("testdata", string(r), string(fixture)))
	must(t, err)
	folder := t.TempDir()
	must(t, os.CopyFS(folder, files))
	return folder
}

// LoadRedis puts a store's keys, which have the default prefix, into an empty Redis or Cluster.
func (r Release) LoadRedis(t testing.TB, fixture Fixture, url string) {
	t.Helper()
	options, err := rueidis.ParseURL(url)
	must(t, err)
	options.DisableCache = true
	client, err := rueidis.NewClient(options)
	must(t, err)
	defer client.Close()

	for line := range strings.Lines(string(r.File(t, string(fixture)+".redis"))) {
		var words []string
		for quoted := range strings.SplitSeq(line, "\t") {
			var word string
			_, err := fmt.Sscanf(quoted, "%q", &word)
			must(t, err)
			words = append(words, word)
		}
		command := client.B().Arbitrary(words[0]).Keys(words[1]).Args(words[2:]...).Build()
		must(t, client.Do(t.Context(), command).Error())
	}
}

// LoadRecord puts the SQL record of the [Recorded] store into an empty PostgreSQL database.
func (r Release) LoadRecord(t testing.TB, url string) {
	t.Helper()
	connection, err := pgx.Connect(t.Context(), url)
	must(t, err)
	defer connection.Close(t.Context())
	_, err = connection.Exec(t.Context(), string(r.File(t, "record.sql")))
	must(t, err)
}
