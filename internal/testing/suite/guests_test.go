package suite

import (
	"errors"
	"net/netip"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func blockTurnips(options *laurel.Options) { options.BlockedNames = []string{"turnip"} }

func TestAGuestIsKnownByTheirSecretUntilErased(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		maker, other, ctx := s.server(blockTurnips), s.server(), t.Context()
		refused(t, errOf(maker.NewGuest(ctx, laurel.GuestOptions{Name: "T.u.r.n.i.p"})), laurel.ErrInvalid, "not allowed")
		equal(t, s.traces("guest-"), nil)

		zoe := must(maker.NewGuest(ctx, laurel.GuestOptions{Name: "Zoë "}))(t)
		nameless := must(maker.NewGuest(ctx, laurel.GuestOptions{}))(t)
		equal(t, s.traces(zoe.Secret), nil)
		equal(t, len(s.traces(nameless.Member)), 1)
		found := must(other.SearchMembers(ctx, "zoe", laurel.Paging{}))(t).Items
		equal(t, found, []laurel.MemberProfile{{Member: zoe.Member, Profile: laurel.Profile{Name: "Zoë"}}})

		member := other.Member(zoe.Member)
		for secret, want := range map[string]bool{zoe.Secret: true, nameless.Secret: false, "": false} {
			equal(t, must(member.HasSecret(ctx, secret))(t), want)
		}
		equal(t, must(member.IsGuest(ctx))(t), true)
		succeed(t, member.Erase(ctx))
		equal(t, must(member.HasSecret(ctx, zoe.Secret))(t) || must(member.IsGuest(ctx))(t), false)
		equal(t, s.traces(zoe.Member), nil)
	})
}

// guestsMade asks for some guests at once, from addresses with their number in the place of any "#".
func guestsMade(t *testing.T, servers []server, count int, address string) int {
	var made atomic.Int64
	concurrently(t, count, func(i int) error {
		from := netip.MustParseAddr(strings.ReplaceAll(address, "#", strconv.Itoa(i)))
		_, err := servers[i%len(servers)].NewGuest(t.Context(), laurel.GuestOptions{From: from, PerHour: 3})
		if err == nil {
			made.Add(1)
		}
		if errors.Is(err, laurel.ErrRateLimited) {
			return nil
		}
		return err
	})
	return int(made.Load())
}

func TestAllServersShareTheAllowanceOfAnAddress(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		servers := []server{s.server(), s.server()}
		equal(t, guestsMade(t, servers, 10, "192.0.2.1"), 3)
		equal(t, guestsMade(t, servers, 10, "::ffff:192.0.2.1"), 0)
		equal(t, guestsMade(t, servers, 10, "198.51.100.#"), 10)
		equal(t, guestsMade(t, servers, 10, "2001:db8:1::#"), 3)
		equal(t, guestsMade(t, servers, 60, "2001:db8:2:#::1"), 48)

		s.advance(5 * time.Minute)
		_, err := servers[0].NewGuest(t.Context(), laurel.GuestOptions{From: netip.MustParseAddr("192.0.2.1"), PerHour: 3})
		refusal, _ := errors.AsType[*laurel.Error](err)
		equal(t, refusal.RetryAfter, 15*time.Minute)
		s.advance(refusal.RetryAfter)
		equal(t, guestsMade(t, servers, 10, "192.0.2.1"), 1)

		before := len(s.traces(" guest-rates "))
		s.advance(day)
		equal(t, guestsMade(t, servers, 10, "2001:db8:2::1"), 3)
		equal(t, len(s.traces(" guest-rates ")) < before, true)
		s.setClock(friday)
		equal(t, guestsMade(t, servers, 10, "2001:db8:2::1"), 3)
	})
}

