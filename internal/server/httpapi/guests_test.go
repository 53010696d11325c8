package httpapi

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/server/token"
)

func withGuests() Config {
	cfg := keyed
	cfg.Guests, cfg.PlayerEdits = true, AllEdits()
	return cfg
}

func openToGuests(t *testing.T, adjust ...func(*Config)) *service {
	cfg := withGuests()
	for _, f := range adjust {
		f(&cfg)
	}
	s := newService(t, cfg)
	s.given(`PUT /v1/boards/b {"access":{"read":"players","write":"players"}}`)
	return s
}

func (a answer) guest() (guest newGuest) {
	a.t.Helper()
	if err := json.Unmarshal(a.Body.Bytes(), &guest); err != nil || guest.Token == "" {
		a.t.Fatalf("%s: no token in %s", a.line, a.Body)
	}
	return guest
}

func (s *service) guest() newGuest { return s.as(noKey, "POST /v1/guests").is(201).guest() }

func (s *service) renew(member, secret string, headers ...string) answer {
	return s.as(noKey, fmt.Sprintf(`POST /v1/guests/%s/token {"secret":%q}`, member, secret), headers...)
}

func TestAGuestsTokenSuitsTheServersSettings(t *testing.T) {
	s := openToGuests(t, func(cfg *Config) { cfg.Tokens = token.Options{Audiences: []string{"game"}, MaxAge: 10 * time.Minute} })
	guest := s.as(noKey, `POST /v1/guests {"name":"Zoë"}`).is(201, `"expires_at":"2026-05-04T12:10:00Z"`).guest()
	s.as(guest.Token, `POST /v1/boards/b/scores {"score":5}`).is(200, guest.Member)

	s.advance(10 * time.Minute)
	s.as(guest.Token, "GET /v1/boards/b/entries").refused(401, "unauthorized", "expired")
	renewed := s.renew(guest.Member, guest.Secret).is(200).lacks("secret").guest()
	s.as(renewed.Token, `POST /v1/scores {"scores":[{"board":"b","score":6}]}`).is(200, guest.Member)
	s.as(renewed.Token, "GET /v1/boards/b/entries?include=profile").is(200, `"score":6`, `"name":"Zoë"`)
	s.admin(`POST /v1/boards/b/scores {"score":5}`).refused(422, "invalid", "member")
}

func TestGuestsAreLimitedByAddress(t *testing.T) {
	s := openToGuests(t, func(cfg *Config) { cfg.GuestRate = 1 })
	for _, body := range []string{`{"name":""}`, `{"name":"a\u200bb"}`, `{"member":"ana"}`} {
		s.as(noKey, "POST /v1/guests "+body).refused(422, "invalid")
	}
	s.guest()
	s.as(noKey, "POST /v1/guests").refused(429, "rate_limited").header("Retry-After", "3600")
	s.as(noKey, "POST /v1/guests", "X-Forwarded-For: 2001:db8::1").is(201)
	s.as(noKey, "POST /v1/guests", "X-Forwarded-For: 192.0.2.7, 2001:db8::2").refused(429, "rate_limited")
}

func TestGuessesAtASecretLockOutOnlyTheGuesser(t *testing.T) {
	s := openToGuests(t)
	victim, neighbour := s.guest(), s.guest()
	for range wrongSecretsPerMinute {
		s.renew(victim.Member, neighbour.Secret).refused(401, "unauthorized").lacks(neighbour.Secret)
		s.renew(neighbour.Member, neighbour.Secret).is(200)
	}
	s.renew(victim.Member, victim.Secret).refused(429, "rate_limited").header("Retry-After", "1")
	s.renew(victim.Member, victim.Secret, "X-Forwarded-For: 192.0.2.1").is(200)
	s.renew(neighbour.Member, neighbour.Secret).is(200)
	s.advance(time.Second)
	s.renew(victim.Member, victim.Secret).is(200)
	s.renew(strings.Repeat("x", 129), "").refused(422, "invalid", "member")
}

func TestAnErasedGuestsTokenWritesNothing(t *testing.T) {
	s := openToGuests(t)
	guest := s.guest()
	me := "/v1/members/" + guest.Member
	s.given(`POST /v1/boards/b/scores {"member":"ana","score":1}`)
	for range erasuresPerHour {
		s.as(guest.Token, "DELETE "+me).is(204)
	}
	s.as(guest.Token, "DELETE "+me).refused(429, "rate_limited")

	for _, line := range []string{
		`POST /v1/boards/b/scores {"score":5}`, `POST /v1/scores {"scores":[{"board":"b","score":5}]}`,
		"PUT /v1/boards/b/entries/ana/likes/" + guest.Member, "PATCH " + me + ` {"name":"Back"}`, "PUT " + me + "/friends/ana",
	} {
		s.as(guest.Token, line).refused(401, "unauthorized", "erased")
	}
	s.renew(guest.Member, guest.Secret).refused(401, "unauthorized")
}

