package httpapi

import (
	"fmt"
	"strings"
	"testing"
)

func TestMatches(t *testing.T) {
	s := newService(t, keyed)
	const match = "/v1/boards/b/matches/r%2F1"
	s.given(`PUT /v1/boards/b {"segments":["map"],"access":{"read":"public"},"matches":{"system":"glicko2","min_matches":2}}`)
	s.admin(`PUT `+match+` {"segments":{"map":"ice"},"sides":[{"member":7,"score":2},{"member":"bo","score":"1"}]}`).
		is(200, `"id":"r/1"`, `{"member":"7","score":1662.31}`)
	s.admin("GET /v1/boards/b/entries/7?include=matches").lacks(`"rank"`).is(200, `"provisional":true`, `"rating":{"mean":1662.31`,
		`"record":{"played":1,"won":1,"drawn":0,"lost":0,"for":2,"against":1}`, `"change":162.31`)

	stored := s.admin("GET "+match).is(200, `"segments":{"map":"ice"}`, `"change":-162.31`).Body.String()
	s.admin("PUT "+match+" "+stored).is(200, `"score":1662.31,"previous_score":1662.31`)
	s.admin("PUT /v1/boards/b/matches/2 "+stored).refused(422, "invalid", "path")
	s.admin(`PUT /v1/boards/b/matches/2 {"sides":[{"member":"bo","points":1}]}`).refused(422, "invalid", "sides[0].points")
	s.admin(`PATCH /v1/boards/b {"matches":{"min_matches":0}}`).refused(422, "invalid", "matches.min_matches")
	s.given(`PATCH /v1/boards/b {"matches":{"min_matches":null}}`, "PUT /v1/boards/b/bans/bo")
	s.admin("GET /v1/boards/b/entries/7").is(200, `"rank":1`).lacks("provisional")

	s.admin("GET /v1/boards/b/matches?member=bo").is(200, `"member":"bo"`)
	s.once(noKey, "GET /v1/boards/b/matches").is(200, `{"unnamed":1,"score":1}`).lacks(`"bo"`)
	s.admin("DELETE " + match).is(204)
	s.admin("GET "+match).refused(404, "match_not_found")
	s.admin("GET /v1/boards/b/matches").is(200, `{"matches":[]}`)
}

func TestTheLargestRaceFitsInABody(t *testing.T) {
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"segments":["sex","age","club"],"matches":{"system":"points","places":[1]}}`)
	race := func(runners int) string {
		sides := make([]string, runners)
		for i := range sides {
			sides[i] = fmt.Sprintf(`{"member":%d,"place":%d,"segments":{"sex":"F","age":"40","club":"red"}}`, i, i+1)
		}
		return `PUT /v1/boards/b/matches/1 {"sides":[` + strings.Join(sides, ",") + `]}`
	}
	s.admin(race(5001)).refused(422, "invalid", "sides", "5000")
	s.admin(race(5000)).is(200, `"rank":5000`)
}
