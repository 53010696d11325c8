package httpapi

import "testing"

func TestABannedPlayerCanOnlyTakeALikeBack(t *testing.T) {
	const like = " /v1/boards/b/entries/a/likes/me"
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"access":{"read":"players"}}`, `POST /v1/boards/b/scores {"member":"a","score":1}`)
	s.as(s.myToken(), "PUT"+like).is(200, `"likes":1`)
	s.given("PUT /v1/bans/me")
	s.as(s.myToken(), "DELETE"+like).is(200, `"likes":0`)
	s.as(s.myToken(), "PUT"+like).refused(403, "forbidden", "banned")
	s.admin("PUT"+like).is(200, `"likes":1`)
}
