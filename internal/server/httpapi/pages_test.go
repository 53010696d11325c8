package httpapi

import "testing"

func TestAPageIsServedWhateverItsQuery(t *testing.T) {
	s := newService(t, keyed)
	for _, query := range []string{"theme=Dark", "limit=0", "utm_source=mail", "period=%zz"} {
		s.as(noKey, "GET /embed/b?"+query).is(200, "<!doctype html>").header("X-Frame-Options", "")
		s.as(noKey, "GET /?"+query).is(200, "<!doctype html>")
	}
}

func TestAServerWithoutKeysHidesPrivateBoardsFromTheEmbeddedPage(t *testing.T) {
	s := newService(t, Config{})
	s.as(noKey, "PUT /v1/boards/private {}").is(201)
	s.as(noKey, `PUT /v1/boards/public {"access":{"read":"public"}}`).is(201)

	s.as(noKey, "GET /v1/boards/private/entries").is(200)
	s.as(noKey, "GET /v1/boards/private/entries", anonymousHeader, "true").refused(401, "unauthorized")
	s.as(noKey, "GET /v1/boards/public/entries", anonymousHeader, "true").is(200)
}

func TestTheConsoleIsToldItsRights(t *testing.T) {
	s := newService(t, keyed)
	s.as(adminKey, "GET /console/rights").is(200, `{"moderate":true,"write":true,"administer":true,"share":true,"oversee":true}`)
	s.as(serverKey, "GET /console/rights").is(200, `{"moderate":true,"write":true,"administer":false,"share":true,"oversee":false}`)
	s.as(s.makeKey("reader", "b"), "GET /console/rights").is(200, `"name":"a-readerb","boards":"b"`).lacks("true")

	readOnly := keyed
	readOnly.ReadOnly = true
	newService(t, readOnly).as(adminKey, "GET /console/rights").is(200, `{"moderate":false,"write":false,"administer":false,"share":true,"oversee":true}`)
}

func TestTheConsoleChecksAPatchWithoutStoringIt(t *testing.T) {
	s := newService(t, Config{})
	s.as(noKey, `PUT /v1/boards/b {"operator":"sum","periods":["day","last:7d"],"movement":"day","log":"1h"}`).is(201)

	s.as(noKey, `PATCH /console/check/b {"title":"New","log":null}`).is(204)
	s.as(noKey, "GET /v1/boards/b").is(200, `"log":"1h"`)
	s.as(noKey, `PATCH /console/check/b {"capacity":5}`).refused(422, "invalid")
	s.as(noKey, `PATCH /console/check/b {"order":"asc"}`).is(204) // the console offers a rebuild
	s.as(noKey, `PATCH /console/check/b {"tiebreaks":[{"name":"time"}]}`).refused(409, "rule_locked")
	s.as(noKey, `PATCH /console/check/b {"tiers":[{"name":"top","percent":"10%"}]}`).is(422, "send a number")
	s.as(noKey, `PATCH /console/check/none {}`).refused(404, "board_not_found")
}
