package released_test

import (
	"bytes"
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/released"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func wantUpgradeNeeded(t *testing.T, location string, options laurel.Options) {
	t.Helper()
	db, err := laurel.Open(t.Context(), location, &options)
	if err == nil {
		must(t, db.Close())
	}
	if !errors.Is(err, laurel.ErrUpgradeNeeded) || !strings.Contains(err.Error(), "`laurel upgrade --store") {
		t.Fatalf("opening an older store gave %v, want the command that upgrades it", err)
	}
}

func TestAnOlderRedisIsRefusedAndLeftAsItIs(t *testing.T) {
	eachRelease(t, func(t *testing.T, release released.Release) {
		server := testenv.Redis(t)
		release.LoadRedis(t, released.Sample, server.URL)
		changes := regexp.MustCompile(`rdb_changes_since_last_save:\d+`)
		before := changes.FindString(server.Do("INFO", "persistence"))

		wantUpgradeNeeded(t, server.URL, laurel.Options{})
		wantUpgradeNeeded(t, server.URL, laurel.Options{ReadOnly: true})
		if after := changes.FindString(server.Do("INFO", "persistence")); after != before || before == "" {
			t.Errorf("Redis went from %q to %q", before, after)
		}
	})
}

func TestAnOlderFolderIsNotReadUntilItIsMigrated(t *testing.T) {
	eachRelease(t, func(t *testing.T, release released.Release) {
		folder := release.Folder(t, released.Sample)
		wantUpgradeNeeded(t, folder, laurel.Options{ReadOnly: true})
		db, err := laurel.Open(t.Context(), upgraded(t, folder), &laurel.Options{ReadOnly: true})
		must(t, err)
		defer db.Close()
		wantNamesIndexed(t, db)
	})
}

func wantNamesIndexed(t *testing.T, db *laurel.DB) {
	t.Helper()
	found, err := db.SearchMembers(t.Context(), "Ana", laurel.Paging{})
	if err != nil || len(found.Items) != 1 || found.Items[0].Member != "ana" {
		t.Errorf("a search for Ana finds %v, %v", found.Items, err)
	}
}

// dying is a context that ends after it has been asked some number of times whether it has. A store asks before each call.
type dying struct {
	context.Context

	cancel context.CancelFunc
	left   atomic.Int64
}

func (d *dying) Err() error {
	if d.left.Add(-1) < 0 {
		d.cancel()
	}
	return d.Context.Err()
}

// upgradeThroughCrashes cuts an upgrade short, a little later each time, until one ends.
func upgradeThroughCrashes(t *testing.T, location string) {
	crashes := 0
	for calls := int64(1); ; calls += 1 + calls/8 {
		ctx := &dying{}
		ctx.Context, ctx.cancel = context.WithCancel(t.Context())
		ctx.left.Store(calls)
		err := laurel.Upgrade(ctx, location, nil)
		hasCrashed := ctx.Context.Err() != nil
		ctx.cancel()
		if err == nil || !hasCrashed {
			must(t, err)
			break
		}
		crashes++
	}
	if crashes < 20 {
		t.Errorf("the upgrade was cut short only %d times", crashes)
	}
}

var keyOfFormat2 = regexp.MustCompile(`:(closed$|rows2:|order2:|packed:|rows:~names$)`)

func TestAnUpgradeOfRedisThatCrashesIsRunAgain(t *testing.T) {
	eachRelease(t, func(t *testing.T, release released.Release) {
		server := testenv.Redis(t)
		release.LoadRedis(t, released.Sample, server.URL)
		isPacked := func(key string) bool { return strings.Contains(key, ":packed:") }
		if release != released.First && !slices.ContainsFunc(server.List("KEYS", "*"), isPacked) {
			t.Fatal("the sample has no packed rows")
		}

		upgradeThroughCrashes(t, server.URL)
		for _, key := range server.List("KEYS", "*") {
			if keyOfFormat2.MatchString(key) {
				t.Errorf("%s is left", key)
			}
		}
		if version := server.Do("GET", "laurel:layout"); version != "3" {
			t.Errorf("the layout is %s", version)
		}
		checkAnswers(t, release, redisEvents, server.URL, "")
	})
}

func TestAnUpgradeOfAFolderThatCrashesIsRunAgain(t *testing.T) {
	eachRelease(t, func(t *testing.T, release released.Release) {
		folder := release.Folder(t, released.Sample)
		upgradeThroughCrashes(t, folder)
		checkAnswers(t, release, folderEvents, folder, "")
	})
}

func TestARedisThatEvictsIsNeitherUpgradedNorRestoredInto(t *testing.T) {
	t.Parallel()
	const release = released.Release("bdcdfa2")
	url := testenv.Redis(t, "--maxmemory-policy", "allkeys-lru").URL
	release.LoadRedis(t, released.Sample, url)
	restore := func(allowLoss bool) error {
		options := &laurel.RestoreOptions{Prefix: "restored", AllowLoss: allowLoss}
		return laurel.Restore(t.Context(), url, bytes.NewReader(release.File(t, "sample.laurel")), options)
	}
	for _, err := range []error{laurel.Upgrade(t.Context(), url, nil), restore(false)} {
		if err == nil || !strings.Contains(err.Error(), "CONFIG SET maxmemory-policy noeviction") {
			t.Errorf("got %v, want the command that mends the policy", err)
		}
	}
	must(t, laurel.Upgrade(t.Context(), url, &laurel.Options{AllowLoss: true}))
	must(t, restore(true))
}

func TestAPlayersStoredSegmentsCountTowardTheirLimit(t *testing.T) {
	eachRelease(t, func(t *testing.T, release released.Release) {
		db, err := laurel.Open(t.Context(), release.Folder(t, released.Sample), nil)
		must(t, err)
		defer db.Close()
		enter := func(tag int) error {
			segments := laurel.Segments{"tag": {strconv.Itoa(tag)}}
			_, err := db.Board("arcade").Submit(t.Context(), laurel.Submission{Member: "ana", Score: laurel.Int(1), Segments: segments, ByPlayer: tag >= 252})
			return err
		}
		for tag := range 253 { // she is in three segments already
			must(t, enter(tag))
		}
		if err := enter(253); !errors.Is(err, laurel.ErrInvalid) {
			t.Errorf("a 257th segment gave %v", err)
		}
	})
}

func TestJobsThatAReleasedServerPacksAfterTheUpgradeAreNoticed(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	released.Release("bdcdfa2").LoadRedis(t, released.Sample, server.URL)
	upgraded(t, server.URL)
	jobs := server.List("KEYS", "*catalog*:rows:jobs")[0]
	server.Do("HSET", strings.Replace(jobs, ":rows:", ":packed:", 1), "any", "bucket")
	wantUpgradeNeeded(t, server.URL, laurel.Options{})
}