func TestEachEditIsAllowedAloneAndOnlyToThePlayerThemselves(t *testing.T) {
	calls := map[Edit][]string{
		EditName:    {`PATCH /v1/members/%s {"name":"Me"}`},
		EditFriends: {"PUT /v1/members/%s/friends/bo", "DELETE /v1/members/%s/friends/bo"},
		EditErase:   {"DELETE /v1/members/%s"},
	}
	for allowed := range calls {
		s := openToGuests(t, func(cfg *Config) { cfg.PlayerEdits = []Edit{allowed} })
		for edit, lines := range calls {
			for _, line := range lines {
				s.as(s.myToken(), fmt.Sprintf(line, "pal")).refused(403, "forbidden")
				if own := s.as(s.myToken(), fmt.Sprintf(line, "me")); edit != allowed {
					own.refused(403, "forbidden", "--player-edits "+string(edit))
				} else if own.Code != 204 {
					own.is(200)
				}
			}
		}
		if named := s.as(noKey, `POST /v1/guests {"name":"Zoë"}`); allowed != EditName {
			named.refused(403, "forbidden")
		}
	}
}

func TestAPlayerChangesOnlyTheirName(t *testing.T) {
	s := openToGuests(t)
	patch := func(body string) answer { return s.as(s.myToken(), "PATCH /v1/members/me "+body) }
	patch(`{}`).is(200, `{}`)
	s.admin("GET /v1/members/me").refused(404, "member_not_found")
	for _, body := range []string{`{"data":{}}`, `{"url":null}`, `{"name":"Me","name_locked":false}`} {
		patch(body).refused(403, "forbidden")
	}
	for _, body := range []string{`{"name":null}`, `{"name":7}`, `{"name":"a","name":"b"}`, `[]`} {
		patch(body).refused(422, "invalid")
	}
	s.given(`PATCH /v1/members/me {"name":"Player","name_locked":true}`)
	patch(`{"name":"Me"}`).refused(403, "forbidden", "locked")
	s.as(s.myToken(), `POST /v1/boards/b/scores {"score":1,"data":{"n\u0061me":"Me"}}`).refused(403, "forbidden", "data.name")
	s.as(s.myToken(), `POST /v1/boards/b/scores {"score":1,"data":{"car":{"name":"Red"}}}`).is(200)
	s.given(`PATCH /v1/members/me {"name_locked":null}`)
	patch(`{"name":"Me"}`).is(200, `{"name":"Me"}`)
}

func TestAPlayersFriendIsARequest(t *testing.T) {
	s := openToGuests(t)
	s.as(s.myToken(), "PUT /v1/members/me/friends/bo").is(204)
	s.as(s.myToken(), "GET /v1/members/me/friends").is(200, `{"friends":[],"requests":[]}`)
	asked := s.admin("GET /v1/members/bo/friends").is(200, `{"friends":[],"requests":["me"]}`)
	s.admin("PUT /v1/members/bo/friends "+asked.Body.String()).is(200, `{"friends":[]}`)
	s.given("PUT /v1/members/bo/friends/me")
	s.admin("GET /v1/members/me/friends").is(200, `"friends":[]`)
	s.as(s.myToken(), "DELETE /v1/members/me/friends/bo").is(204)
	s.admin("GET /v1/members/bo/friends").is(200, `{"friends":[],"requests":[]}`)
}

func TestABanNotesItsKey(t *testing.T) {
	s := openToGuests(t)
	for _, bans := range []string{"/v1/boards/b/bans", "/v1/bans"} {
		s.admin("GET "+bans).is(200, `{"members":[],"bans":[]}`)
		s.admin("PUT "+bans+`/a {"by":"someone"}`).refused(422, "invalid", "by")
		s.admin("PUT " + bans + "/a").is(204)
		s.as(serverKey, "PUT "+bans+`/b {"reason":"spam","until":"2026-05-05T14:00:00+02:00"}`).is(204)
		s.admin("GET "+bans).is(200, `{"members":["a","b"],"bans":[{"member":"a","at":"2026-05-04T12:00:00Z","by":"admin"},`,
			`{"member":"b","at":"2026-05-04T12:00:00Z","by":"server","reason":"spam","until":"2026-05-05T12:00:00Z"}]}`)
	}
}

func TestGuestsAreOffUnlessAskedFor(t *testing.T) {
	s := newService(t, keyed)
	s.as(noKey, "POST /v1/guests").refused(403, "forbidden", "--guests")
	s.renew("ana", "x").refused(403, "forbidden", "--guests")
	s.as(noKey, "GET /game/").refused(404, "not_found")
}
