package httpapi

import "testing"

func TestANullInAClearEmptiesNothing(t *testing.T) {
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"segments":["city"]}`, `POST /v1/boards/b/scores {"member":"ana","score":1}`)
	s.admin(`POST /v1/boards/b/clear {"period":null}`).refused(422, "invalid", "period is null")
	s.admin(`POST /v1/boards/b/clear {"period":"all","segment":null}`).refused(422, "invalid", "segment is null")
	s.admin(`POST /v1/boards/b/clear null`).refused(422, "invalid")
	s.admin("GET /v1/boards/b/entries/ana").is(200)
}

func TestOnlyAPatchDropsTheLog(t *testing.T) {
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"log":"24h"}`, `POST /v1/boards/b/scores {"member":"ana","score":1,"id":"game-7"}`)
	s.admin(`PUT /v1/boards/b {"title":"Hi"}`).refused(409, "rule_locked", "PATCH")
	s.admin("GET /v1/boards/b/entries/ana/log").is(200, "game-7")
	s.admin(`PATCH /v1/boards/b {"log":null}`).is(200)
	s.admin("GET /v1/boards/b/entries/ana/log").refused(422, "invalid")
}
