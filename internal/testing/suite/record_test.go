package suite

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// goldenRecord is a dump of the record of the sample, schema and all.
const goldenRecord = "testdata/record-v1.sql"

// recordDB is a record's URL, and the means to look into it.
type recordDB struct {
	t   *testing.T
	url string
}

// query returns one line of text for each row.
func (r recordDB) query(sql string) []string {
	r.t.Helper()
	conn := must(pgx.Connect(r.t.Context(), r.url))(r.t)
	defer conn.Close(r.t.Context())
	var lines []string
	for _, result := range must(conn.PgConn().Exec(r.t.Context(), sql).ReadAll())(r.t) {
		for _, row := range result.Rows {
			lines = append(lines, string(bytes.Join(row, []byte(" "))))
		}
	}
	return lines
}

func (r recordDB) entries() []string {
	return r.query(`SELECT board, member, score FROM laurel_entries ORDER BY 1, 2`)
}

func (r recordDB) contents() []string {
	return r.query(`SELECT * FROM laurel_rows ORDER BY 1, 2, 3; SELECT * FROM laurel_partitions ORDER BY 1; SELECT * FROM laurel_record`)
}

func (r recordDB) open(location string) server {
	return openRestored(r.t, location, laurel.Options{Record: r.url})
}

func awaitRecord(srv server, what string, reached func(laurel.Activity) bool) {
	srv.t.Helper()
	awaitActivity(srv, "the record "+what, reached)
}

func awaitCopied(srv server) {
	srv.t.Helper()
	awaitRecord(srv, "catches up", func(a laurel.Activity) bool { return a.RecordLag == 0 && a.JobsDue == 0 && !a.RecordStopped })
}

func awaitStopped(srv server) {
	srv.t.Helper()
	awaitRecord(srv, "stops", func(a laurel.Activity) bool { return a.RecordStopped })
}

type recordLog struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *recordLog) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *recordLog) logger() *slog.Logger { return slog.New(slog.NewTextHandler(l, nil)) }

func (l *recordLog) await(t *testing.T, text string) (all string) {
	t.Helper()
	testenv.Eventually(t, "the log says "+text, func() bool {
		l.mu.Lock()
		defer l.mu.Unlock()
		all = l.text.String()
		return strings.Contains(all, text)
	})
	return all
}

// TestRecord gives each case a database of its own. They spend their time waiting, so all run at once.
func TestRecord(t *testing.T) {
	t.Parallel()
	postgres := testenv.Postgres(t)
	var cases sync.WaitGroup
	defer cases.Wait()
	for name, test := range map[string]func(*testing.T, recordDB){
		"view": testRecordView, "golden": testGoldenRecord, "flush": testRecordOfFlushedRedis,
		"snapshot": testRecordOfOldSnapshot, "cluster": testRecordOfLostNode, "other_store": testRecordOfAnotherStore,
		"no_url": testRecordWithoutURL, "refusals": testRecordRefusals, "copy": testCopyOfLiveRecord,
		"logs":         testRecordOfLogs,
		"rebuild":      testRecordOfARebuild,
		"prizes":       testRecordOfPrizes,
		"leagues":      testRecordOfLeagues,
		"competitions": testRecordOfCompetitions,
		"power_cut":    testRecordOfPowerCut, "unflushed": testRecordOfUnflushedFolder, "private": testRecordIsPrivate,
		"keys":           testRecordOfKeysAndTheAudit,
		"matches":        testRecordOfMatches,
		"lost_matches":   testRecordOfLostMatches,
		"bans_and_names": testRecordOfBansAndNames,
	} {
		recordDB{t, postgres.URL}.query("CREATE DATABASE t_" + name)
		cases.Go(func() {
			t.Run(name, func(t *testing.T) {
				test(t, recordDB{t, strings.Replace(postgres.URL, "/postgres?", "/t_"+name+"?", 1)})
			})
		})
	}
}

