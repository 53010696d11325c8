package suite

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
)

// goldenBackup pins the format of the file, and the layout and the values of the rows in it.
const goldenBackup = "testdata/backup-v1.laurel"

func restoreFrom(ctx context.Context, location string, file []byte, opts *laurel.RestoreOptions) error {
	return laurel.Restore(ctx, location, bytes.NewReader(file), opts)
}

func onBothTargets(t *testing.T, test func(t *testing.T, location string)) {
	t.Parallel()
	t.Run("embedded", func(t *testing.T) { test(t, t.TempDir()) })
	t.Run("redis", func(t *testing.T) { test(t, testenv.Redis(t).URL) })
}

func TestGoldenBackupIsRestored(t *testing.T) {
	if *writeFixtures {
		succeed(t, os.WriteFile(goldenBackup, backupOf(t, fillSample(t, embeddedSite(t))), 0o644))
	}
	file := must(os.ReadFile(goldenBackup))(t)
	onBothTargets(t, func(t *testing.T, location string) {
		succeed(t, restoreFrom(t.Context(), location, file, nil))
		idle := openRestored(t, location, laurel.Options{ReadOnly: true})
		equal(t, ofFormat1(backupRows(t, backupOf(t, idle))), ofFormat1(backupRows(t, file)))
		succeed(t, idle.Close())
		checkSample(t, location, laurel.Options{})
	})
}

// ofFormat1 leaves out what a migration changes or adds: the format of the store and of each board, and the index of
// names. A restore also adds its item to the audit.
func ofFormat1(rows []string) []string {
	for i := range rows {
		rows[i] = strings.Replace(rows[i], fmt.Sprintf(`{\"format\":%d,`, layout.Version), "{", 1)
	}
	return slices.DeleteFunc(rows, func(row string) bool {
		return strings.Contains(row, "{audit ") || strings.Contains(row, `"format"`) && strings.Contains(row, "{meta ") || strings.Contains(row, "{"+layout.Names.Name+" ")
	})
}

func TestBackupMovesBetweenStoresAndShards(t *testing.T) {
	t.Parallel()
	cluster, folder := testenv.Cluster(t, 0), t.TempDir()
	file := backupOf(t, fillSample(t, embeddedSite(t)))
	var progress int64
	succeed(t, restoreFrom(t.Context(), cluster.URL, file, &laurel.RestoreOptions{
		Prefix: "moved", Shards: map[string]int{"votes": 64, "laps": 2}, Progress: func(rows int64) { progress = rows },
	}))
	if rows := len(backupRows(t, file)); progress < int64(rows) {
		t.Errorf("progress ended at %d, with %d rows restored", progress, rows)
	}

	onCluster := backupOf(t, openRestored(t, cluster.URL, laurel.Options{Prefix: "moved", ReadOnly: true}))
	equal(t, must(checkSample(t, cluster.URL, laurel.Options{Prefix: "moved"}).Board("votes").Info(t.Context()))(t).Shards, 64)
	succeed(t, restoreFrom(t.Context(), folder, onCluster, &laurel.RestoreOptions{Shards: map[string]int{"votes": 1}}))
	checkSample(t, folder, laurel.Options{})
}

func TestRestoreRefusesShardsBeforeWriting(t *testing.T) {
	t.Parallel()
	redis, file := testenv.Redis(t), must(os.ReadFile(goldenBackup))(t)
	for naming, shards := range map[string]map[string]int{
		`no board "nope"`: {"nope": 2}, "capacity": {"daily": 2}, "65": {"votes": 65}, "0 shards": {"votes": 0},
	} {
		refused(t, restoreFrom(t.Context(), redis.URL, file, &laurel.RestoreOptions{Shards: shards}), laurel.ErrInvalid, naming)
		equal(t, redis.List("KEYS", "laurel:{*"), nil)
	}
}

