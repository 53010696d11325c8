package released_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/testing/released"
	"github.com/laurelrank/laurel/internal/testing/released/breaks"
	"github.com/laurelrank/laurel/internal/testing/released/sample"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// The ids of announcements, in the store that the backup was taken from and in the one that had the record.
const (
	folderEvents = "events-folder.txt"
	redisEvents  = "events-redis.txt"
)

var editions = map[released.Release]sample.Edition{released.First: sample.First, "bdcdfa2": sample.Second}

// upgraded upgrades the store at a location, and returns the location.
func upgraded(t *testing.T, location string) string {
	t.Helper()
	must(t, laurel.Upgrade(t.Context(), location, nil))
	return location
}

// eachRelease runs its subtests in parallel, since they mostly wait for background work.
func eachRelease(t *testing.T, test func(*testing.T, released.Release)) {
	t.Parallel()
	released.Each(t, test)
}

func TestADataFolderOpens(t *testing.T) {
	eachRelease(t, func(t *testing.T, release released.Release) {
		checkAnswers(t, release, folderEvents, release.Folder(t, released.Sample), "")
	})
}

func TestRedisKeysAreMigrated(t *testing.T) {
	eachRelease(t, func(t *testing.T, release released.Release) {
		redis := testenv.Redis(t)
		release.LoadRedis(t, released.Sample, redis.URL)
		checkAnswers(t, release, redisEvents, upgraded(t, redis.URL), "")
	})
}

func TestRedisKeysAreMigratedInACluster(t *testing.T) {
	eachRelease(t, func(t *testing.T, release released.Release) {
		cluster := testenv.Cluster(t, 0)
		release.LoadRedis(t, released.Sample, cluster.URL)
		checkAnswers(t, release, redisEvents, upgraded(t, cluster.URL), "")
	})
}

func TestABackupIsRestoredIntoAFolder(t *testing.T) {
	testenv.Slow(t)
	eachRelease(t, func(t *testing.T, release released.Release) { checkBackup(t, release, t.TempDir()) })
}

func TestABackupIsRestoredIntoRedis(t *testing.T) {
	eachRelease(t, func(t *testing.T, release released.Release) { checkBackup(t, release, testenv.Redis(t).URL) })
}

func checkBackup(t *testing.T, release released.Release, location string) {
	must(t, laurel.Restore(t.Context(), location, bytes.NewReader(release.File(t, "sample.laurel")), nil))
	checkAnswers(t, release, folderEvents, location, "")
}

func TestARecordIsRestored(t *testing.T) {
	eachRelease(t, func(t *testing.T, release released.Release) {
		postgres, folder := testenv.Postgres(t), t.TempDir()
		release.LoadRecord(t, postgres.URL)
		must(t, laurel.RestoreRecord(t.Context(), folder, postgres.URL, nil))
		checkAnswers(t, release, redisEvents, folder, postgres.URL)
	})
}

func TestAStoreCarriesOnWithItsRecord(t *testing.T) {
	eachRelease(t, func(t *testing.T, release released.Release) {
		redis, postgres := testenv.Redis(t), testenv.Postgres(t)
		release.LoadRedis(t, released.Recorded, redis.URL)
		release.LoadRecord(t, postgres.URL)
		checkAnswers(t, release, redisEvents, upgraded(t, redis.URL), postgres.URL)

		record, err := pgx.Connect(t.Context(), postgres.URL)
		must(t, err)
		defer record.Close(t.Context())
		var podium string
		const query = `SELECT string_agg(member || ' ' || score, ', ' ORDER BY member) FROM laurel_entries WHERE board = 'podium'`
		must(t, record.QueryRow(t.Context(), query).Scan(&podium))
		if want := "ana 30, bo 30, cheat 99"; podium != want {
			t.Errorf("after the new writes the record has %s, want %s", podium, want)
		}
		var format int
		must(t, record.QueryRow(t.Context(), `SELECT layout FROM laurel_record`).Scan(&format))
		if format != layout.Version {
			t.Errorf("the record has format %d, so an older release would restore it", format)
		}
		var unmigrated int
		const boards = `SELECT count(*) FROM laurel_rows WHERE table_name = 'boards' AND position('"format":3' IN value) = 0`
		must(t, record.QueryRow(t.Context(), boards).Scan(&unmigrated))
		if unmigrated > 0 {
			t.Errorf("the record lacks what the upgrade wrote of %d boards", unmigrated)
		}
	})
}

