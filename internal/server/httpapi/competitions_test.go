package httpapi

import (
	"testing"
	"time"
)

// clanWar has the teams owls (80) and me (70), whose id is also that of a player.
func clanWar(t *testing.T) *service {
	t.Parallel()
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"periods":["day"],"segments":["clan"],"teams":{"clan":{}},"movement":"day","access":{"read":"friends"},
		"tiers":[{"name":"gold","score":75},{"name":"rest"}]}`,
		`POST /v1/boards/b/batch {"scores":[{"member":"me","score":50,"segments":{"clan":"owls"}},
		{"member":"bo","score":30,"segments":{"clan":"owls"}},{"member":"cy","score":70,"segments":{"clan":"me"}}]}`)
	return s
}

func TestByReadsTeamsOnEachRouteThatTakesIt(t *testing.T) {
	s := clanWar(t)
	for call, parts := range map[string][]string{
		"GET /v1/boards/b/entries?by=clan":                         {`"by":"clan"`, `"total":2`, `"member":"owls","score":80`, `"tier":"gold","members":2`},
		"GET /v1/boards/b/entries?by=clan&max_age=5&tier=rest":     {`"matched":1`, `"member":"me","score":70`},
		"GET /v1/boards/b/entries/me?by=clan":                      {`"rank":2`, `"score":70`, `"members":1`, `"top_percent":100`},
		"GET /v1/boards/b/entries/me/around?by=clan":               {`"by":"clan"`, `"member":"owls"`},
		"GET /v1/boards/b/entries/owls/history?by=clan":            {`"score":80`, `"members":2`},
		`POST /v1/boards/b/lookup?by=clan {"members":["me","bo"]}`: {`"overall_rank":2`, `"tier":"rest"`, `"missing":["bo"]`},
		"GET /v1/boards/b/rank?by=clan&score=75":                   {`{"rank":2,"total":2}`},
		"GET /v1/boards/b/stats?by=clan":                           {`"best":80`, `"worst":70`},
		"GET /v1/boards/b/tiers?by=clan":                           {`{"name":"gold","count":1,"cutoff":80}`},
		"GET /v1/boards/b/export?by=clan":                          {"rank,member,score,members,at,name,tier\n1,owls,80,2,"},
	} {
		s.admin(call).is(200, parts...)
	}
	s.admin("GET /v1/boards/b/entries?max_age=5&tier=rest").is(200, `"matched":3`)

	s.admin("GET /v1/boards/b/entries/bats?by=clan").refused(404, "entry_not_found", "clan:bats")
	s.admin("GET /v1/boards/b/entries?by=city").refused(422, "invalid", "city", "clan")
	s.admin("GET /v1/boards/b/entries?by=clan&segment=clan:owls").refused(422, "invalid", "by", "segment")
	s.admin("GET /v1/boards/b/entries?by=clan&compare=start").refused(422, "invalid", "teams")
	s.admin("GET /v1/boards/b/entries/me/friends?by=clan").refused(422, "invalid", "by")
	s.admin(`PUT /v1/boards/b/entries/owls?by=clan {"score":1}`).refused(422, "invalid", "by")
	s.admin("DELETE /v1/boards/b/entries/owls?by=clan").refused(422, "invalid", "by")
}

func TestATeamWithAPlayersIDIsNotTheirOwnEntry(t *testing.T) {
	s := clanWar(t)
	s.as(s.myToken(), "GET /v1/boards/b/entries/me").is(200)
	s.as(s.myToken(), "GET /v1/boards/b/entries/me?by=clan").refused(403, "forbidden")
	s.as(s.myToken(), "GET /v1/boards/b/entries/me/history?by=clan").refused(403, "forbidden")
}

func TestAStreamFollowsTeamsAndTiers(t *testing.T) {
	s := clanWar(t)
	address, _ := s.listen()
	teams := dial(t, address).send(head(serverKey, "GET /v1/boards/b/live?by=clan&limit=1&compare=day-1")).reply(200)
	gold := dial(t, address).send(head(serverKey, "GET /v1/boards/b/live?tier=gold")).reply(200)
	wantPage(t, teams, `"member":"owls","score":80`)
	wantPage(t, gold, `"matched":0`)

	s.given(`POST /v1/boards/b/scores {"member":"cy","score":90,"segments":{"clan":"me"}}`)
	wantPage(t, teams, `"member":"me","score":90`)
	wantPage(t, gold, `"member":"cy"`)

	s.advance(24 * time.Hour)
	wantPage(t, teams, `"total":0`)
	s.given(`POST /v1/boards/b/scores {"member":"bo","score":1,"segments":{"clan":"owls"}}`)
	wantPage(t, teams, `"previous":{"rank":2,"score":80}`)
}

func TestTiersInOtherReplies(t *testing.T) {
	s := clanWar(t)
	s.admin("GET /v1/boards/b/tiers", "Prefer: scores=strings").is(200, `{"name":"gold","count":0},{"name":"rest","count":3,"cutoff":"30"}`)
	s.admin("GET /v1/boards/b", "Prefer: scores=strings").is(200, `{"name":"gold","score":"75"}`)
	s.admin(`POST /v1/scores {"scores":[{"board":"b","member":"bo","score":99}]}`).is(200, `"tier":"gold"`)
	s.admin(`POST /v1/boards/b/scores?ranks=false {"member":"bo","score":99}`).is(200).lacks("tier")

	s.given(`PATCH /v1/boards/b {"tiers":null}`)
	s.admin("GET /v1/boards/b/tiers").is(200, `{"total":3,"tiers":[]}`)
	s.admin("GET /v1/boards/b/entries?tier=gold").refused(422, "invalid", "gold")
}
