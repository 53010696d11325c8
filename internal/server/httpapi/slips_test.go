package httpapi

import (
	"strings"
	"testing"
)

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

func TestAPlayerIsLimitedOnEveryRouteAndAKeyOnNone(t *testing.T) {
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"access":{"write":"players"}}`)
	const one = `POST /v1/boards/b/scores {"member":"me","score":1}`
	twenty := `POST /v1/scores {"scores":[` + strings.Repeat(`{"board":"b","member":"me","score":1},`, 19) + `{"board":"b","member":"me","score":1}]}`
	for range 6 {
		s.as(s.myToken(), twenty).is(200).lacks("rate_limited")
	}
	s.as(s.myToken(), twenty).is(200, "rate_limited").lacks("results")
	s.as(s.myToken(), one).refused(429, "rate_limited", "120").header("Retry-After", "60")
	s.as(serverKey, one).is(200)
	s.as(serverKey, twenty).is(200).lacks("rate_limited")
}

func TestRetryWindowsAndThePopsID(t *testing.T) {
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {}`, `POST /v1/boards/b/scores {"member":"ana","score":1,"id":1,"retry_window":"10m"}`)
	s.admin(`POST /v1/boards/b/scores {"member":"ana","score":1,"retry_window":"0s"}`).refused(422, "invalid", "retry_window")
	s.admin(`POST /v1/boards/b/pop {"retry_window":"0s"}`).refused(422, "invalid", "retry_window")
	s.admin(`POST /v1/boards/b/pop {"id":7}`).is(200, "ana")
	s.admin(`POST /v1/boards/b/pop {"id":"7"}`).is(200, "ana")
	s.admin(`POST /v1/boards/b/pop {"id":"8"}`).is(200).lacks("ana")
}
