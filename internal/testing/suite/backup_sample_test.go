package suite

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/testing/testenv"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
)

var writeFixtures = flag.Bool("write-fixtures", false, "write the backup and the record in testdata, for a new version of their formats")

// sampleTime is when the sample was made, and what the clock says wherever it is examined.
var sampleTime = instant("2026-03-28T12:00:00Z")

// fillSample leaves every kind of row in a site, an undelivered announcement and a ban that was cut short included.
func fillSample(t *testing.T, s *site) server {
	ctx := t.Context()
	srv := s.server(func(o *laurel.Options) {
		o.OnPeriodClosed = func(context.Context, laurel.PeriodClosed) error { return errCrashed }
	})
	s.setClock(sampleTime.Add(-day))
	srv.create("daily", `{"periods":["day"],"close_after":"1h","keep":{"day":7},"capacity":2,"ranks":"dense"}`).
		send(`{"member":"ana","score":5}`, `{"member":"bo","score":5}`, `{"member":"cy","score":1}`)
	srv.create("hot", `{"operator":"decay","type":"float","half_life":"24h"}`).send(`{"member":"go","score":8}`)
	s.setClock(sampleTime)

	votes := srv.create("votes", `{"operator":"sum","ties":"member_desc","shards":3,"segments":["city"],"rate_limit":{"count":3,"per":"1h"}}`)
	for i, member := range []string{"ana", "bo", "cy", "다온", "eve", "fay"} {
		votes.send(fmt.Sprintf(`{"member":%q,"score":%d,"id":"first","actor":"voter","segments":{"city":"서울"}}`, member, 10-i/2))
	}
	votes.send(`{"member":"bo","score":0}`, `{"member":"bo","score":0}`)
	must(votes.Like(ctx, "ana", "bo", ""))(t)
	must(votes.Like(ctx, "ana", "cy", ""))(t)
	succeed(t, votes.Ban(ctx, "eve"))

	srv.create("laps", `{"format":"time","ranks":"competition","tiebreaks":[{"name":"faults","order":"asc"}],"periods":["season"],
		"seasons":[{"name":"spring","starts_at":"2026-03-01T00:00:00Z","ends_at":"2026-06-01T00:00:00Z"}]}`).
		send(`{"member":"ana","score":"1:23.456","tiebreaks":{"faults":2},"data":{"car":"red"}}`, `{"member":"bo","score":83.456,"tiebreaks":{"faults":1}}`)
	srv.create("steps", `{"operator":"latest","periods":["day","week"],"rollup":true,"timezone":"Asia/Seoul","keep":{"day":9,"week":9}}`).
		send(`{"member":"ana","score":100,"at":"2026-03-26T03:00:00Z"}`, `{"member":"ana","score":20}`)
	srv.create("big", `{"operator":"first","ties":"member"}`).send(`{"member":"ana","score":9223372036854775807}`)

	succeed(t, srv.Member("ana").SetProfile(ctx, laurel.Profile{Name: "Ana", Data: []byte(`{"level":3}`)}))
	must(srv.Member("ana").SetFriends(ctx, []string{"bo", "cy"}))(t)
	succeed(t, srv.Member("gone").Erase(ctx))
	srv.runJobs()

	srv.tap.crashAfter(2)
	refused(t, votes.Ban(ctx, "fay"), laurel.ErrUnavailable)
	return srv
}