func testRecordView(t *testing.T, r recordDB) {
	ctx, redis := t.Context(), testenv.Redis(t)
	succeed(t, restoreFrom(ctx, redis.URL, must(os.ReadFile(goldenBackup))(t), nil))
	srv := checkSample(t, redis.URL, laurel.Options{Record: r.url})
	succeed(t, srv.Board("steps").Delete(ctx))
	succeed(t, srv.Member("다온").Erase(ctx))
	awaitCopied(srv)

	equal(t, r.query(`SELECT board, period, segment, member, score, to_char(at AT TIME ZONE 'UTC', 'DD HH24:MI') FROM laurel_entries ORDER BY 1, 2, 3, 4`), []string{
		"big all  ana 9223372036854775807 28 12:00",
		"daily 2026-03-27  ana 5 27 12:00", "daily 2026-03-27  bo 5 27 12:00",
		"hot all  go 8 27 12:00",
		"laps season:spring  ana 83.456 28 12:00", "laps season:spring  bo 83.456 28 12:00",
		"votes all  ana 10 28 12:00", "votes all  bo 10 28 12:00", "votes all  eve 8 28 12:00",
		"votes all city:서울 ana 10 28 12:00", "votes all city:서울 bo 10 28 12:00", "votes all city:서울 eve 8 28 12:00",
	})
	equal(t, r.query(`SELECT table_name FROM laurel_rows WHERE position(convert_to('다온', 'UTF8') IN key || value) > 0`), nil)
	equal(t, append(redis.List("KEYS", "*board/steps/*"), redis.List("KEYS", "*~record/marks")...), nil)
}

func testGoldenRecord(t *testing.T, r recordDB) {
	if *writeFixtures {
		writeGoldenRecord(t, r)
	}
	r.query(string(must(os.ReadFile(goldenRecord))(t)))
	folder := t.TempDir()
	succeed(t, laurel.RestoreRecord(t.Context(), folder, r.url, &laurel.RestoreOptions{Shards: map[string]int{"votes": 2}}))
	awaitCopied(checkSample(t, folder, laurel.Options{Record: r.url}))
	equal(t, r.query(`SELECT member FROM laurel_entries WHERE board = 'votes' AND segment = '' ORDER BY 1`), []string{"ana", "bo", "eve", "다온"})
}

// writeGoldenRecord holds the clock back, so that the sample's jobs are recorded and not run.
func writeGoldenRecord(t *testing.T, r recordDB) {
	s := redisSite(t)
	fillSample(t, s)
	srv := openRestored(t, s.location, laurel.Options{Record: r.url, Now: func() time.Time { return friday }})
	awaitCopied(srv)
	succeed(t, srv.Close())
	programs := filepath.Dir(must(filepath.EvalSymlinks(testenv.Program(t, "initdb")))(t))
	dump := must(exec.Command(filepath.Join(programs, "pg_dump"), "--inserts", "--no-owner", r.url).Output())(t)
	succeed(t, os.WriteFile(goldenRecord, regexp.MustCompile(`(?m)^(--.*|\\.*|SET .*|)\n`).ReplaceAll(dump, nil), 0o644))
	r.query(`DROP SCHEMA public CASCADE; CREATE SCHEMA public`)
}

func testRecordOfFlushedRedis(t *testing.T, r recordDB) {
	redis, log := testenv.Redis(t), new(recordLog)
	srv := openRestored(t, redis.URL, laurel.Options{Record: r.url, Logger: log.logger()})
	srv.create("b", `{"operator":"sum"}`).send(`{"member":"ana","score":5,"id":"once"}`)
	awaitCopied(srv)
	before := r.contents()

	redis.Do("FLUSHALL")
	srv.create("b", `{}`).add("bo", 1)
	awaitStopped(srv)
	log.await(t, "laurel restore --record")
	equal(t, len(damageIn(t, srv)), 1)
	equal(t, r.contents(), before)
	failsSaying(t, laurel.RestoreRecord(t.Context(), redis.URL, r.url, nil), "not empty")

	redis.Do("FLUSHALL")
	succeed(t, laurel.RestoreRecord(t.Context(), redis.URL, r.url, nil))
	srv.board("b").send(`{"member":"ana","score":5,"id":"once"}`, `{"member":"ana","score":2}`)
	awaitCopied(srv)
	equal(t, r.entries(), []string{"b ana 7"})
}

