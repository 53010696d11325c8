package httpapi

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

// arcade is a service whose board "b" ranks a, b and c, in that order.
func arcade(t testing.TB) *service {
	s := newService(t, withGuests())
	s.given(`PUT /v1/boards/b {"periods":["all","day"],"segments":["city"]}`, `POST /v1/boards/b/batch {"scores":[
		{"member":"a","score":30,"at":"2026-05-03T10:00:00Z","segments":{"city":"lima"}},
		{"member":"a","score":25,"at":"2026-05-04T10:00:00Z"},
		{"member":"b","score":20,"at":"2026-05-04T10:00:00Z","segments":{"city":["lima","oslo"]}},
		{"member":"c","score":10,"at":"2026-05-04T10:00:00Z"}]}`)
	return s
}

func TestBoards(t *testing.T) {
	s := newService(t, keyed)
	s.admin("GET /v1/boards").is(200, `{"boards":[]}`)
	created := s.admin(`PUT /v1/boards/b {"title":"<B>","min_score":-9223372036854775808,"max_score":9223372036854775807,
		"capacity":5,"periods":["day"],"keep":{"day":0},"close_after":"0s","tiebreaks":[{"name":"t","type":"decimal"}],
		"access":{"write":"players"}}`).is(201, `"id":"b"`, `"order":"desc"`, `"retry_window":"24h"`).Body.String()
	s.admin("GET /v1/boards/b").is(200, created)
	s.admin("PUT /v1/boards/b "+created).is(200, created)
	s.admin("PUT /v1/boards/c "+created).refused(422, "invalid", "path")

	s.admin(`PATCH /v1/boards/b {"capacity":null,"access":{"read":"public"}}`).lacks("capacity").
		is(200, `"title":"<B>"`, "-9223372036854775808", "9223372036854775807", `{"read":"public","write":"players"}`, `"close_after":"0s"`)
	s.admin(`PATCH /v1/boards/b {"keep":{"day":null}}`).is(200).lacks(`"day":0`)
	s.admin(`PATCH /v1/boards/b {"order":"asc"}`).refused(409, "rule_locked")
	s.admin(`PATCH /v1/boards/b {"colour":null}`).refused(422, "invalid", "colour")
	s.admin(`PATCH /v1/boards/b {"capacity":0}`).refused(422, "invalid", "capacity")
	s.admin(`PATCH /v1/boards/b null`).refused(422, "invalid")
	s.admin(`PATCH /v1/boards/c {}`).refused(404, "board_not_found")
	s.admin(`PUT /v1/boards/b {}`).refused(409, "rule_locked")
	s.admin(`PUT /v1/boards/b`).refused(400, "invalid", "empty")

	s.given("PUT /v1/boards/c {}")
	cursor := s.admin("GET /v1/boards?limit=1").is(200, `"id":"b"`).nextCursor()
	s.admin("GET /v1/boards?limit=1&cursor="+cursor).is(200, `"id":"c"`).lacks("next_cursor")
	s.admin("DELETE /v1/boards/b").is(204)
	s.admin("DELETE /v1/boards/b").refused(404, "board_not_found")
}