func TestRestoreNeedsAnEmptyStore(t *testing.T) {
	t.Parallel()
	file := must(os.ReadFile(goldenBackup))(t)
	for naming, fill := range map[string]func(server){
		`board "mine"`: func(srv server) { srv.create("mine", `{}`).add("me", 1) },
		"bans":         func(srv server) { succeed(t, srv.Member("me").Ban(t.Context())) },
		"friends":      func(srv server) { succeed(t, srv.Member("me").AddFriend(t.Context(), "you")) },
	} {
		s := redisSite(t)
		fill(s.server())
		before := s.traces("")
		failsSaying(t, restoreFrom(t.Context(), s.location, file, nil), naming)
		equal(t, slices.Sorted(slices.Values(s.traces(""))), slices.Sorted(slices.Values(before)))
	}
}

// largeBackup has one board, whose rows take a restore several writes.
func largeBackup(t *testing.T, id string) []byte {
	srv := embeddedSite(t).server()
	b := srv.create(id, `{}`)
	for members := range slices.Chunk(numbered(id, 3000), 1000) {
		scores := make([]laurel.Submission, len(members))
		for i, member := range members {
			scores[i] = score(member, i)
		}
		must(b.SubmitBatch(t.Context(), scores))(t)
	}
	return backupOf(t, srv)
}

func TestRefusedBackupLeavesNothing(t *testing.T) {
	t.Parallel()
	redis, file := testenv.Redis(t), largeBackup(t, "large")
	flipped := bytes.Clone(file)
	flipped[len(file)*9/10] ^= 1
	for _, bad := range [][]byte{file[:len(file)-1], file[:len(file)*9/10], flipped, append(bytes.Clone(file), 0)} {
		failsSaying(t, restoreFrom(t.Context(), redis.URL, bad, nil), "copy it again")
		equal(t, redis.List("KEYS", "*large*"), nil)
		equal(t, must(openRestored(t, redis.URL, laurel.Options{ReadOnly: true}).Boards(t.Context(), laurel.Paging{}))(t).Items, nil)
	}
	succeed(t, restoreFrom(t.Context(), redis.URL, file, nil))
	equal(t, openRestored(t, redis.URL, laurel.Options{}).board("large").page(laurel.View{}).Total, 3000)
}

// whenMostlyRestored runs something once, after a restore of largeBackup has written some of its entries.
func whenMostlyRestored(do func()) *laurel.RestoreOptions {
	return &laurel.RestoreOptions{Progress: func(rows int64) {
		if rows > 2500 && do != nil {
			do()
			do = nil
		}
	}}
}

func TestInterruptedRestoreIsRefusedUntilRunAgain(t *testing.T) {
	onBothTargets(t, func(t *testing.T, location string) {
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		refused(t, restoreFrom(ctx, location, largeBackup(t, "large"), whenMostlyRestored(interrupt)), context.Canceled, "run again")
		for _, options := range []*laurel.Options{nil, {ReadOnly: true}} {
			refused(t, errOf(laurel.Open(t.Context(), location, options)), backup.ErrUnfinished, "laurel restore")
		}
		succeed(t, restoreFrom(t.Context(), location, must(os.ReadFile(goldenBackup))(t), nil))
		checkSample(t, location, laurel.Options{})
	})
}

func TestTwoRestoresDoNotMix(t *testing.T) {
	t.Parallel()
	redis := testenv.Redis(t)
	err := restoreFrom(t.Context(), redis.URL, largeBackup(t, "earlier"), whenMostlyRestored(func() {
		equal(t, len(redis.List("KEYS", "*earlier*order:period/*")), 1)
		succeed(t, restoreFrom(t.Context(), redis.URL, must(os.ReadFile(goldenBackup))(t), nil))
	}))
	refused(t, err, backup.ErrTakenOver)
	equal(t, append(redis.List("KEYS", "*earlier*"), redis.List("KEYS", "*~restore*")...), nil)
	checkSample(t, redis.URL, laurel.Options{})
}

// scanTap runs something just before a store's nth scan.
type scanTap struct {
	store.Store
	countdown int
	meanwhile func()
}

