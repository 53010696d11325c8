package httpapi

import (
	"strings"
	"testing"
)

func TestSubmittingToManyBoards(t *testing.T) {
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"access":{"write":"players"}}`, `PUT /v1/boards/daily {"periods":["day"],"close_after":"0s"}`)
	const good = `{"board":"b","member":"me","score":1}`
	post := func(items ...string) string { return `POST /v1/scores {"scores":[` + strings.Join(items, ",") + `]}` }

	for bad, field := range map[string]string{
		`{"member":"me","score":1}`: "scores[1].board", `{"board":"a b","member":"me","score":1}`: "scores[1].board",
		`{"board":"b","member":"me","score":1,"colour":1}`: "scores[1].colour", `{"board":"b","member":"me","score":1.5}`: "scores[1].score", `7`: "scores[1]",
	} {
		s.admin(post(good, bad)).refused(422, "invalid", "scores[1]").is(422, `"field":"`+field+`"`)
	}
	s.admin("GET /metrics").is(200, `outcome="invalid"} 5`)
	player := s.myToken()
	s.as(player, post(good, `{"board":"daily","member":"me","score":1}`)).refused(403, "forbidden", "scores[1]")
	s.as(player, post(good, `{"board":"b","member":"pal","score":1}`)).is(403, `"field":"scores[1].member"`)
	for _, credential := range []string{player, serverKey} {
		s.as(credential, post(good, `{"board":"none","member":"me","score":1}`)).refused(404, "board_not_found", "scores[1]")
	}
	s.as(player, post(strings.Repeat(good+",", 20)+good)).refused(422, "invalid", "20")
	s.admin(post(strings.Repeat(good+",", 1000)+good)).refused(422, "invalid", "1000")
	s.admin("POST /v1/scores {}").refused(422, "invalid", "scores is missing")
	s.admin("GET /v1/boards/b/entries").is(200, `"total":0`)

	s.admin(post()).is(200, `{"receipts":[]}`)
	s.as(player, post(strings.Repeat(good+",", 19)+good)).is(200)
	s.admin(post(`{"board":"b","member":7,"score":2}`, `{"board":"daily","member":"me","score":1,"period":"day-1"}`), asStrings).is(200,
		`{"receipts":[{"board":"b","member":"7","duplicate":false,"results":[{"period":{"id":"all"},"changed":true,"score":"2","rank":1,"total":2}]},`+
			`{"board":"daily","member":"me","error":{"code":"no_open_period","detail":"`)
	s.admin(`POST /v1/scores?ranks=false {"scores":[`+good+`]}`).is(200, `"previous_score":1`).lacks("rank")
	s.admin("GET /metrics").is(200, `outcome="accepted"} 22`, `outcome="no_open_period"} 1`)
}

func TestAMembersEntriesShowEachCallerTheirOwnBoards(t *testing.T) {
	s := newService(t, keyed)
	for _, read := range []string{"server", "friends", "players", "public"} {
		s.given(`PUT /v1/boards/`+read+` {"access":{"read":"`+read+`"}}`, `POST /v1/boards/`+read+`/batch {"scores":[{"member":"me","score":1},{"member":"pal","score":2}]}`)
	}
	for _, test := range []struct{ credential, path, want string }{
		{serverKey, "pal/entries", "friends players public server"},
		{s.myToken(), "me/entries", "friends players public"},
		{s.myToken(), "pal/entries", "players public"},
		{s.myToken(), "pal/entries?boards=server,friends,%20public", "public"},
		{noKey, "me/entries", "public"},
		{serverKey, "me/entries?prefix=p", "players public"},
	} {
		var boards []string
		for _, rest := range strings.Split(s.as(test.credential, "GET /v1/members/"+test.path).is(200).Body.String(), `"board":"`)[1:] {
			board, _, _ := strings.Cut(rest, `"`)
			boards = append(boards, board)
		}
		if got := strings.Join(boards, " "); got != test.want {
			t.Errorf("%s shows %s, want %s", test.path, got, test.want)
		}
	}
	s.given(`PUT /v1/members/me {"name":"Me"}`)
	s.admin("GET /v1/members/me/entries?limit=1&include=profile,likes").is(200, `"profile":{"name":"Me"},"likes":0,"total":2,"top_percent":100}],"next_cursor"`)
	s.admin("GET /v1/members/me/entries?boards=public,").refused(422, "invalid", "boards")
	s.admin("GET /v1/boards?prefix=pu").is(200, `"id":"public"`).lacks(`"id":"players"`)
}

func TestOnlyAKeySeesABannedMembersRankings(t *testing.T) {
	s := arcade(t)
	s.given(`PATCH /v1/boards/b {"access":{"read":"public"}}`, "PUT /v1/bans/b")
	s.as(serverKey, "GET /v1/boards/b/entries/b/rankings").is(200, `"segment":"city:oslo"`, `"total":0}],"banned":true}`).lacks(`"rank"`)
	for _, credential := range []string{s.myToken(), noKey} {
		s.as(credential, "GET /v1/boards/b/entries/b/rankings").is(200, `{"rankings":[]}`)
	}
	s.admin("GET /v1/bans").is(200, `{"members":["b"],`)
	s.given("DELETE /v1/bans/b")
	s.as(noKey, "GET /v1/boards/b/entries/b/rankings").is(200, `{"rank":1,"segment":"city:oslo"`).lacks("banned")
}

func TestAMembersRankingsHaveTheirGroupAndNoPlaceOnceBanned(t *testing.T) {
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"periods":["week"],"tiers":[{"name":"gold","rank":1}],"leagues":{"divisions":[{"name":"low","promote":1},{"name":"high"}]}}`,
		`POST /v1/boards/b/scores {"member":"a","score":1}`, "PUT /v1/boards/b/entries/a/likes/me")
	s.admin("GET /v1/boards/b/entries/a/rankings").is(200, `"segment":"league:low-1"`, `"tier":"gold"`, `"zone":"promote"`)
	s.admin("GET /v1/boards/b/leagues/a?liked_by=me").is(200, `"liked":true`)
	s.given("PUT /v1/bans/a")
	s.admin("GET /v1/boards/b/entries/a/rankings").is(200, `"segment":"league:low-1"`).lacks("tier").lacks("zone")
}
