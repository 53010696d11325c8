package httpapi

import (
	"testing"
)

const asStrings = "Prefer: scores=strings"

func TestIntegersStandForIDs(t *testing.T) {
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"operator":"sum","segments":["city"]}`)
	const large = "123456789012345678901234567890"
	s.admin(`POST /v1/boards/b/scores {"member":`+large+`,"score":1,"id":5,"actor":-6,"segments":{"city":[7,"7",8]}}`).
		is(200, `"member":"`+large+`"`, `"city:7"`, `"city:8"`)
	s.admin(`POST /v1/boards/b/batch {"scores":[{"member":"`+large+`","score":1,"id":"5"},{"member":`+large+`,"score":1,"actor":"-6"}]}`).
		is(200, `"accepted":1`, `"duplicates":1`)
	s.admin(`POST /v1/boards/b/lookup {"members":[`+large+`,2]}`).is(200, `"score":1,`, `"missing":["2"]`)
	s.admin(`PUT /v1/members/1/friends {"friends":[3,"2"]}`).is(200, `["2","3"]`)
	s.admin(`PUT /v1/members/1/friends {"friends":[3,2.50]}`).refused(422, "invalid", "friends[1] is 2.50")
	s.admin(`PUT /v1/members/1 {"name":3}`).refused(422, "invalid", "name is 3")
}

func TestWhatIsPlainlyMeantIsAccepted(t *testing.T) {
	s := newService(t, keyed)
	s.admin(`PUT /v1/boards/b {"type":"float","periods":["all","hour","week","season"],
		"seasons":[{"name":"tz","starts_at":"2026-01-01t00:00:00z","ends_at":"2027-01-01 09:00:00+09:00"}]}`).is(201, `"2026-01-01T00:00:00Z"`)
	s.given(`POST /v1/boards/b/scores {"member":"a","score":1e21,"at":"2026-05-04t10:00:00z"}`,
		`POST /v1/boards/b/scores {"member":"b","score":1,"period":"2026-05-04t10z"}`, `PUT /v1/members/a {"name":"A"}`)
	for query, want := range map[string]string{
		"period=2026-05-04t10z":                  `"total":2`,
		"period=2026-w19":                        `"at":"2026-05-04T10:00:00Z"`,
		"period=season:tz":                       `"total":1`,
		"gte=1e+21":                              `"matched":1`,
		"include=profile&include=likes":          `{"name":"A"},"likes":0`,
		"include=likes&include=likes,%20profile": `{"name":"A"},"likes":0`,
	} {
		s.admin("GET /v1/boards/b/entries?"+query).is(200, want)
	}
	s.admin("GET /v1/boards/b/entries?include=likes&include=all").refused(422, "invalid", `"all"`)
	s.admin(`POST /v1/boards/b/scores?ranks=False {"member":"c","score":1}`).is(200).lacks("rank")
	s.admin(`POST /v1/boards/b/scores?ranks=True {"member":"c","score":1}`).is(200, "rank")
	s.admin(`POST /v1/boards/b/scores {"member":"c","score":1,"at":"2026-05-04t10:00"}`).refused(422, "invalid", `"2026-05-04t10:00"`)
}

func TestScoresAsStrings(t *testing.T) {
	s := newService(t, keyed)
	s.admin(`PUT /v1/boards/b {"min_score":0,"capacity":9,"tiebreaks":[{"name":"t"}]}`, asStrings).is(201, `"min_score":"0"`, `"capacity":9`)
	const entry = `"score":"9007199254740993","at":"2026-05-04T12:00:00Z","tiebreaks":{"t":"2"},"data":{"score":3}`
	s.admin(`POST /v1/boards/b/scores {"member":"a","score":9007199254740993,"tiebreaks":{"t":2},"data":{"score":3}}`, asStrings).
		is(200, `"score":"9007199254740993","rank":1`)
	s.admin("GET /v1/boards/b/entries?max_age=9").is(200, `"score":9007199254740993`).header("Preference-Applied", "")
	for line, want := range map[string]string{
		"GET /v1/boards":                             `"min_score":"0"`,
		"GET /v1/boards/b":                           `"min_score":"0"`,
		"GET /v1/boards/b/entries":                   entry,
		"GET /v1/boards/b/entries/a":                 entry,
		"GET /v1/boards/b/entries/a/around":          entry,
		"GET /v1/boards/b/entries/a/history":         entry,
		`POST /v1/boards/b/lookup {"members":["a"]}`: entry,
		"GET /v1/boards/b/stats":                     `"median":"9007199254740993","histogram":[{"from":"9`,
	} {
		s.admin(line, asStrings).is(200, want).header("Preference-Applied", "scores=strings").header("Vary", "Prefer")
	}
	s.admin("GET /v1/boards/b/entries?max_age=9", `Prefer: wait=5, Scores = "strings"; x`).is(200, entry)
	s.admin("GET /v1/boards/b/entries", "Prefer: scores=numbers", asStrings).lacks(entry).header("Vary", "Prefer")
	s.admin("GET /v1/boards/b/entries/nobody", asStrings).is(404).header("Preference-Applied", "")
	etag := s.admin("GET /v1/boards/b/entries").Header().Get("ETag")
	s.admin("GET /v1/boards/b/entries", asStrings, "If-None-Match: "+etag).is(200)

	address, _ := s.listen()
	wantPage(t, dial(t, address).send(head(serverKey, "GET /v1/boards/b/live")).reply(200), `"score":9007199254740993`)
	wantPage(t, dial(t, address).send(head(serverKey, "GET /v1/boards/b/live", asStrings)).reply(200), entry)
}
