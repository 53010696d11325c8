package released_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/redis"
	"github.com/laurelrank/laurel/internal/testing/released"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func openDB(t *testing.T, location string) *laurel.DB {
	db, err := laurel.Open(t.Context(), location, nil)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

// wantFound requires that a search for a member's stored name finds them.
func wantFound(t *testing.T, db *laurel.DB, member string) {
	t.Helper()
	profile, err := db.Member(member).Profile(t.Context())
	must(t, err)
	found, err := db.SearchMembers(t.Context(), profile.Name, laurel.Paging{})
	must(t, err)
	if !slices.ContainsFunc(found.Items, func(p laurel.MemberProfile) bool { return p.Member == member }) {
		t.Errorf("a search for %q finds %v, and not %s", profile.Name, found.Items, member)
	}
}

func TestOpeningAFolderIndexesItsNames(t *testing.T) {
	t.Parallel()
	wantFound(t, openDB(t, released.First.Folder(t, released.Sample)), "ana")
}

// afterProfiles runs something once, when an upgrade has just read all the profiles of a shard.
type afterProfiles struct {
	*redis.Store

	shard     int
	meanwhile func()
}

func (a *afterProfiles) Scan(ctx context.Context, p store.Partition, t store.Table, cursor string) ([]store.Row, string, error) {
	rows, next, err := a.Store.Scan(ctx, p, t, cursor)
	if t == layout.Profiles && p.Shard == a.shard && next == "" && a.meanwhile != nil {
		a.meanwhile()
		a.meanwhile = nil
	}
	return rows, next, err
}

func TestAnUpgradeIndexesNamesBesideWritesAndAllowsGlobalBans(t *testing.T) {
	t.Parallel()
	server, ctx := testenv.Redis(t), t.Context()
	released.First.LoadRedis(t, released.Sample, server.URL)
	db := openDB(t, server.URL)
	must(t, db.Member("before").SetProfile(ctx, laurel.Profile{Name: "Named in format 1"}))
	must(t, db.Member("during").SetProfile(ctx, laurel.Profile{Name: "Outdated"}))
	_, searchErr := db.SearchMembers(ctx, "named", laurel.Paging{})
	for _, err := range []error{searchErr, db.Member("ana").Ban(ctx)} {
		if !errors.Is(err, laurel.ErrUpgradeNeeded) {
			t.Errorf("in format 1 got %v, want upgrade_needed", err)
		}
	}

	s, err := redis.Open(ctx, server.URL, "laurel")
	must(t, err)
	defer s.Close()
	front := &afterProfiles{Store: s, shard: layout.Shard("during", layout.PeopleShards), meanwhile: func() {
		must(t, db.Member("during").SetProfile(ctx, laurel.Profile{Name: "Renamed meanwhile"}))
	}}
	e, err := engine.Open(engine.WithRig(ctx, &engine.Rig{Bare: front, Front: front}), "", engine.Options{})
	must(t, err)
	must(t, e.Upgrade(ctx))

	for _, member := range []string{"ana", "before", "during"} {
		wantFound(t, db, member)
	}
	stale, err := store.GetRow(ctx, s, layout.People(front.shard), layout.Names, layout.Pair("outdated", "during"))
	if err != nil || stale.Exists() || front.meanwhile != nil {
		t.Errorf("the old name is indexed as %v, %v; the race is still to come: %t", stale, err, front.meanwhile != nil)
	}
	must(t, db.Member("ana").Ban(ctx))
}
