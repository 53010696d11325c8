package httpapi

import (
	"strings"
	"testing"
	"time"
)

func TestAChangeOfRulesHonoursItsPreconditions(t *testing.T) {
	s := newService(t, keyed)
	const rules = `{"min_score":"1e2","periods":["season"],"retry_window":"1440m",
		"seasons":[{"name":"s","starts_at":"2026-01-01T09:00:00+09:00","ends_at":"2027-01-01T00:00:00Z"}]}`
	s.admin("PUT /v1/boards/b "+rules, "If-Match: *").refused(412, "precondition_failed")
	s.admin("PATCH /v1/boards/b {}", "If-Match: *").refused(404, "board_not_found")
	first := s.admin("PUT /v1/boards/b "+rules, "If-None-Match: *", asStrings).is(201).Header().Get("ETag")
	s.admin("PUT /v1/boards/b "+rules, "If-None-Match: *").refused(412, "precondition_failed")
	s.admin("GET /v1/boards/b").header("ETag", first)
	s.admin("GET /v1/boards/b", "If-None-Match: "+first).is(304)

	second := s.admin(`PATCH /v1/boards/b {"title":"Mine"}`, `If-Match: "other", `+first).is(200).Header().Get("ETag")
	s.admin(`PATCH /v1/boards/b {"title":"Stale"}`, "If-Match: "+first).refused(412, "precondition_failed")
	s.admin("PUT /v1/boards/b "+rules, "If-Match: "+first).refused(412, "precondition_failed")
	s.admin("GET /v1/boards/b", "If-None-Match: "+first).is(200, "Mine").header("ETag", second)
	s.admin("PUT /v1/boards/b "+rules, "If-Match: "+second).is(200).header("ETag", first)
}

func TestAProblemNamesItsField(t *testing.T) {
	s := arcade(t)
	const board, submit = "PUT /v1/boards/c ", "POST /v1/boards/b/scores "
	for line, field := range map[string]string{
		board + `{"rate_limit":{"count":-1,"per":"1m"}}`:        "rate_limit.count",
		board + `{"rate_limit":{"count":1,"per":"soon"}}`:       "rate_limit.per",
		board + `{"tiebreaks":[{"name":"t","order":"up"}]}`:     "tiebreaks[0].order",
		board + `{"tiebreaks":[{"name":"t"},{"name":"a b"}]}`:   "tiebreaks[1].name",
		board + `{"access":{"read":"all"}}`:                     "access.read",
		board + `{"capacity":0}`:                                "capacity",
		board + `{"min_score":true}`:                            "min_score",
		board + `{"colour":1}`:                                  "colour",
		board + `{"periods":["all","fortnight"]}`:               "periods[1]",
		board + `{"periods":["day"],"keep":{"day":-1}}`:         "keep.day",
		board + `{"timezone":"Mars"}`:                           "timezone",
		board + `{"day_start":"25:00"}`:                         "day_start",
		`PATCH /v1/boards/b {"order":"asc"}`:                    "order",
		submit + `{"member":"a"}`:                               "score",
		submit + `{"member":"a","score":"many"}`:                "score",
		submit + `{"member":"a","score":[]}`:                    "score",
		submit + `{"member":"a","score":1e30}`:                  "score",
		submit + `{"member":true,"score":1}`:                    "member",
		submit + `{"member":"a","score":1,"at":"noon"}`:         "at",
		submit + `{"member":"a","score":1,"data":[]}`:           "data",
		submit + `{"member":"a","score":1,"tiebreaks":{"t":1}}`: "tiebreaks.t",
		submit + `{"member":"a","score":1,"segments":{"x":1}}`:  "segments.x",
		submit + `{"member":"a","score":1,"segments":7}`:        "segments",
		`POST /v1/boards/b/lookup {"members":["a"," "]}`:        "members[1]",
		`PATCH /v1/members/a {"url":"nowhere"}`:                 "url",
		"GET /v1/boards/b/entries?limit=0":                      "limit",
		"GET /v1/boards/b/entries?gte=many":                     "gte",
		"GET /v1/boards/b/entries?period=week":                  "period",
		"GET /v1/boards/b/entries?segment=x:y":                  "segment",
		"GET /v1/boards/b/entries?timezone=Mars":                "timezone",
		"GET /v1/boards/b/entries?liked_by=%20":                 "liked_by",
		"GET /v1/boards/b/rank?score=many":                      "score",
		"GET /v1/members":                                       "name",
	} {
		if a := s.admin(line); !strings.Contains(a.Body.String(), `"field":"`+field+`"`) {
			t.Errorf("%s\n got %s\nwant the field %s", line, a.Body, field)
		}
	}
	s.admin(submit + "[]").is(422).lacks(`"field"`)
}

