package httpapi

import (
	"testing"
	"time"
)

func TestLeagues(t *testing.T) {
	s := newService(t, keyed)
	created := s.admin(`PUT /v1/boards/b {"periods":["day"],"leagues":{"divisions":[{"name":"low","promote":1},{"name":"top"}]}}`).
		is(201, `"leagues":{"size":30,"idle":"stay","divisions":[{"name":"low","promote":1,"demote":0},`).Body.String()
	s.admin("PUT /v1/boards/b "+created).is(200, created)
	s.admin(`PATCH /v1/boards/b {"leagues":{"size":0}}`).refused(422, "invalid", "size")
	s.admin(`PATCH /v1/boards/b {"leagues":{"size":2}}`).is(200, `"size":2`, `"name":"top"`)
	s.admin(`PATCH /v1/boards/b {"leagues":null}`).refused(409, "rule_locked")

	s.admin("GET /v1/boards/b/leagues/a").is(200, `{"member":"a","division":"low"}`)
	s.given(`PUT /v1/members/a {"name":"A"}`, `POST /v1/boards/b/scores {"member":"a","score":1}`)
	s.admin("GET /v1/boards/b/leagues/a?include=profile,likes").is(200, `"segment":"league:low-1"`, `"zone":"promote"`, `"name":"A"`, `"likes":0`)
	s.admin("GET /v1/boards/b/entries?segment=league:low-1").is(200, `"zone":"promote"`)
	s.admin("GET /v1/boards/b/entries/a?segment=league:low-1").is(200, `"zone":"promote"`)
	s.admin("GET /v1/boards/b/entries").is(200).lacks("zone")

	s.advance(24 * time.Hour)
	s.admin("GET /v1/boards/b/leagues/a").lacks("group").
		is(200, `"division":"top"`, `"closed":true},"division":"low","segment":"league:low-1","rank":1,"outcome":"promoted"}`)
	s.admin(`PUT /v1/boards/b/leagues/a {"division":"low"}`).is(204)
	s.admin("GET /v1/boards/b/leagues/a").is(200, `{"member":"a","division":"low",`)
	s.admin(`PUT /v1/boards/b/leagues/a {}`).refused(422, "invalid", "division")
	s.admin(`PUT /v1/boards/b/leagues/a {"division":"low","group":1}`).refused(422, "invalid", "group")
	s.admin("GET /v1/boards/none/leagues/a").refused(404, "board_not_found")
}

func TestAGroupIsStreamedAndExportedLikeAnySegment(t *testing.T) {
	t.Parallel()
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"periods":["day"],"leagues":{"size":2,"divisions":[{"name":"low","promote":1},{"name":"top"}]}}`,
		`POST /v1/boards/b/scores {"member":"a","score":1,"at":"2026-05-04T10:00:00Z"}`)
	address, _ := s.listen()
	stream := dial(t, address).send(head(serverKey, "GET /v1/boards/b/live?segment=league:low-1")).reply(200)
	wantPage(t, stream, `"member":"a","score":1,"at":"2026-05-04T10:00:00Z","zone":"promote"}]`)
	s.given(`POST /v1/boards/b/batch {"scores":[{"member":"b","score":2,"at":"2026-05-04T11:00:00Z"},{"member":"c","score":3}]}`)
	wantPage(t, stream, `"zone":"promote"},{"rank":2,"member":"a","score":1,"at":"2026-05-04T10:00:00Z"}]`)
	s.admin("GET /v1/boards/b/export?each_segment=league").is(200, "league:low-1,1,b,", "league:low-1,2,a,", "league:low-2,1,c,")
}
