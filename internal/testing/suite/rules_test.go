package suite

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel"
)

func TestRulesComeBackWithTheirDefaults(t *testing.T) {
	t.Parallel()
	db := embeddedSite(t).server()
	const common = `"ties": "earliest", "ranks": "ordinal", "periods": ["all"], "timezone": "UTC", "day_start": "00:00",
		"week_start": "monday", "retry_window": "24h", "shards": 1, "access": {"read": "server", "write": "server"}`
	for i, test := range []struct{ given, want string }{
		{`{}`, `"order": "desc", "operator": "best", "type": "integer", "format": "number"`},
		{`{"type": "decimal", "min_score": "1.50"}`, `"order": "desc", "operator": "best", "type": "decimal", "decimals": 2, "format": "number", "min_score": 1.5`},
		{`{"format": "time", "max_score": "1:30"}`, `"order": "asc", "operator": "best", "type": "decimal", "decimals": 3, "format": "time", "max_score": 90`},
		{`{"operator": "decay", "half_life": "6h"}`, `"order": "desc", "operator": "decay", "type": "float", "format": "number", "half_life": "6h"`},
		{`{"tiebreaks": [{"name": "t"}]}`, `"order": "desc", "operator": "best", "type": "integer", "format": "number",
			"tiebreaks": [{"name": "t", "order": "desc", "type": "integer"}]`},
	} {
		b := db.create(fmt.Sprint("b", i), test.given)
		info := must(b.Info(t.Context()))(t)
		equal(t, info.Rules, parsed[laurel.Rules](t, "{"+test.want+", "+common+"}"))

		b.put(string(must(json.Marshal(info.Rules))(t)))
		equal(t, must(b.Info(t.Context()))(t), info)
	}
}

func TestBadRulesAreRefusedByName(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().board("b")
	seasons := func(bounds ...string) string {
		return fmt.Sprintf(`{"periods": ["season"], "seasons": [{"name": "a", "starts_at": "2026-%sT00:00:00Z", "ends_at": "2026-%sT00:00:00Z"},
			{"name": "b", "starts_at": "2026-%sT00:00:00Z", "ends_at": "2026-%sT00:00:00Z"}]}`, bounds[0], bounds[1], bounds[2], bounds[3])
	}
	for _, test := range []struct{ rules, names string }{
		{`{"order": "up"}`, "order"},
		{`{"operator": "max"}`, "operator"},
		{`{"type": "money"}`, "type"},
		{`{"format": "clock"}`, "format"},
		{`{"ties": "coin"}`, "ties"},
		{`{"ranks": "olympic"}`, "ranks"},
		{`{"title": "` + strings.Repeat("t", 257) + `"}`, "title"},
		{`{"decimals": 2}`, "decimals"},
		{`{"type": "decimal", "decimals": 10}`, "decimals"},
		{`{"tiebreaks": [{"name": "a b"}]}`, "tiebreaks"},
		{`{"tiebreaks": [{"name": "t"}, {"name": "t"}]}`, "twice"},
		{`{"tiebreaks": [{"name": "t", "order": "up"}]}`, "order"},
		{`{"tiebreaks": [{"name": "t", "decimals": 1}]}`, "decimals"},
		{`{"tiebreaks": [{"name": "` + strings.Join(numbered("t", 8), `"}, {"name": "`) + `"}]}`, "limit is 7"},
		{`{"segments": ["` + strings.Join(numbered("s", 9), `", "`) + `"]}`, "limit is 8"},
		{`{"segments": ["city:x"]}`, "segments"},
		{`{"segments": ["` + strings.Repeat("s", 33) + `"]}`, "segments"},
		{`{"capacity": -1}`, "capacity"},
		{`{"min_score": 1.5}`, "min_score"},
		{`{"min_score": 2, "max_score": 1}`, "max_score"},
		{`{"min_score": 2e1, "max_score": 1e1}`, "2e1"},
		{`{"periods": ["decade"]}`, "periods"},
		{`{"periods": ["day", "day"]}`, "twice"},
		{`{"timezone": "Mars/Olympus"}`, "timezone"},
		{`{"timezone": "Local"}`, "timezone"},
		{`{"day_start": "24:00"}`, "day_start"},
		{`{"day_start": "4:00"}`, "day_start"},
		{`{"week_start": "mon"}`, "week_start"},
		{`{"keep": {"day": 3}}`, "keep"},
		{`{"keep": {"all": 3}}`, "keep"},
		{`{"periods": ["day"], "keep": {"day": -1}}`, "keep.day"},
		{`{"periods": ["day"], "close_after": "-1s"}`, "close_after"},
		{seasons("01-01", "03-01", "02-28", "04-01"), "overlap"},
		{seasons("01-01", "01-01", "02-01", "04-01"), "not after"},
		{`{"periods": ["season"], "seasons": [{"name": "a"}]}`, "starts_at"},
		{`{"operator": "decay"}`, "half_life"},
		{`{"operator": "decay", "half_life": "59s"}`, "half_life"},
		{`{"half_life": "1h"}`, "half_life"},
		{`{"operator": "decay", "half_life": "1h", "order": "asc"}`, "decay"},
		{`{"operator": "decay", "half_life": "1h", "ranks": "dense"}`, "decay"},
		{`{"operator": "decay", "half_life": "1h", "tiebreaks": [{"name": "t"}]}`, "decay"},
		{`{"rollup": true, "periods": ["week", "day"]}`, "rollup"},
		{`{"rollup": true, "periods": ["day", "hour"]}`, "hour"},
		{`{"rollup": true, "periods": ["day"], "operator": "sum"}`, "rollup"},
		{`{"rollup": true, "periods": ["day"], "capacity": 5}`, "capacity"},
		{`{"rate_limit": {"count": 0, "per": "1m"}}`, "rate_limit.count"},
		{`{"rate_limit": {"count": 1}}`, "rate_limit.per"},
		{`{"retry_window": "-1h"}`, "retry_window"},
		{`{"shards": 65}`, "shards"},
		{`{"shards": 2, "capacity": 5}`, "capacity"},
		{`{"shards": 2, "ranks": "dense"}`, "dense"},
		{`{"access": {"read": "all"}}`, "access.read"},
		{`{"access": {"write": "public"}}`, "access.write"},
	} {
		t.Run(test.names, func(t *testing.T) {
			refused(t, b.in(t).tryPut(test.rules), laurel.ErrInvalid, test.names)
			refused(t, errOf(b.Info(t.Context())), laurel.ErrBoardNotFound)
		})
	}
}