func TestEveryReadOfAPeriodTakesAZone(t *testing.T) {
	s := arcade(t)
	s.advance(11 * time.Hour) // it is the 5th in Seoul, and the board's day is still the 4th
	s.given(`POST /v1/boards/b/scores {"member":"z","score":77,"timezone":"Asia/Seoul","segments":{"city":"seoul"}}`,
		"PUT /v1/boards/b/entries/z/likes/a?period=2026-05-05")
	const inSeoul = "period=day&timezone=Asia/Seoul"
	for path, want := range map[string]string{
		"entries?": "77", "entries?max_age=9&": "77", "entries/z?": "77", "entries/z/around?": "77", "entries/z/friends?": "77", "entries/z/rankings?": "77",
		"stats?": "77", "rank?score=50&": `{"rank":2,"total":1}`, "tiers?": `"total":1`, "segments?": "city:seoul", "entries/z/likes?": `["a"]`,
	} {
		s.admin("GET /v1/boards/b/"+path+inSeoul).is(200, want)
	}
	s.admin("GET /v1/boards/b/entries?max_age=9&period=day").is(200).lacks("77")
	s.admin("GET /v1/members/z/entries?"+inSeoul).is(200, "77")
	s.admin("POST /v1/boards/b/lookup?"+inSeoul+` {"members":["z"]}`).is(200, "77")
	s.admin("PUT /v1/boards/b/entries/z?"+inSeoul+` {"score":78}`).is(200, "78")
	s.once(adminKey, "GET /v1/boards/b/live?"+inSeoul).is(200, "78")
}

func TestOneReadersLikesAreNotServedToAnother(t *testing.T) {
	s := arcade(t)
	s.given(`PATCH /v1/boards/b {"access":{"read":"public"}}`, "PUT /v1/boards/b/entries/a/likes/me")
	s.as(s.myToken(), "GET /v1/boards/b/entries?max_age=9&liked_by=me").is(200, `"liked":true},{"rank":2`).header("Cache-Control", "private, max-age=9")
	s.admin("GET /v1/boards/b/entries?max_age=9&liked_by=pal").is(200).lacks("liked")
	s.as(noKey, "GET /v1/boards/b/entries?max_age=9").is(200).lacks("liked")
	s.admin("GET /v1/boards/b/entries/a/history?liked_by=me").is(200, `"liked":true`)
}

func TestPatchingAndFindingAProfile(t *testing.T) {
	s := newService(t, keyed)
	s.admin(`PATCH /v1/members/a {"name":"Ana","url":"https://a.example","data":{"z":9007199254740993,"gone":1,"in":{"x":[null]},"none":null}}`).is(200)
	const merged = `"name":"Ana Lima","data":{"z":9007199254740993,"in":{"x":[null],"y":2}}}`
	s.admin(`PATCH /v1/members/a {"name":"Ana Lima","url":null,"data":{"gone":null,"in":{"y":2}}}`).is(200, merged)
	for _, bad := range []string{`{"colour":null}`, `null`, `{"data":7}`, `{"data":{"more":"` + strings.Repeat("x", 2030) + `"}}`} {
		s.admin("PATCH /v1/members/a "+bad).refused(422, "invalid")
	}
	s.admin("GET /v1/members?name=LIM").is(200, `{"members":[{"member":"a",`+merged+`]}`)
	s.admin("GET /v1/members?name=bo").is(200, `{"members":[]}`)
}