// checkSample opens a restored sample, and uses everything in it.
func checkSample(t *testing.T, location string, options laurel.Options) server {
	t.Helper()
	ctx := t.Context()
	var announced atomic.Pointer[laurel.PeriodClosed]
	options.OnPeriodClosed = func(_ context.Context, closed laurel.PeriodClosed) error {
		announced.Store(&closed)
		return nil
	}
	srv := openRestored(t, location, options)
	votes := srv.board("votes")
	testenv.Eventually(t, "the announcement is delivered and the ban finished", func() bool {
		return announced.Load() != nil && votes.page(laurel.View{}).Total == 4 && votes.page(laurel.View{Segment: "city:서울"}).Total == 4
	})
	equal(t, announced.Load().Standings.Period.ID+": "+lineup(announced.Load().Standings.Entries), "2026-03-27: 1 ana 5, 1 bo 5")
	equal(t, damageIn(t, srv), nil)

	srv.board("daily").shows("day-1", "1 ana 5, 1 bo 5")
	refused(t, errOf(srv.board("daily").try(`{"member":"cy","score":9,"period":"2026-03-27"}`)), laurel.ErrNoOpenPeriod)
	srv.board("hot").shows("", "1 go 4")
	srv.board("big").shows("", "1 ana 9223372036854775807")
	equal(t, scoresOf(srv.board("steps").send(`{"member":"ana","score":30}`)), "2026-03-28=30 2026-W13=130")
	laps := srv.board("laps").page(laurel.View{Period: "season:spring", Profiles: true}).Entries
	equal(t, lineup(laps), "1 bo 83.456, 2 ana 83.456")
	equal(t, fmt.Sprintf("%s %s %s %s", laps[1].Tiebreaks["faults"], laps[1].Data, laps[1].Profile.Name, laps[1].Profile.Data), `2 {"car":"red"} Ana {"level":3}`)
	equal(t, laps[1].At.Truncate(time.Second), sampleTime)

	equal(t, must(votes.Bans(ctx, laurel.Paging{}))(t).Items, []string{"eve", "fay"})
	for _, member := range []string{"ana", "bo", "cy", "다온"} {
		equal(t, votes.send(fmt.Sprintf(`{"member":%q,"score":1,"id":"first"}`, member)).Duplicate, true)
	}
	votes.send(`{"member":"cy","score":1,"actor":"voter"}`)
	refused(t, errOf(votes.try(`{"member":"bo","score":1}`)), laurel.ErrRateLimited)
	succeed(t, votes.Unban(ctx, "eve"))
	votes.shows("", "1 bo 10, 2 ana 10, 3 다온 9, 4 cy 9, 5 eve 8")

	equal(t, must(votes.Likes(ctx, "ana", "", laurel.Paging{}))(t), laurel.Likes{Likes: 2, Members: []string{"bo", "cy"}})
	equal(t, must(srv.Member("ana").Friends(ctx))(t), []string{"bo", "cy"})
	succeed(t, srv.Member("cy").Erase(ctx))
	equal(t, must(votes.Likes(ctx, "ana", "", laurel.Paging{}))(t), laurel.Likes{Likes: 1, Members: []string{"bo"}})
	equal(t, must(srv.Member("ana").Friends(ctx))(t), []string{"bo"})
	return srv
}

// openRestored opens a store as a user would, background work included, at sampleTime unless told otherwise.
func openRestored(t *testing.T, location string, options laurel.Options) server {
	t.Helper()
	if options.Now == nil {
		options.Now = func() time.Time { return sampleTime.Add(time.Millisecond) }
	}
	if options.Logger == nil {
		options.Logger = slog.New(slog.DiscardHandler)
	}
	options.SyncEverySecond = true
	db := must(laurel.Open(t.Context(), location, &options))(t)
	t.Cleanup(func() { succeed(t, db.Close()) })
	return server{rigged: &rigged{DB: db}, t: t}
}

func backupOf(t *testing.T, srv server) []byte {
	t.Helper()
	var file bytes.Buffer
	succeed(t, srv.Backup(t.Context(), &file))
	return file.Bytes()
}

// backupRows lists the rows of a backup, but for those that are random or due at some time.
func backupRows(t *testing.T, file []byte) (lines []string) {
	t.Helper()
	for page, err := range backup.Read(bytes.NewReader(file)) {
		succeed(t, err)
		for _, row := range page.Rows {
			if _, _, isRanking := layout.ParseRanking(page.Table.Name); isRanking {
				row.State = 0 // a restore derives it from the member's ban
			}
			if page.Table != layout.Jobs && row.Key != layout.RevisionKey {
				lines = append(lines, fmt.Sprintf("%v %v %q %d %q", page.Partition, page.Table, row.Key, row.State, row.Value))
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func damageIn(t *testing.T, srv server) (details []string) {
	t.Helper()
	for _, finding := range must(srv.Check(t.Context()))(t) {
		if finding.Damage {
			details = append(details, finding.Detail)
		}
	}
	return details
}

func failsSaying(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got error %v, want one that says %q", err, text)
	}
}