func TestLockedRules(t *testing.T) {
	t.Parallel()
	db := embeddedSite(t).server()
	for i, test := range []struct{ from, to, locked string }{
		{`{}`, `{"order": "asc"}`, "order"},
		{`{"order": "asc"}`, `{}`, "order"},
		{`{}`, `{"operator": "sum"}`, "operator"},
		{`{}`, `{"type": "float"}`, "type"},
		{`{}`, `{"format": "time"}`, "order"},
		{`{"type": "decimal"}`, `{"type": "decimal", "decimals": 3}`, "decimals"},
		{`{}`, `{"tiebreaks": [{"name": "t"}]}`, "tiebreaks"},
		{`{"tiebreaks": [{"name": "t"}]}`, `{"tiebreaks": [{"name": "t", "order": "asc"}]}`, "tiebreaks"},
		{`{}`, `{"ties": "member"}`, "ties"},
		{`{}`, `{"ranks": "dense"}`, "ranks"},
		{`{"periods": ["day"]}`, `{"periods": ["day"], "rollup": true}`, "rollup"},
		{`{}`, `{"timezone": "Asia/Seoul"}`, "timezone"},
		{`{}`, `{"day_start": "04:00"}`, "day_start"},
		{`{}`, `{"week_start": "sunday"}`, "week_start"},
		{`{"operator": "decay", "half_life": "1h"}`, `{"operator": "decay", "half_life": "2h"}`, "half_life"},
		{`{}`, `{"shards": 2}`, "shards"},
		{`{"segments": ["a", "b"]}`, `{"segments": ["b", "c"]}`, "segments"},
		{`{}`, `{"periods": ["day"]}`, "periods"},

		{`{"segments": ["a"]}`, `{"segments": ["b", "a"], "periods": ["all", "day"], "keep": {"day": 1}, "close_after": "0s"}`, ""},
		{`{"format": "time"}`, `{"order": "asc", "type": "decimal", "decimals": 3}`, ""},
		{`{"capacity": 5, "min_score": 1}`, `{"title": "New", "retry_window": "1m", "rate_limit": {"count": 1, "per": "1s"}, "access": {"read": "public"}}`, ""},
	} {
		t.Run(test.to, func(t *testing.T) {
			b := db.board(fmt.Sprint("b", i)).in(t)
			b.put(test.from)
			before := must(b.Info(t.Context()))(t)
			if test.locked == "" {
				b.put(test.to)
				anew := db.board(b.ID() + "-anew").in(t)
				anew.put(test.to)
				equal(t, must(b.Info(t.Context()))(t).Rules, must(anew.Info(t.Context()))(t).Rules)
				return
			}
			refused(t, b.tryPut(test.to), laurel.ErrRuleLocked, test.locked)
			equal(t, must(b.Info(t.Context()))(t), before)
		})
	}
}

func TestBoardsAreMadeListedAndDeleted(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db, ctx := s.server(), t.Context()
		for _, id := range []string{"", "-a", "a/b", "a b", "é", "{a}", strings.Repeat("a", 65)} {
			refused(t, db.board(id).tryPut(`{}`), laurel.ErrInvalid, "board id")
		}
		ids := []string{"A", "a", "a.b:c_d-e", strings.Repeat("z", 64)}
		for _, wantCreated := range []bool{true, false} {
			for _, id := range ids {
				_, created, err := db.Board(id).Put(ctx, laurel.Rules{})
				equal(t, must(created, err)(t), wantCreated)
			}
		}
		succeed(t, db.Board("a").Delete(ctx))
		refused(t, db.Board("a").Delete(ctx), laurel.ErrBoardNotFound)
		refused(t, errOf(db.Board("a").Update(ctx, func(*laurel.Rules) error { return nil })), laurel.ErrBoardNotFound)

		var listed []string
		for _, info := range walk(t, 2, func(p laurel.Paging) (laurel.List[laurel.BoardInfo], error) { return db.Boards(ctx, p) }) {
			listed = append(listed, info.ID)
		}
		equal(t, listed, []string{ids[0], ids[2], ids[3]})
	})
}

func TestAFailedUpdateChangesNothing(t *testing.T) {
	t.Parallel()
	b, failure := embeddedSite(t).server().create("b", `{"segments": ["city"]}`), errors.New("no")
	_, err := b.Update(t.Context(), func(r *laurel.Rules) error { r.Segments[0] = "town"; return failure })
	refused(t, err, failure)
	equal(t, must(b.Info(t.Context()))(t).Segments, []string{"city"})
}
