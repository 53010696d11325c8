package suite

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

// addAgo submits a score that happened some time ago.
func (b board) addAgo(s *site, member string, n int, ago time.Duration) laurel.Receipt {
	b.t.Helper()
	sent := score(member, n)
	sent.At = s.now().Add(-ago)
	return must(b.Submit(b.t.Context(), sent))(b.t)
}

// storedFrames names the frames that have rows, each by its window and its last day or hour.
func (s *site) storedFrames() (frames []string) {
	for _, line := range s.rows() {
		if _, name, isFrame := strings.Cut(line, " period/window/"); isFrame {
			parts := strings.Split(name, "@")
			frames = append(frames, parts[0]+" "+parts[1])
		}
	}
	slices.Sort(frames)
	return slices.Compact(frames)
}

// isSound requires doctor to find no damage.
func (s server) isSound() {
	s.t.Helper()
	equal(s.t, slices.DeleteFunc(must(s.Check(s.t.Context()))(s.t), func(f laurel.Finding) bool { return !f.Damage }), nil)
}

func TestRulesThatAWindowRefuses(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().board("b")
	for rules, naming := range map[string][]string{
		`{"periods": ["day", "last:1d"]}`:                                         {"periods[1]", "last:2d to last:90d"},
		`{"periods": ["day", "last:91d"]}`:                                        {"last:91d"},
		`{"periods": ["hour", "last:73h"]}`:                                       {"last:2h to last:72h"},
		`{"periods": ["day", "last:07d"]}`:                                        {"last:07d"},
		`{"periods": ["day", "last:+7d"]}`:                                        {"last:+7d"},
		`{"periods": ["day", "last:7"]}`:                                          {"last:7"},
		`{"periods": ["day", "window"]}`:                                          {"window", "last:7d"},
		`{"periods": ["day", "last:7d", "last:7d"]}`:                              {"twice"},
		`{"periods": ["day", "last:2d", "last:3d", "last:4d", "last:5d"]}`:        {"the limit is 3"},
		`{"periods": ["day", "last:24h"]}`:                                        {"last:24h", `"hour"`},
		`{"periods": ["day", "last:7d"], "operator": "latest"}`:                   {"last:7d", "operator"},
		`{"periods": ["day", "last:7d"], "operator": "decay", "half_life": "1h"}`: {"last:7d", "decay"},
		`{"periods": ["day", "last:7d"], "capacity": 10}`:                         {"last:7d", "capacity"},
		`{"periods": ["day", "last:7d"], "keep": {"day": 5}}`:                     {"last:7d", "keep.day"},
		`{"periods": ["day", "last:7d"], "keep": {"last:7d": 1}}`:                 {"keep", "last:7d"},
	} {
		refused(t, b.tryPut(rules), laurel.ErrInvalid, naming...)
	}
	b.put(`{"periods": ["last:90d", "day", "hour", "last:72h", "last:2h"], "keep": {"day": 89, "hour": 71}}`)
	refused(t, b.tryPut(`{"periods": ["last:90d", "day", "hour", "last:72h"]}`), laurel.ErrRuleLocked, "last:2h")
}

func TestAWindowIsOnlyRead(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().create("b", `{"operator": "sum", "periods": ["last:3d", "day"], "close_after": "0s", "movement": "day"}`)
	ctx := t.Context()
	equal(t, scoresOf(b.add("ana", 5)), "last:3d=5 2026-03-27=5")
	running := laurel.Period{ID: "last:3d", StartsAt: instant("2026-03-25T00:00:00Z"), EndsAt: instant("2026-03-28T00:00:00Z")}
	equal(t, b.page(laurel.View{}).Period, running)
	equal(t, must(b.Periods(ctx, "last:3d", "", laurel.Paging{}))(t).Items, []laurel.Period{running})

	for _, err := range []error{
		errOf(b.try(`{"member": "ana", "score": 1, "period": "last:3d"}`)),
		errOf(b.Remove(ctx, "ana", laurel.Scope{Period: "last:3d"})),
		b.Clear(ctx, laurel.Scope{Period: "last:3d"}),
		errOf(b.tryCorrect("ana", `{"score": 1}`, laurel.View{})),
		errOf(b.Pop(ctx, laurel.PopQuery{})),
		errOf(b.Like(ctx, "ana", "bo", "last:3d")),
		errOf(b.History(ctx, "ana", laurel.HistoryQuery{Kind: "last:3d"})),
		errOf(b.Entries(ctx, laurel.PageQuery{View: laurel.View{Period: "last:4d"}})),
		errOf(b.Entries(ctx, laurel.PageQuery{View: laurel.View{Period: "last:3d-1"}})),
	} {
		refused(t, err, laurel.ErrInvalid, "last:")
	}
	refused(t, errOf(b.Entries(ctx, laurel.PageQuery{View: sinceStart})), laurel.ErrInvalid, "compare", "windows")
	b.shows("last:3d", "1 ana 5")
}