func TestSubmitting(t *testing.T) {
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"rate_limit":{"count":2,"per":"1m"},"max_score":100}`)
	const post = "POST /v1/boards/b/scores"

	s.admin(post+` {"member":"a","score":"1","id":"x"}`, "Content-Type: application/x-www-form-urlencoded").
		is(200, `{"member":"a","duplicate":false,"results":[{"period":{"id":"all"},"changed":true,"score":1,"rank":1,"total":1}]}`).
		header("Content-Type", "application/json")
	s.admin(post+" \uFEFF"+`{"member":"a","score":1,"id":"x"}`).is(200, `"duplicate":true`)
	s.admin(post+`?ranks=false {"member":"a","score":2}`).is(200, `"changed":true,"score":2,"previous_score":1}]}`)

	s.advance(20500 * time.Millisecond)
	s.admin(post+` {"member":"a","score":3}`).refused(429, "rate_limited").header("Retry-After", "40")
	s.admin(post+` {"member":"b","score":101}`).refused(422, "out_of_range")
	s.admin(post+` {"member":"b"}`).refused(422, "invalid", "score")
	s.admin(post+` {"member":`).refused(400, "invalid")
	s.admin(`POST /v1/boards/c/scores {"member":"b","score":1}`).refused(404, "board_not_found")
}

func TestAMalformedItemOfABatchIsRejectedAlone(t *testing.T) {
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"max_score":100}`)
	s.admin(`POST /v1/boards/b/batch {"scores":[
		{"member":"a","score":1,"id":"x"}, {"member":7.5,"score":1}, {"member":"b","score":101}, {"member":"b","score":1,"colour":1},
		{"member":"b","score":1,"at":"noon"}, null, {"member":"b","score":1,"score":2}, {"member":"a","score":1,"id":"x"},
		{"member":"c","score":2}]}`).is(200,
		`{"accepted":2,"duplicates":1,"rejected":[{"index":1,"code":"invalid","detail":"member is 7.5;`,
		`{"index":2,"code":"out_of_range"`, `{"index":3,"code":"invalid","detail":"unknown field`,
		`{"index":4,"code":"invalid","detail":"at is`, `{"index":5,"code":"invalid"`, `{"index":6,"code":"invalid","detail":"score is given twice`)
	s.admin("GET /v1/boards/b/entries").is(200, `"total":2`).lacks(`"member":"b"`)

	s.admin(`POST /v1/boards/b/batch {"scores":[]}`).is(200, `{"accepted":0,"duplicates":0,"rejected":[]}`)
	s.admin(`POST /v1/boards/c/batch {"scores":[7]}`).refused(404, "board_not_found")
	full := strings.Repeat(`{"member":"d","score":1},`, 999) + `{"member":"d","score":1}`
	s.admin(`POST /v1/boards/b/batch {"scores":[`+full+`,7]}`).refused(422, "invalid", "1000")
	s.admin(`POST /v1/boards/b/batch {"scores":[`+full+`]}`).is(200, `"accepted":1000`)
}

func TestEachParameterReachesTheLibrary(t *testing.T) {
	s := arcade(t)
	s.given(`PUT /v1/members/a {"name":"Ana"}`, "PUT /v1/boards/b/entries/a/likes/c?period=day", `PUT /v1/members/c/friends {"friends":["a"]}`)
	for path, parts := range map[string][]string{
		"/entries?limit=1":                          {`"total":3,"entries":[{"rank":1,"member":"a","score":30,"at":"2026-05-03T10:00:00Z"}],"next_cursor"`},
		"/entries?offset=2&cursor=":                 {`"entries":[{"rank":3`},
		"/entries?from=bottom":                      {`"entries":[{"rank":3`},
		"/entries?gt=10&lte=20":                     {`"matched":1,"entries":[{"rank":2`},
		"/entries?gte=10&lt=20":                     {`"matched":1,"entries":[{"rank":3`},
		"/entries?period=day-1":                     {`"id":"2026-05-03"`, `"total":1`},
		"/entries?period=day-9":                     {`"total":0,"entries":[]`},
		"/entries?segment=city%3Aoslo":              {`"segment":"city:oslo","total":1`},
		"/entries?period=day&include=profile,likes": {`"profile":{"name":"Ana"},"likes":1`},
		"/entries/b?segment=city:lima":              {`"rank":2`, `"total":2,"top_percent":100}`},
		"/entries/a/around":                         {`"member":"c"`},
		"/entries/b/around?radius=0":                {`"entries":[{"rank":2,"member":"b","score":20,"at":"2026-05-04T10:00:00Z"}]`},
		"/entries/a/around?radius=1&fill=true":      {`"member":"c"`},
		"/entries/c/friends?limit=1":                {`"total":2`, `}],"me":{"rank":2,"overall_rank":3`},
		"/entries/a/history?kind=day&limit=1":       {`{"history":[{"period":{"id":"2026-05-04"`, `"score":25`, "next_cursor"},
		"/entries/a/history?include=profile":        {`"id":"all"`, "Ana"},
		"/entries/c/history?segment=city:lima":      {`{"history":[]}`},
		"/entries/a/likes?period=day":               {`{"likes":1,"members":["c"]}`},
		"/rank?score=26&period=day":                 {`{"rank":1,"total":3}`},
		"/stats?buckets=1":                          {`{"total":3,"best":30,"worst":10,"median":20,"histogram":[{"from":10,"to":30,"count":3}]}`},
		"/periods?kind=day&limit=1":                 {`{"periods":[{"id":"2026-05-04"`, "next_cursor"},
		"/periods?kind=day&segment=city:rome":       {`{"periods":[]}`},
		"/segments?period=day-1":                    {`{"segments":[{"segment":"city:lima","total":1}]}`},
	} {
		s.admin("GET /v1/boards/b"+path).is(200, parts...)
	}
	cursor := s.admin("GET /v1/boards/b/entries?limit=2").nextCursor()
	s.admin("GET /v1/boards/b/entries?limit=2&cursor="+cursor).is(200, `"entries":[{"rank":3`)
	s.admin("GET /v1/boards/b/entries?limit=2&offset=0&cursor="+cursor).refused(422, "invalid", "offset")
	s.admin(`POST /v1/boards/b/lookup {"members":["z","c"]}`).is(200, `"overall_rank":3`, `"missing":["z"]`)
	s.admin(`POST /v1/boards/b/lookup {"members":["c"]}`).is(200, `"missing":[]`)
	s.admin(`POST /v1/boards/b/lookup {}`).refused(422, "invalid", "members is missing")
}