func testRecordOfOldSnapshot(t *testing.T, r recordDB) {
	redis := testenv.Redis(t, keepsNothing...)
	srv := r.open(redis.URL)
	b := srv.create("b", `{"operator":"sum"}`)
	b.add("ana", 1)
	awaitCopied(srv)
	redis.Do("SAVE")
	b.add("ana", 10)
	awaitCopied(srv)
	succeed(t, srv.Close())
	before := r.contents()

	redis.Kill()
	redis.Start()
	srv = r.open(redis.URL)
	for range 20 {
		srv.board("b").add("ana", 100)
	}
	awaitStopped(srv)
	equal(t, r.contents(), before)
	equal(t, r.entries(), []string{"b ana 11"})
}

func testRecordOfLostNode(t *testing.T, r recordDB) {
	cluster := testenv.Cluster(t, 0)
	srv := r.open(cluster.URL)
	b := srv.create("b", `{"shards":8}`)
	for i, member := range numbered("m", 40) {
		b.add(member, i)
	}
	awaitCopied(srv)
	before, entries := r.entries(), b.page(laurel.View{}).Entries
	equal(t, len(before), 40)

	for _, master := range cluster.Masters() {
		if len(master.List("KEYS", "*catalog*")) == 0 {
			master.Do("FLUSHALL")
			break
		}
	}
	awaitStopped(srv)
	equal(t, r.entries(), before)

	succeed(t, laurel.RestoreRecord(t.Context(), cluster.URL, r.url, &laurel.RestoreOptions{Prefix: "again"}))
	succeed(t, srv.Close())
	srv = openRestored(t, cluster.URL, laurel.Options{Prefix: "again", Record: r.url})
	equal(t, srv.board("b").page(laurel.View{}).Entries, entries)
	srv.board("b").add("new", 1)
	awaitCopied(srv)
	equal(t, r.entries(), append(before, "b new 1"))
}

func testRecordOfAnotherStore(t *testing.T, r recordDB) {
	first := r.open(t.TempDir())
	first.create("b", `{}`).add("ana", 1)
	awaitCopied(first)
	succeed(t, first.Close())
	before := r.contents()

	second := r.open(t.TempDir())
	second.create("b", `{}`).add("bo", 2)
	awaitStopped(second)
	equal(t, r.contents(), before)
}

func testRecordWithoutURL(t *testing.T, r recordDB) {
	redis, log := testenv.Redis(t), new(recordLog)
	unaware := openRestored(t, redis.URL, laurel.Options{Logger: log.logger()})
	b := unaware.create("b", `{"operator":"sum"}`)
	recording := r.open(redis.URL)
	awaitCopied(recording)
	b.add("ana", 1) // perhaps before it has noticed the record
	log.await(t, "--record none")
	succeed(t, recording.Close())
	b.add("ana", 2)
	succeed(t, unaware.Close())

	recording = r.open(redis.URL)
	awaitCopied(recording)
	equal(t, r.entries(), []string{"b ana 3"})
	succeed(t, recording.Close())

	retired := openRestored(t, redis.URL, laurel.Options{Record: "none"})
	retired.board("b").add("ana", 4)
	succeed(t, retired.Close())
	equal(t, strings.Join(redis.List("KEYS", "*~record*"), " "), "")
}

func testCopyOfLiveRecord(t *testing.T, r recordDB) {
	live, folder := r.open(t.TempDir()), t.TempDir()
	live.create("b", `{}`).add("ana", 1)
	awaitCopied(live)
	succeed(t, laurel.RestoreRecord(t.Context(), folder, r.url, nil))
	openRestored(t, folder, laurel.Options{}).board("b").shows("", "1 ana 1")

	live.board("b").add("ana", 2)
	awaitCopied(live)
	equal(t, r.entries(), []string{"b ana 2"})
}

