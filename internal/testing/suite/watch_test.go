package suite

import (
	"errors"
	"strings"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

var keepsNothing = []string{"--appendonly", "no"}

func tryOpen(t *testing.T, location string, options laurel.Options) error {
	options.Logger = new(recordLog).logger()
	db, err := laurel.Open(t.Context(), location, &options)
	if err != nil {
		return err
	}
	return errors.Join(db.Ping(t.Context()), db.Close())
}

func TestOpenRefusesARedisThatWouldLoseData(t *testing.T) {
	t.Parallel()
	for remedy, settings := range map[string][]string{
		"CONFIG SET appendonly yes":              {"--appendonly", "no", "--save", "60 1"},
		"CONFIG SET maxmemory-policy noeviction": {"--maxmemory-policy", "allkeys-lfu"},
	} {
		managed := testenv.Redis(t, append(settings, "--rename-command", "CONFIG", "", "--rename-command", "WAIT", "")...)
		failsSaying(t, tryOpen(t, managed.URL, laurel.Options{}), remedy)
		failsSaying(t, tryOpen(t, managed.URL, laurel.Options{Record: "none"}), "--allow-loss")
		succeed(t, tryOpen(t, managed.URL, laurel.Options{AllowLoss: true}))
		succeed(t, tryOpen(t, managed.URL, laurel.Options{ReadOnly: true}))
	}
}

func TestAReplicaOrARecordStandsInForAnAppendOnlyFile(t *testing.T) {
	t.Parallel()
	redis := testenv.Redis(t, keepsNothing...)
	recorded := laurel.Options{Prefix: "recorded", Record: "postgres://laurel@127.0.0.1:" + testenv.FreePort(t) + "/laurel"}
	succeed(t, tryOpen(t, redis.URL, recorded))
	redis.AddReplica()
	succeed(t, tryOpen(t, redis.URL, laurel.Options{}))

	redis.Do("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
	failsSaying(t, tryOpen(t, redis.URL, recorded), "allkeys-lru")
}

func TestOpenRefusesAReplicaThatWritesCannotWaitFor(t *testing.T) {
	t.Parallel()
	redis := testenv.Redis(t, "--rename-command", "WAIT", "")
	succeed(t, tryOpen(t, redis.URL, laurel.Options{}))
	redis.AddReplica()
	failsSaying(t, tryOpen(t, redis.URL, laurel.Options{}), "+wait")
	succeed(t, tryOpen(t, redis.URL, laurel.Options{MinReplicas: laurel.NeverWait}))
	succeed(t, tryOpen(t, redis.URL, laurel.Options{AllowLoss: true}))
}

func TestAnAddressIsNotTakenForAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, address := range []string{
		"localhost:6379", "10.0.0.1:6379/2", "[::1]:6379", ":6379", "h:6379", "ana:secret@cache.internal:6380",
		"a:6379,b:6379", "cache:6380,password=secret,ssl=True", "cache:6379/0?password=secret",
	} {
		err := tryOpen(t, address, laurel.Options{})
		failsSaying(t, err, "redis://")
		equal(t, strings.Contains(err.Error(), "secret"), false)
	}
	succeed(t, tryOpen(t, "./localhost:6379", laurel.Options{}))
}

func awaitActivity(srv server, what string, reached func(laurel.Activity) bool) {
	srv.t.Helper()
	testenv.Eventually(srv.t, what, func() bool {
		activity, err := srv.Activity(srv.t.Context())
		return err == nil && reached(activity)
	})
}

// awaitWatched returns once each of some masters has the row whose absence shows that it was emptied.
func awaitWatched(t *testing.T, masters ...*testenv.Server) {
	t.Helper()
	for _, master := range masters {
		testenv.Eventually(t, "the store is watched", func() bool { return len(master.List("KEYS", "*~watch")) > 0 })
	}
}

func TestAPolicyThatChangesIsNoticedAndEvictionIsDamage(t *testing.T) {
	t.Parallel()
	redis, log := testenv.Redis(t), new(recordLog)
	srv := openRestored(t, redis.URL, laurel.Options{Logger: log.logger()})
	srv.create("b", `{}`).add("ana", 1)

	redis.Do("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
	log.await(t, "level=ERROR msg=\"Redis at "+redis.Addr+" has the eviction policy allkeys-lru")
	awaitActivity(srv, "the risk shows", func(a laurel.Activity) bool { return a.StoreAtRisk })
	equal(t, damageIn(t, srv), nil)

	redis.Do("CONFIG", "SET", "maxmemory", "1")
	testenv.Eventually(t, "the board is evicted", func() bool { return len(redis.List("KEYS", "*board/b/*")) == 0 })
	redis.Do("CONFIG", "SET", "maxmemory", "0")
	equal(t, strings.Contains(strings.Join(damageIn(t, srv), ""), "has evicted keys"), true)

	redis.Do("CONFIG", "SET", "maxmemory-policy", "volatile-lru")
	awaitActivity(srv, "the risk has gone", func(a laurel.Activity) bool { return !a.StoreAtRisk })
}

func TestARedisThatComesBackEmptyIsReportedAndStampedAgain(t *testing.T) {
	t.Parallel()
	redis, log := testenv.Redis(t, keepsNothing...), new(recordLog)
	srv := openRestored(t, redis.URL, laurel.Options{Logger: log.logger(), AllowLoss: true})
	srv.create("b", `{}`).add("ana", 1)
	awaitWatched(t, redis)

	redis.Kill()
	redis.Start()
	log.await(t, "come back empty")
	awaitWatched(t, redis)
	equal(t, redis.Do("GET", "laurel:layout"), "3")
	equal(t, must(srv.Activity(t.Context()))(t).StoreEmptied, 1)
}

func TestAnEmptiedMasterOfAClusterIsReported(t *testing.T) {
	t.Parallel()
	cluster := testenv.Cluster(t, 0)
	srv := openRestored(t, cluster.URL, laurel.Options{})
	for i, master := range cluster.Nodes {
		testenv.Eventually(t, "every partition is watched", func() bool { return len(cluster.Keys("*~watch")) == 17 })
		master.Do("FLUSHALL")
		awaitActivity(srv, "it is counted", func(a laurel.Activity) bool { return a.StoreEmptied > uint64(i) })
	}
}

func TestARestartThatNoServerSawIsFollowedByARealignment(t *testing.T) {
	t.Parallel()
	s := redisSite(t)
	srv := openRestored(t, s.location, laurel.Options{})
	srv.create("b", `{}`).send(`{"member": "ana", "score": 1}`, `{"member": "cheat", "score": 2}`)
	awaitWatched(t, s.redis)
	succeed(t, srv.Close())

	banner := s.server()
	rollBack := s.snapshot(must(banner.engine.Catalog.Load(t.Context(), "b"))(t).Partition(0))
	succeed(t, banner.Member("cheat").Ban(t.Context()))
	rollBack()
	s.redis.Kill()
	s.redis.Start()
	testenv.Eventually(t, "Redis has loaded its data", func() bool { return s.store.Ping(t.Context()) == nil })

	b := openRestored(t, s.location, laurel.Options{}).board("b")
	testenv.Eventually(t, "the ban holds again", func() bool { return lineup(b.page(laurel.View{}).Entries) == "1 ana 1" })
}