func TestBadQueries(t *testing.T) {
	s := arcade(t)
	for path, detail := range map[string]string{
		"/entries?limit=0":             `limit is "0"; send a whole number from 1 to 1000`,
		"/entries?limit=1001":          `limit is "1001"`,
		"/entries?limit=":              `limit is ""`,
		"/entries?limit=1;offset=1":    `limit is "1;offset=1"`,
		"/entries?limit=1&limit=1":     "limit is given twice",
		"/entries?limt=5":              `unknown query parameter "limt"; this route takes period, segment,`,
		"/entries?offset=-1":           "0 or more",
		"/entries?from=middle":         "send top or bottom",
		"/entries?include=profile,x":   `include has "x"`,
		"/entries?max_age=61":          "from 0 to 60",
		"/entries?period=%zz":          "broken escape",
		"/entries?gte=":                "gte is empty",
		"/entries?gte=many":            "many",
		"/entries?cursor=nonsense":     "cursor",
		"/entries/a/around?radius=101": "from 0 to 100",
		"/entries/a/around?fill=1":     "true or false",
		"/stats?buckets=0":             "buckets",
		"/rank":                        "score is missing",
		"/live?period=week":            "week",
	} {
		s.admin("GET /v1/boards/b"+path).refused(422, "invalid", detail)
	}
}

func TestEveryRouteRefusesWhatItDoesNotKnow(t *testing.T) {
	s := arcade(t)
	for _, r := range routes {
		line := r.method + " " + strings.NewReplacer("{", "", "}", "").Replace(r.path)
		if !r.isPage() {
			s.admin(line+"?colour=red").refused(422, "invalid", "colour")
		}
		line += requiredQuery(&r)
		s.admin(line+` {"colour":"red"}`).refused(422, "invalid", "colour")
	}
}

func requiredQuery(r *route) string {
	for _, p := range r.query {
		if p.required {
			return "?" + p.name + "=" + p.example
		}
	}
	return ""
}

func TestMembersInPaths(t *testing.T) {
	s := newService(t, keyed)
	s.given("PUT /v1/boards/b {}")
	for _, member := range []string{"a/b", "/", "//", "../a", "a/", "100%", "%2F", "{x}", "a+b", "two words", "?#", "서울", "around", "..."} {
		s.given(fmt.Sprintf(`POST /v1/boards/b/scores {"member":%q,"score":1}`, member))
		s.admin("GET /v1/boards/b/entries/"+url.PathEscape(member)).is(200, fmt.Sprintf(`"member":%q`, member))
	}
	s.admin("GET /v1/boards/b/entries/{x}").is(200)
	s.admin("PUT /v1/boards/b/entries/{x}/likes/a%2Fb").is(200)
	s.admin("GET /v1/boards/b/entries/%7Bx%7D/likes").is(200, `["a/b"]`)
	for _, member := range []string{"..", "%2e", "%00", "%ff", "%20a"} {
		s.admin("GET /v1/boards/b/entries/"+member).refused(422, "invalid")
	}
}

func TestUnknownRoutesAndMethods(t *testing.T) {
	s := arcade(t)
	for _, path := range []string{"/nothing", "/v1", "/v1/boards/", "//v1/boards", "/v1/boards//entries", "/v1/x/../boards",
		"/v1/boards/b/entries/", "/v1/boards/b/entries/a/b", "/console/", "/console/none.js", "/embed/b/c"} {
		s.admin("GET "+path).refused(404, "not_found")
	}
	s.admin("POST /v1/boards/b").refused(405, "method_not_allowed").header("Allow", "DELETE, GET, HEAD, PATCH, PUT")
	s.admin("HEAD /v1/boards/b/live").is(405).header("Allow", "GET")
	s.admin("HEAD /v1/boards/b/entries").is(200)
}

