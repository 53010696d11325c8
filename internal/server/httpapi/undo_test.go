package httpapi

import "testing"

func TestACorrectionForAnotherScoreIsRefused(t *testing.T) {
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"operator":"sum"}`, `POST /v1/boards/b/scores {"member":"me","score":5}`)
	s.admin(`PUT /v1/boards/b/entries/me {"score":1,"if_score":4}`).refused(412, "precondition_failed", "the entry has 5")
	s.admin(`PUT /v1/boards/b/entries/me {"score":1,"if_score":"5"}`).is(200, `"score":1`)
}

func TestOnlyAKeyThatAsksGetsABannedMembersHistory(t *testing.T) {
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"access":{"read":"public"}}`, `POST /v1/boards/b/scores {"member":"me","score":5}`, "PUT /v1/boards/b/bans/me")

	const history = "GET /v1/boards/b/entries/me/history"
	s.as(serverKey, history+"?hidden=true").is(200, `"score":5`).lacks("rank")
	s.as(serverKey, history).is(200, `{"history":[]}`)
	s.as(s.myToken(), history+"?hidden=true").is(200, `{"history":[]}`)
	s.as(noKey, history+"?hidden=true").is(200, `{"history":[]}`)
}
