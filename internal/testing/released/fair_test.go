package released_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/released"
	"github.com/laurelrank/laurel/internal/testing/released/sample"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// The answers that have changed on purpose may be anything as far as the list of breaks goes, so here are their values.
func TestStoredTeamsTotalsAndLeaguesBecomeFair(t *testing.T) {
	t.Parallel()
	const release = released.Release("bdcdfa2")
	t.Run("folder", func(t *testing.T) { checkFair(t, release.Folder(t, released.Sample)) })
	t.Run("redis", func(t *testing.T) {
		redis := testenv.Redis(t)
		release.LoadRedis(t, released.Sample, redis.URL)
		checkFair(t, upgraded(t, redis.URL))
	})
	t.Run("backup", func(t *testing.T) {
		folder := t.TempDir()
		must(t, laurel.Restore(t.Context(), folder, bytes.NewReader(release.File(t, "sample.laurel")), nil))
		checkFair(t, folder)
	})
}

func checkFair(t *testing.T, location string) {
	db, err := laurel.Open(t.Context(), location, &laurel.Options{AllowLoss: true, Now: func() time.Time { return sample.Written.Add(time.Minute) }})
	must(t, err)
	defer db.Close()
	want := func(board string, view laurel.View, want string, detail func(laurel.Entry) any) {
		t.Helper()
		page, err := db.Board(board).Entries(t.Context(), laurel.PageQuery{View: view})
		must(t, err)
		var got []string
		for _, e := range page.Entries {
			got = append(got, fmt.Sprint(e.Member, " ", e.Score, " ", detail(e)))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s has %q, want %q", board, got, want)
		}
	}

	want("tour", laurel.View{}, "ana 210 2, bo 105 1", func(e laurel.Entry) any { return e.Parts })
	want("clans", laurel.View{By: "clan"}, "owls 29 10:00:47, foxes 17 10:00:50", func(e laurel.Entry) any { return e.At.Format(time.TimeOnly) })

	group, zone := laurel.View{Period: "week-1", Segment: "league:low-1"}, func(e laurel.Entry) any { return e.Zone }
	want("ladder", group, "ana 3 promote, bo 2 ", zone)
	must(t, db.Board("ladder").Ban(t.Context(), "ana"))
	want("ladder", group, "bo 2 ", zone)

	findings, err := db.Check(t.Context())
	must(t, err)
	for _, finding := range findings {
		if finding.Damage {
			t.Error(finding.Detail)
		}
	}
}