func TestAGuestCostsRedisUnder200Bytes(t *testing.T) {
	t.Parallel()
	const callers, each = 100, 165 // a little over 1,024 in each shard, where a hash table is at its emptiest
	redis := testenv.Redis(t)
	db := must(laurel.Open(t.Context(), redis.URL, &laurel.Options{AllowLoss: true}))(t)
	defer db.Close()
	concurrently(t, callers, func(int) (err error) {
		for i := 0; i < each && err == nil; i++ {
			_, err = db.NewGuest(t.Context(), laurel.GuestOptions{})
		}
		return err
	})
	bytes := 0
	for _, key := range redis.List("KEYS", "*people*") {
		bytes += must(strconv.Atoi(redis.Do("MEMORY", "USAGE", key, "SAMPLES", "0")))(t)
	}
	t.Logf("%d bytes a guest", bytes/(callers*each))
	equal(t, bytes > 0 && bytes < 200*callers*each, true)
}

func TestALockedNameIsTheModeratorsAlone(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		ana, ctx := s.server(blockTurnips).Member("ana"), t.Context()
		succeed(t, ana.SetProfile(ctx, laurel.Profile{Name: "Turnip", URL: "https://example.com"}))
		refused(t, errOf(ana.Rename(ctx, "big TÚRNIP")), laurel.ErrInvalid)
		equal(t, must(ana.Rename(ctx, "Ana"))(t), laurel.Profile{Name: "Ana", URL: "https://example.com"})

		renamer := s.server()
		renamer.tap.interpose("profiles", func() { succeed(t, ana.SetProfile(ctx, laurel.Profile{Name: "Player", NameLocked: true})) })
		_, err := renamer.Member("ana").Rename(ctx, "Rude")
		refused(t, err, laurel.ErrForbidden, "locked")
		equal(t, errors.Is(err, laurel.ErrReadOnly), false)
		equal(t, must(ana.Profile(ctx))(t).Name, "Player")
	})
}

// aCenturyOn is ahead by the real clock too, which a restore goes by.
var aCenturyOn = friday.AddDate(100, 0, 0)

// fillPlayers leaves a guest, a request, and a ban of each kind that has an end.
func fillPlayers(live server) laurel.Guest {
	t, ctx := live.t, live.t.Context()
	succeed(t, live.ask("ana", "bo"))
	b := live.create("b", `{}`)
	b.add("ana", 2)
	b.add("bo", 1)
	terms := laurel.BanTerms{Reason: "spam", Until: aCenturyOn}
	succeed(t, errors.Join(b.BanWith(ctx, "ana", terms), live.Member("bo").BanWith(ctx, terms)))
	return must(live.NewGuest(ctx, laurel.GuestOptions{PerHour: 1}))(t)
}

func checkRestoredPlayers(t *testing.T, folder string, guest laurel.Guest) {
	s := (&site{t: t, location: folder}).start()
	restored := s.server()
	equal(t, must(restored.Member(guest.Member).HasSecret(t.Context(), guest.Secret))(t), true)
	equal(t, restored.ties("bo"), "[] asked by [ana]")
	succeed(t, restored.ask("bo", "ana"))
	equal(t, restored.ties("ana"), "[bo] asked by []")
	equal(t, s.traces(" guest-rates "), nil)

	restored.runJobs()
	restored.board("b").shows("", "")
	s.setClock(aCenturyOn)
	restored.runJobs()
	restored.board("b").shows("", "1 ana 2, 2 bo 1")
}

func TestABackupKeepsGuestsRequestsAndTheEndsOfBans(t *testing.T) {
	t.Parallel()
	s, folder := embeddedSite(t), t.TempDir()
	live := s.server()
	guest := fillPlayers(live)
	s.loseJobs("end-ban/")
	succeed(t, restoreFrom(t.Context(), folder, backupOf(t, live), intoThreeShards))
	checkRestoredPlayers(t, folder, guest)
}

func TestTheRecordKeepsGuestsRequestsAndTheEndsOfBans(t *testing.T) {
	t.Parallel()
	r, folder := recordDB{t, testenv.Postgres(t).URL}, t.TempDir()
	live := r.open(testenv.Redis(t).URL)
	guest := fillPlayers(live)
	awaitCopied(live)
	succeed(t, laurel.RestoreRecord(t.Context(), folder, r.url, nil))
	checkRestoredPlayers(t, folder, guest)
}