func TestADamagedStoreKeepsItsDaysAndHasItsTotalsRepaired(t *testing.T) {
	check := func(t *testing.T, location string) {
		db, err := laurel.Open(t.Context(), location, nil)
		must(t, err)
		defer db.Close()
		for board, want := range map[string]string{"later": "100 1000", "earlier": "15 5"} {
			history, err := db.Board(board).History(t.Context(), "ana", laurel.HistoryQuery{})
			must(t, err)
			var days []string
			for _, day := range history.Items {
				days = append(days, day.Score.String())
			}
			if got := strings.Join(days, " "); got != want {
				t.Errorf("the days of %s are %s, want %s", board, got, want)
			}
		}
		checkRepair(t, db)
	}
	t.Run("folder", func(t *testing.T) { check(t, released.First.Folder(t, released.Damaged)) })
	t.Run("redis", func(t *testing.T) {
		redis := testenv.Redis(t)
		released.First.LoadRedis(t, released.Damaged, redis.URL)
		check(t, upgraded(t, redis.URL))
	})
}

func checkRepair(t *testing.T, db *laurel.DB) {
	isDamaged := func() bool {
		findings, err := db.Check(t.Context())
		must(t, err)
		return slices.ContainsFunc(findings, func(f laurel.Finding) bool { return f.Damage })
	}
	if !isDamaged() {
		t.Fatal("the check finds nothing")
	}
	_, err := db.Repair(t.Context())
	must(t, err)
	if isDamaged() {
		t.Error("damage is left after a repair")
	}
	for ranking, want := range map[[2]string]string{
		{"later", "season:winter"}: "1000", {"later", "season:spring"}: "100", {"later", "all"}: "1100", {"earlier", "season:spring"}: "20",
	} {
		for _, segment := range []string{"", "club:north"} {
			entry, err := db.Board(ranking[0]).Entry(t.Context(), "ana", laurel.View{Period: ranking[1], Segment: segment})
			if err != nil || entry.Score.String() != want {
				t.Errorf("%v %s: ana has %s, %v; want %s", ranking, segment, entry.Score, err, want)
			}
		}
	}
}

func checkAnswers(t *testing.T, release released.Release, events, location, recordURL string) {
	t.Helper()
	got := editions[release].Ask(t, location, recordURL)
	if want := release.Lines(t, events); !slices.Equal(got.EventIDs, want) {
		t.Errorf("the announcements were %v, want %v", got.EventIDs, want)
	}
	answers := map[string]string{}
	for _, line := range got.Lines {
		question, answer, _ := strings.Cut(line, "\t")
		answers[question] = answer
	}
	var changed []string
	for _, line := range release.Lines(t, "answers.txt") {
		question, want, _ := strings.Cut(line, "\t")
		answer, asked := answers[question]
		if !asked || !includes(parseExactly(t, answer), parseExactly(t, want)) {
			t.Logf("%s\n got: %s\nwant: %s", question, answer, want)
			changed = append(changed, question)
		}
		delete(answers, question)
	}
	for question, answer := range answers {
		t.Logf("the release did not have %s: %s", question, answer)
		changed = append(changed, question)
	}
	if err := breaks.Verify("answers of "+string(release), changed); err != nil {
		t.Error(err)
	}
}

func parseExactly(t *testing.T, text string) (value any) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	must(t, decoder.Decode(&value))
	return value
}

// includes reports whether two JSON values are equal, apart from fields that were added after the release.
func includes(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		for name, field := range want {
			if !includes(asObject(got)[name], field) {
				return false
			}
		}
		return asObject(got) != nil
	case []any:
		items, isList := got.([]any)
		return isList && slices.EqualFunc(items, want, includes)
	default:
		return got == want
	}
}
