package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/released/sample"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestWriteSample(t *testing.T) {
	folder := t.TempDir()
	edition.Fill(t, folder)
	saveFolder(t, "sample", folder)
	db, err := laurel.Open(t.Context(), folder, &laurel.Options{ReadOnly: true})
	must(t, err)
	var backup bytes.Buffer
	must(t, db.Backup(t.Context(), &backup))
	must(t, db.Close())
	save(t, "sample.laurel", backup.Bytes())

	redis, postgres := testenv.Redis(t), testenv.Postgres(t)
	edition.Fill(t, redis.URL)
	saveRedis(t, "sample.redis", redis)
	edition.AttachRecord(t, redis.URL, postgres.URL)
	saveRedis(t, "recorded.redis", redis)
	saveRecord(t, postgres.URL)

	fromFolder, fromRedis := edition.Ask(t, folder, ""), edition.Ask(t, redis.URL, postgres.URL)
	if diff := cmp.Diff(fromFolder.Lines, fromRedis.Lines); diff != "" {
		t.Fatalf("the release's stores disagree:\n%s", diff)
	}
	saveLines(t, "answers.txt", fromFolder.Lines)
	saveLines(t, "events-folder.txt", fromFolder.EventIDs)
	saveLines(t, "events-redis.txt", fromRedis.EventIDs)
}

func TestWriteDamaged(t *testing.T) {
	if filepath.Base(*out) != "b8888b3" {
		t.Skip("only the first release does this damage")
	}
	folder, redis := t.TempDir(), testenv.Redis(t)
	sample.Damage(t, folder)
	saveFolder(t, "damaged", folder)
	sample.Damage(t, redis.URL)
	saveRedis(t, "damaged.redis", redis)

	for _, location := range []string{folder, redis.URL} {
		db, err := laurel.Open(t.Context(), location, &laurel.Options{ReadOnly: true})
		must(t, err)
		for _, wrong := range sample.WrongTotals {
			for _, segment := range []string{"", sample.DamagedSegment} {
				entry, err := db.Board(wrong.Board).Entry(t.Context(), wrong.Member, laurel.View{Period: wrong.Period, Segment: segment})
				must(t, err)
				if entry.Score.String() != fmt.Sprint(wrong.Stored) {
					t.Errorf("%+v: the release stored %s", wrong, entry.Score)
				}
			}
		}
		must(t, db.Close())
	}
}

func saveFolder(t *testing.T, name, folder string) {
	must(t, os.CopyFS(filepath.Join(*out, name), os.DirFS(folder)))
}

// saveRedis writes the commands that make each key: one to a line, with tabs between its quoted words.
func saveRedis(t *testing.T, name string, redis *testenv.Server) {
	var lines []string
	for _, key := range slices.Sorted(slices.Values(redis.List("KEYS", "*"))) {
		if redis.Do("PTTL", key) != "-1" {
			t.Fatalf("%q expires, which a dump cannot say", key)
		}
		var words []string
		switch kind := redis.Do("TYPE", key); kind {
		case "string":
			words = []string{"SET", key, redis.Do("GET", key)}
		case "hash":
			words = []string{"HSET", key}
			for _, field := range slices.Sorted(slices.Values(redis.List("HKEYS", key))) {
				words = append(words, field, redis.Do("HGET", key, field))
			}
		case "zset":
			words = []string{"ZADD", key}
			for _, member := range redis.List("ZRANGE", key, "0", "-1") {
				words = append(words, redis.Do("ZSCORE", key, member), member)
			}
		default:
			t.Fatalf("%q is a %s", key, kind)
		}
		for i, word := range words {
			words[i] = strconv.Quote(word)
		}
		lines = append(lines, strings.Join(words, "\t"))
	}
	saveLines(t, name, lines)
}

// dumpNoise is the comments, psql commands and settings, which tie a dump to one version of PostgreSQL.
var dumpNoise = regexp.MustCompile(`(?m)^(--.*|\\.*|SET .*|)\n`)

func saveRecord(t *testing.T, url string) {
	initdb, err := filepath.EvalSymlinks(testenv.Program(t, "initdb"))
	must(t, err)
	dump, err := exec.Command(filepath.Join(filepath.Dir(initdb), "pg_dump"), "--rows-per-insert=1000", "--no-owner", url).Output()
	must(t, err)
	save(t, "record.sql", dumpNoise.ReplaceAll(dump, nil))
}