func TestOnlyTheEmbeddedPageMayBeFramed(t *testing.T) {
	s := arcade(t)
	for path, framing := range map[string]string{
		"/": "DENY", "/v1/boards/b/entries": "DENY", "/nothing": "DENY", "/metrics": "DENY", "/embed/b?limit=5&theme=dark": "",
	} {
		s.admin("GET "+path).header("X-Frame-Options", framing).header("X-Content-Type-Options", "nosniff")
	}
}

func TestModeration(t *testing.T) {
	s := arcade(t)
	s.admin("PUT /v1/boards/b/bans/a").is(204)
	s.admin("GET /v1/boards/b/bans").is(200, `{"members":["a"],`)
	s.admin("GET /v1/boards/b/entries/a").refused(404, "entry_not_found")
	s.admin("DELETE /v1/boards/b/bans/a").is(204)

	for _, body := range []string{`{"count":0}`, `{"count":1001}`, `{"offset":-1}`, `{"from":""}`} {
		s.admin("POST /v1/boards/b/pop "+body).refused(422, "invalid")
	}
	s.admin(`POST /v1/boards/b/pop?period=day {"count":2,"offset":1,"from":"bottom"}`).is(200, `"total":1,"entries":[{"rank":2`, `"rank":1`)
	s.admin("POST /v1/boards/b/pop").is(200, `"total":2,"entries":[{"rank":1,"member":"a"`)

	s.admin("DELETE /v1/boards/b/entries/b?segment=").refused(422, "invalid", "segment is empty")
	s.admin("DELETE /v1/boards/b/entries/b?period=all&segment=city:oslo").is(200, `{"removed":1}`)
	s.admin("DELETE /v1/boards/b/entries/nobody").is(200, `{"removed":0}`)
}

func TestMembers(t *testing.T) {
	s := arcade(t)
	const profile = `{"name":"Ana","avatar_url":"https://example.com/a.png","data":{"n":9223372036854775807}}`
	s.admin("GET /v1/members/a").refused(404, "member_not_found")
	s.admin(`PUT /v1/members/a {"data":null}`).is(200, "{}")
	s.admin("PUT /v1/members/a "+profile).is(200, profile)
	s.admin("GET /v1/members/a").is(200, profile)

	s.admin("GET /v1/members/a/friends").is(200, `{"friends":[],"requests":[]}`)
	s.admin(`PUT /v1/members/a/friends {"friends":["c","a","b"]}`).is(200, `{"friends":["b","c"]}`)
	s.admin(`PUT /v1/members/a/friends {}`).refused(422, "invalid", "friends is missing")
	s.admin("PUT /v1/members/b/friends/c").is(204)
	s.admin("GET /v1/members/a/friends?mutual_with=b").is(200, `{"friends":["c"]}`)
	s.admin("GET /v1/members/a/friends/b").is(204)
	s.admin("DELETE /v1/members/a/friends/b").is(204)
	s.admin("GET /v1/members/a/friends/b").refused(404, "member_not_found")

	s.admin("PUT /v1/boards/b/entries/b/likes/a").is(200, `{"likes":1}`)
	s.admin("DELETE /v1/boards/b/entries/b/likes/a").is(200, `{"likes":0}`)
	s.admin("DELETE /v1/members/a").is(204)
	s.admin("GET /v1/boards/b/entries/a").refused(404, "entry_not_found")
}

func TestAReadOnlyServerForbidsWrites(t *testing.T) {
	folder := t.TempDir()
	writable := newServiceOn(t, keyed, folder, laurel.Options{})
	writable.given("PUT /v1/boards/b {}")
	if err := writable.db.Close(); err != nil {
		t.Fatal(err)
	}
	s := newServiceOn(t, keyed, folder, laurel.Options{ReadOnly: true})
	s.admin(`POST /v1/boards/b/scores {"member":"a","score":1}`).refused(403, "forbidden")
	s.admin(`POST /v1/boards/b/batch {"scores":[{"member":"a","score":1}]}`).refused(403, "forbidden")
	s.admin(`POST /v1/boards/b/lookup {"members":["a"]}`).is(200)
}
