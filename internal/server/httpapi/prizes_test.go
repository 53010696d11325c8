package httpapi

import (
	"testing"
	"time"
)

func TestEntrantsAndAttempts(t *testing.T) {
	s := newService(t, keyed)
	created := s.admin(`PUT /v1/boards/b {"periods":["day"],"tournament":{"attempts":1,"join":true,"limit":1}}`).is(201).Body.String()
	s.admin("PUT /v1/boards/b "+created).is(200, created)
	s.admin(`PATCH /v1/boards/b {"tournament":{"attempts":0}}`).refused(422, "invalid", "attempts")
	s.admin(`PATCH /v1/boards/b {"tournament":{"limit":0}}`).refused(422, "invalid", "limit")

	const score = `POST /v1/boards/b/scores {"member":"a","score":1}`
	s.admin(score).refused(409, "not_entered")
	s.admin("GET /v1/boards/b/entrants/a").refused(404, "entry_not_found")
	s.admin("PUT /v1/boards/b/entrants/a").is(200, `{"member":"a","period":{"id":"2026-05-04",`, `"attempts_left":1}`)
	s.admin("PUT /v1/boards/b/entrants/b {}").refused(409, "full")
	s.admin(`PUT /v1/boards/b/entrants/a {"period":"day"}`).refused(422, "invalid", "period")
	s.admin("PUT /v1/boards/b/entrants/a?period=day-1").refused(409, "no_open_period")
	s.admin(score).is(200, `"attempts_left":0`)
	s.admin(score).refused(409, "no_attempts_left")
	s.admin(`PUT /v1/boards/b/entrants/a {"extra_attempts":1}`).is(200, `"attempts_left":1,"extra_attempts":1`)
	s.admin(`POST /v1/scores {"scores":[{"board":"b","member":"a","score":1},{"board":"b","member":"a","score":1}]}`).
		is(200, `"attempts_left":0`, `"code":"no_attempts_left"`)
	s.admin("DELETE /v1/boards/b/entrants/a").is(204)
	s.admin("GET /v1/boards/b/entrants").is(200, `"total":0,"entrants":[]`)
}

func TestPassedAndSource(t *testing.T) {
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"operator":"sum","counter":true}`)
	s.admin(`POST /v1/boards/b/scores?passed=1 {"member":"a","score":1}`).is(200, `"passed":[]`)
	s.admin(`POST /v1/boards/b/scores {"member":"b","score":5,"source":7}`).is(200).lacks("passed")
	s.admin(`POST /v1/boards/b/scores?passed=1&ranks=false {"member":"b","score":9,"source":"7"}`).is(200, `"score":4`, `"passed":["a"]`)
	s.admin(`POST /v1/scores?passed=1 {"scores":[{"board":"b","member":"a","score":9}]}`).is(200, `"passed":["b"]`)
	s.admin(`POST /v1/boards/b/scores?passed=11 {"member":"a","score":1}`).refused(422, "invalid", "passed")
	s.admin(`POST /v1/boards/b/scores {"member":"a","score":1,"source":""}`).refused(422, "invalid", "source")
}

func TestOnlyAPlayerWhoMayReadIsToldWhomTheyPassed(t *testing.T) {
	s := newService(t, keyed)
	for read, status := range map[string]int{"server": 403, "friends": 403, "players": 200} {
		s.given(`PUT /v1/boards/` + read + ` {"access":{"write":"players","read":"` + read + `"}}`)
		s.once(s.myToken(), `POST /v1/boards/`+read+`/scores?passed=3 {"member":"me","score":1}`).is(status)
		s.once(s.myToken(), `POST /v1/scores?passed=3 {"scores":[{"board":"`+read+`","member":"me","score":1}]}`).is(status)
	}
	s.admin("GET /v1/boards/friends/entries").is(200, `"total":0`)
}

func TestFinalsAreReadClaimedAndExported(t *testing.T) {
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"periods":["day"],"tiers":[{"name":"gold","rank":1}],"leagues":{"divisions":[{"name":"low","promote":1},{"name":"top"}]}}`,
		`POST /v1/boards/b/batch {"scores":[{"member":"a","score":2},{"member":"b","score":1}]}`, `PUT /v1/members/a {"name":"A"}`)
	s.admin("PUT /v1/boards/b/finals/day").refused(409, "period_open")
	s.advance(24 * time.Hour)
	s.admin("GET /v1/boards/b/finals/day-1").refused(404, "finals_not_found")
	s.admin("GET /v1/boards/b/export?finals=true").refused(404, "finals_not_found")
	s.admin("PUT /v1/boards/b/finals/2026-05-04").is(200, `"total":2,"tiers":[{"name":"gold","count":1,"cutoff":2}]`)
	s.given(`PATCH /v1/boards/b {"tiers":null}`)

	s.admin(`PUT /v1/boards/b/finals/day-1/claims/a {}`).refused(422, "invalid", "id")
	s.admin(`PUT /v1/boards/b/finals/day-1/claims/a {"id":81}`).is(200, `"board":"b"`, `"tier":"gold"`, `"claimed_at":"2026-05-05T`).lacks(`"claim"`)
	s.admin(`PUT /v1/boards/b/finals/day-1/claims/a {"id":"81"}`).is(200)
	s.admin(`PUT /v1/boards/b/finals/day-1/claims/a {"id":"82"}`).refused(409, "already_claimed")
	s.admin("GET /v1/boards/b/finals/day-1?tier=gold&include=profile").
		is(200, `"matched":1`, `"name":"A"`, `"league":{"division":"low","segment":"league:low-1","rank":1,"outcome":"promoted"}`)
	s.admin("GET /v1/members/a/finals?unclaimed=true").is(200, `{"finals":[]}`)
	s.once(s.makeKey("reader", "b"), "GET /v1/members/a/finals").is(200, `"board":"b"`)
	s.once(s.makeKey("reader", "c"), "GET /v1/members/a/finals").is(200, `{"finals":[]}`)

	s.admin("GET /v1/boards/b/export?finals=true&bom=false").is(200,
		"rank,member,score,at,name,tier,league_division,league_segment,league_rank,league_outcome,claimed_at\n1,a,2,",
		",A,gold,low,league:low-1,1,promoted,2026-05-05T", ",,,low,league:low-1,2,stayed,\n")
	s.admin("GET /v1/boards/b/export?finals=true&period=2026-05-04&format=jsonl&tier=gold").is(200, `"outcome":"promoted"},"claimed_at"`).lacks(`"member":"b"`)
	s.admin("GET /v1/boards/b/export?finals=true&each_segment=league").refused(422, "invalid", "whole board")
}