func (s *scanTap) Scan(ctx context.Context, p store.Partition, t store.Table, cursor string) ([]store.Row, string, error) {
	if s.countdown--; s.countdown == 0 {
		s.meanwhile()
	}
	return s.Store.Scan(ctx, p, t, cursor)
}

func TestBackupOfAChangingStoreRestoresToAWorkingOne(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	ctx := t.Context()
	for scan, reached := 1, true; reached; scan++ {
		s := embeddedSite(t)
		live := s.server()
		b, doomed := live.create("b", `{"operator":"sum","segments":["s"]}`), live.create("doomed", `{"segments":["s"]}`)
		for _, member := range []string{"banned", "freed", "liked", "removed"} {
			b.send(fmt.Sprintf(`{"member":%q,"score":1,"segments":{"s":"x"}}`, member))
			doomed.send(fmt.Sprintf(`{"member":%q,"score":1,"segments":{"s":"x"}}`, member))
		}
		succeed(t, b.Ban(ctx, "freed"))
		must(b.Like(ctx, "liked", "early", ""))(t)

		reached = false
		tapped := &scanTap{Store: s.store, countdown: scan, meanwhile: func() {
			reached = true
			b.put(`{"operator":"sum","segments":["s","t"]}`)
			succeed(t, b.Ban(ctx, "banned"))
			succeed(t, b.Unban(ctx, "freed"))
			must(b.Like(ctx, "liked", "late", ""))(t)
			must(b.Remove(ctx, "removed", laurel.Scope{}))(t)
			succeed(t, doomed.Delete(ctx))
		}}
		file := backupOf(t, server{rigged: must(openOver(ctx, s.store, tapped, s.options()))(t)})

		folder := t.TempDir()
		succeed(t, restoreFrom(ctx, folder, file, nil))
		restored := openRestored(t, folder, laurel.Options{})
		equal(t, damageIn(t, restored), nil)
		b = restored.board("b")
		bans := must(b.Bans(ctx, laurel.Paging{}))(t).Items
		for _, segment := range []string{"", "s:x"} {
			for _, member := range []string{"banned", "freed"} {
				equal(t, strings.Contains(lineup(b.page(laurel.View{Segment: segment}).Entries), member), !slices.Contains(bans, member))
			}
			if page, err := restored.Board("doomed").Entries(ctx, laurel.PageQuery{View: laurel.View{Segment: segment}}); err == nil {
				equal(t, page.Total, 4)
			}
		}
		likes := must(b.Likes(ctx, "liked", "", laurel.Paging{}))(t)
		equal(t, likes.Likes, len(likes.Members))
		succeed(t, restored.Member("late").Erase(ctx))
		equal(t, must(b.Likes(ctx, "liked", "", laurel.Paging{}))(t), laurel.Likes{Likes: 1, Members: []string{"early"}})
		equal(t, scoresOf(b.add("liked", 1)), "all=2")
		succeed(t, restored.Close())
	}
}

func TestBackupOfAStoreThatFailsHasNoEnd(t *testing.T) {
	t.Parallel()
	s := redisSite(t)
	s.server().create("b", `{}`).add("ana", 1)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	db := must(openOver(ctx, s.store, &scanTap{Store: s.store, countdown: 2, meanwhile: cancel}, s.options()))(t)
	var file bytes.Buffer
	refused(t, db.Backup(ctx, &file), laurel.ErrUnavailable)
	failsSaying(t, laurel.Restore(t.Context(), t.TempDir(), &file, nil), "backup")
}

func TestNewerLayoutIsRefused(t *testing.T) {
	onBothTargets(t, func(t *testing.T, location string) {
		engine := must(openStore(t.Context(), location, nil))(t)
		must(store.Apply(t.Context(), engine, layout.Catalog, store.Put(layout.Meta, layout.FormatKey, fmt.Sprint(layout.Version+1))))(t)
		succeed(t, engine.Close())
		failsSaying(t, errOf(laurel.Open(t.Context(), location, nil)), "upgrade Laurel")
		failsSaying(t, restoreFrom(t.Context(), location, must(os.ReadFile(goldenBackup))(t), nil), "upgrade Laurel")
	})
}