func testRecordRefusals(t *testing.T, r recordDB) {
	restore := func() error { return laurel.RestoreRecord(t.Context(), t.TempDir(), r.url, nil) }
	failsSaying(t, restore(), "no Laurel record")
	folder := t.TempDir()
	srv := r.open(folder)
	awaitCopied(srv)
	succeed(t, srv.Close())

	r.query(`UPDATE laurel_record SET complete = false`)
	failsSaying(t, restore(), "first copy never finished")
	r.query(`UPDATE laurel_record SET layout = 99`)
	failsSaying(t, restore(), "layout version 99")
	r.query(`UPDATE laurel_record SET layout = 1; INSERT INTO laurel_migrations (version_id, is_applied) VALUES (99, true)`)
	failsSaying(t, restore(), "schema version 99")
	awaitStopped(r.open(folder))
}

func TestScoringOutlastsPostgres(t *testing.T) {
	t.Parallel()
	postgres, redis, log := testenv.Postgres(t), testenv.Redis(t), new(recordLog)
	r := recordDB{t, strings.Replace(postgres.URL, "postgres@", "postgres:hunter2@", 1)}
	postgres.Stop()
	options := laurel.Options{Record: r.url, Logger: log.logger(), Now: time.Now}
	servers := []server{openRestored(t, redis.URL, options), openRestored(t, redis.URL, options)}
	servers[0].create("b", `{"operator":"sum","shards":2}`)

	var sent atomic.Int64
	loading, enough := context.WithCancel(t.Context())
	var load sync.WaitGroup
	defer load.Wait()
	defer enough()
	for _, srv := range servers {
		load.Go(func() {
			for loading.Err() == nil {
				if _, err := srv.Board("b").Submit(t.Context(), score(fmt.Sprint("m", sent.Add(1)%50), 1)); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	log.await(t, "falling behind")
	postgres.Start()
	log.await(t, "being written again")
	postgres.Stop()
	for _, srv := range servers {
		awaitRecord(srv, "falls behind", func(a laurel.Activity) bool { return a.RecordLag > time.Second })
	}
	enough()
	load.Wait()
	postgres.Start()
	for _, srv := range servers {
		awaitCopied(srv)
	}
	equal(t, r.query(`SELECT sum(score) FROM laurel_entries`), []string{fmt.Sprint(sent.Load())})
	equal(t, strings.Contains(log.await(t, ""), "hunter2"), false)
}

func TestRecordErrorsHideThePassword(t *testing.T) {
	t.Parallel()
	host := "127.0.0.1:" + testenv.FreePort(t)
	for _, url := range []string{
		"postgres://u:hunter2@" + host + "/db", "postgres://u:hunter2@" + host + "/db?sslmode=bad", "postgres://u:hunter2%@" + host,
		"postgres://" + host + "/hunter2@" + host, "postgres://" + host + "?password=hunter2", "mysql://u:hunter2@" + host, "password=hunter2",
	} {
		if err := laurel.RestoreRecord(t.Context(), t.TempDir(), url, nil); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got error %v", url, err)
		}
	}
	failsSaying(t, errOf(laurel.Open(t.Context(), t.TempDir(), &laurel.Options{Record: "mysql://" + host})), "postgres://")
}

func TestErasureLeavesNoMarkInTheFiles(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	srv := recordDB{t, "postgres://127.0.0.1:" + testenv.FreePort(t)}.open(folder) // so no mark is ever cleared
	held := func() (found bool) {
		for _, name := range must(filepath.Glob(filepath.Join(folder, "*.db*")))(t) {
			found = found || bytes.Contains(must(os.ReadFile(name))(t), []byte("forget-me"))
		}
		return found
	}
	srv.create("b", `{}`).add("forget-me", 1)
	succeed(t, srv.Member("ana").AddFriend(t.Context(), "forget-me"))
	equal(t, held(), true)
	succeed(t, srv.Member("forget-me").Erase(t.Context()))
	equal(t, held(), false)
}