func TestAWindowTurnsWithoutAJob(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{"operator": "sum", "periods": ["day", "last:3d"], "keep": {"day": 2}}`)
		b.addAgo(s, "ana", 100, 2*day)
		b.addAgo(s, "ana", 10, day)
		b.addAgo(s, "old", 50, 2*day)
		db.runJobs()
		equal(t, s.storedFrames(), []string{"last:3d 2026-03-27"})

		midnight := instant("2026-03-28T00:00:00Z")
		s.setClock(midnight.Add(-time.Hour))
		db.runJobs()
		equal(t, s.storedFrames(), []string{"last:3d 2026-03-27", "last:3d 2026-03-28"})
		s.setClock(midnight.Add(-time.Microsecond))
		equal(t, scoresOf(b.add("ana", 1)), "2026-03-27=1 last:3d=111")
		equal(t, scoresOf(b.addAgo(s, "early", 7, -time.Minute)), "2026-03-28=7")
		equal(t, scoresOf(b.send(`{"member": "east", "score": 3, "timezone": "Asia/Seoul"}`)), "2026-03-28=3")
		b.shows("last:3d", "1 ana 111, 2 old 50")

		s.setClock(midnight)
		reader := s.server(func(o *laurel.Options) { o.ReadOnly = true })
		reader.board("b").shows("last:3d", "1 ana 11, 2 early 7, 3 east 3")

		s.advance(10 * time.Minute)
		db.runJobs()
		equal(t, s.storedFrames(), []string{"last:3d 2026-03-28"})
		equal(t, s.traces(`"old"`), nil)
	})
}

func TestKeepSparesTheDaysOfALiveWindow(t *testing.T) {
	onBothStores(t, func(_ *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{"operator": "sum", "periods": ["day", "last:2d"], "keep": {"day": 1}}`)
		b.addAgo(s, "ana", 100, day)
		b.add("ana", 1)
		s.setClock(instant("2026-03-28T00:00:10Z"))
		db.runJobs()
		b.shows("last:2d", "1 ana 1")

		s.advance(-20 * time.Second) // as another server may see it
		b.shows("last:2d", "1 ana 101")
		db.isSound()
	})
}

func TestACursorGoesOnAcrossTheTurn(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	b := s.server().create("b", `{"operator": "sum", "periods": ["day", "last:2d", "last:3d"]}`)
	b.add("ana", 4)
	b.add("bo", 3)
	b.addAgo(s, "old", 2, day)
	b.add("cy", 1)
	q := laurel.PageQuery{View: laurel.View{Period: "last:2d"}, Limit: 2}
	q.Cursor = must(b.Entries(t.Context(), q))(t).NextCursor
	s.advance(day)
	equal(t, lineup(must(b.Entries(t.Context(), q))(t).Entries), "3 cy 1")
	q.Period = "last:3d"
	refused(t, errOf(b.Entries(t.Context(), q)), laurel.ErrInvalid, "cursor")
}

func TestAWindowOfFloatsDoesNotDrift(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	b := db.create("b", `{"operator": "sum", "type": "float", "periods": ["day", "last:3d"], "tiebreaks": [{"name": "x", "type": "float"}]}`)
	set := func(daysAgo int, score, x string) {
		b.send(fmt.Sprintf(`{"member": "ana", "score": %s, "tiebreaks": {"x": %s}, "operator": "latest", "period": "day-%d"}`, score, x, daysAgo))
	}
	for _, huge := range [][2]string{{"1e17", "0"}, {"1e300", "0"}, {"0", "1e17"}} {
		set(2, huge[0], huge[1])
		set(1, "0.1", "0.25")
		set(0, "0.7", "0.5")
		set(2, "0.2", "0")
		entry := must(b.Entry(t.Context(), "ana", laurel.View{Period: "last:3d"}))(t)
		equal(t, []float64{entry.Score.Float64(), entry.Tiebreaks["x"].Float64()}, []float64{1, 0.75})
		db.isSound()
	}
}

func TestAWindowThatWouldOverflow(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	b := db.create("b", `{"operator": "sum", "periods": ["day", "last:3d"]}`)
	b.addAgo(s, "ana", -10, 2*day)
	b.addAgo(s, "ana", math.MaxInt64, day)
	b.add("ana", 10)
	refused(t, errOf(b.try(`{"member": "ana", "score": 1}`)), laurel.ErrOutOfRange, "last:3d")
	b.shows("day", "1 ana 10")

	s.advance(day) // nothing can be refused when the negative day leaves
	b.shows("last:3d", "1 ana 9223372036854775807")
	b.add("ana", -15)
	b.shows("last:3d", "1 ana 9223372036854775802")
	db.isSound()
}
