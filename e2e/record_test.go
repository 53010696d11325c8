//go:build linux

package e2e

import (
	"bytes"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"

	"github.com/laurelrank/laurel/internal/testing/released"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// sql returns the rows of some statements, with commas between them.
func sql(t *testing.T, url, statements string) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	must(t, err)
	defer conn.Close(t.Context())
	results, err := conn.PgConn().Exec(t.Context(), statements).ReadAll()
	must(t, err)
	var rows []string
	for _, result := range results {
		for _, row := range result.Rows {
			rows = append(rows, string(bytes.Join(row, []byte(" "))))
		}
	}
	return strings.Join(rows, ", ")
}

func awaitSQL(t *testing.T, url, query, want string) {
	t.Helper()
	var got string
	defer func() {
		if got != want {
			t.Logf("%s\n got: %s\nwant: %s", query, got, want)
		}
	}()
	testenv.Eventually(t, "the record is as wanted", func() bool {
		got = sql(t, url, query)
		return got == want
	})
}

// runs wants a command to succeed, and returns all that it printed.
func runs(t *testing.T, args ...string) string {
	t.Helper()
	output, err := command(args...).CombinedOutput()
	if err != nil {
		t.Fatalf("laurel %q: %v\n%s", args, err, output)
	}
	return string(output)
}

func mentions(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q is not in:\n%s", part, text)
	}
}

func (s *server) hasMetric(name string, value float64) bool {
	return bytes.Contains(s.call("GET", "/metrics", "").body, fmt.Append(nil, "\n", name, " ", value, "\n"))
}

func (s *server) awaitMetric(name string, want float64) {
	s.t.Helper()
	testenv.Eventually(s.t, fmt.Sprint(name, " is ", want), func() bool { return s.hasMetric(name, want) })
}

func (s *server) awaitCopied() {
	s.t.Helper()
	testenv.EventuallyAfter(s.t, recopying(), "the record has no lag", func() bool { return s.hasMetric("laurel_record_lag_seconds", 0) })
}

func (s *server) shows(board, segment string, want map[string]int64) {
	s.t.Helper()
	if diff := cmp.Diff(want, s.totals(board, "all", url.QueryEscape(segment))); diff != "" {
		s.t.Errorf("board %s (-want +got):\n%s", board, diff)
	}
}

// recordNames writes names that few encodings hold, and deletes one of them once it has been copied.
func recordNames(s *server) {
	s.ok("PUT", "/v1/boards/names", `{"segments": ["city"]}`)
	for _, member := range []string{"박서준", "José", "gone"} {
		for _, city := range []string{"서울", "Orléans"} {
			s.ok("POST", "/v1/boards/names/scores", fmt.Sprintf(`{"member": %q, "score": 5, "segments": {"city": %q}}`, member, city))
		}
	}
	s.awaitCopied()
	s.ok("DELETE", "/v1/boards/names/entries/gone", "")
	s.awaitCopied()
}

// restoreNames returns a folder that it has restored from a record.
func restoreNames(t *testing.T, record string) string {
	t.Helper()
	folder := t.TempDir()
	runs(t, "restore", "--record", record, "--store", folder)
	restored := serve(t, folder)
	for _, segment := range []string{"", "city:서울", "city:Orléans"} {
		restored.shows("names", segment, map[string]int64{"박서준": 5, "José": 5})
	}
	restored.terminate()
	return folder
}

func TestRecordAgreesWithPostgres(t *testing.T) {
	t.Parallel()
	postgres := testenv.Postgres(t)
	create := func(t *testing.T, name, options string) (rename func(url string) string) {
		sql(t, postgres.URL, "CREATE DATABASE "+name+" "+options)
		return func(url string) string { return strings.Replace(url, "/postgres?", "/"+name+"?", 1) }
	}

	t.Run("read only", func(t *testing.T) {
		t.Parallel()
		in := create(t, "shared", "")
		sql(t, postgres.URL, `ALTER DATABASE shared SET client_encoding = 'LATIN1'; CREATE ROLE reader LOGIN IN ROLE pg_read_all_data`)
		sql(t, in(postgres.URL), `CREATE SCHEMA reader`) // which comes first in the role's search path
		s := serve(t, t.TempDir(), "--record", in(postgres.URL))
		recordNames(s)
		s.terminate()
		const contents = `SET client_encoding = 'UTF8'; TABLE laurel_record; SELECT DISTINCT member FROM laurel_entries ORDER BY 1`
		before := sql(t, in(postgres.URL), contents)
		mentions(t, before, "José, 박서준")
		restoreNames(t, strings.Replace(in(postgres.URL), "postgres@", "reader@", 1))
		restoreNames(t, in(postgres.Standby(t).URL))
		awaitSQL(t, in(postgres.URL), contents, before)
	})

	for _, mode := range []string{"direct", "session", "transaction"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			in, through := create(t, "by_"+mode, ""), postgres.URL
			if mode != "direct" {
				through = postgres.PgBouncer(t, mode)
			}
			const schema, locks = `"O'Neil's \ Scores"`, `SELECT count(*) FROM pg_locks l JOIN pg_database d ON d.oid = l.database
				WHERE locktype = 'advisory' AND datname = current_database()`
			sql(t, in(postgres.URL), "CREATE SCHEMA "+schema)
			record := in(through) + "&search_path=" + url.PathEscape(schema+",public")
			redis := testenv.Redis(t)
			first := serve(t, redis.URL, "--record", record)
			first.awaitCopied()
			second := serve(t, redis.URL, "--record", record)
			awaitSQL(t, in(postgres.URL), locks, "1")
			first.kill()
			recordNames(second)
			second.kill()
			awaitSQL(t, in(postgres.URL), locks, "0")

			restored := serve(t, restoreNames(t, record), "--record", record)
			restored.ok("POST", "/v1/boards/names/scores", `{"member": "new", "score": 1}`)
			awaitSQL(t, in(postgres.URL), `SELECT member FROM `+schema+`.laurel_entries WHERE segment = '' ORDER BY 1`, "José, new, 박서준")
		})
	}

	for _, encoding := range []string{"LATIN1", "EUC_JP"} {
		t.Run(encoding, func(t *testing.T) {
			t.Parallel()
			record := create(t, strings.ToLower(encoding), "ENCODING '"+encoding+"' LOCALE 'C' TEMPLATE template0")(postgres.URL)
			output, err := command("serve", "--listen", "127.0.0.1:0", "--store", t.TempDir(), "--record", record).CombinedOutput()
			if mentions(t, string(output), encoding); err == nil {
				t.Error("a record was begun")
			}

			// The first release began records in such databases. EUC_JP refused its Korean names.
			dump, redis := string(released.First.File(t, "record.sql")), testenv.Redis(t)
			if encoding == "EUC_JP" {
				dump = strings.NewReplacer("서울", "Seoul", "다온", "Daon").Replace(dump)
			}
			sql(t, record, dump)
			released.First.LoadRedis(t, released.Recorded, redis.URL)
			upgrade(t, redis.URL)
			s := serve(t, redis.URL, "--record", record)
			recordNames(s)
			s.terminate()
			awaitSQL(t, record, `SELECT layout, max(version_id) FROM laurel_record, laurel_migrations GROUP BY 1`, "3 2")
			restored := serve(t, restoreNames(t, record))
			if encoding == "LATIN1" && len(restored.totals("arcade", "all", url.QueryEscape("city:서울"))) == 0 {
				t.Error("a segment that the first release recorded is empty")
			}
		})
	}
}
