package httpapi

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"
)

// grant says who may make a call, besides an admin. The player is "me", whose only friend is "pal".
type grant struct {
	call      string
	serverKey bool
	player    string // the board's access rules under which the player may, or "always"
	nobody    string // likewise, for a caller with no credential
	given     string // a call that an admin makes before each try
}

const (
	always    = "always"
	open      = "read=players read=public"
	notKeyed  = "read=friends read=players read=public"
	anyAccess = "read=server " + notKeyed // unlike always, it does not excuse a bad credential
	public    = "read=public"
)

const duel = `{"sides":[{"member":"me","place":1},{"member":"pal","place":2}]}`

var grants = []grant{
	{call: "GET /v1/boards", serverKey: true},
	{call: "GET /v1/boards/b", serverKey: true, player: open, nobody: public},
	{call: "PATCH /v1/boards/b {}"},

	{call: `POST /v1/boards/b/scores {"member":"me","score":1}`, serverKey: true, player: "write=players"},
	{call: `POST /v1/boards/b/scores {"member":"me","score":1,"id":"x","data":{},"only_existing":true,"segments":{"city":"x"}}`,
		serverKey: true, player: "write=players"},
	{call: `POST /v1/boards/b/scores {"member":"pal","score":1}`, serverKey: true},
	{call: `POST /v1/boards/b/scores {"member":"me","score":1,"at":"2026-01-01T00:00:00Z"}`, serverKey: true},
	{call: `POST /v1/boards/b/scores {"member":"me","score":1,"timezone":"UTC"}`, serverKey: true},
	{call: `POST /v1/boards/b/scores {"member":"me","score":1,"period":"all"}`, serverKey: true},
	{call: `POST /v1/boards/b/scores {"member":"me","score":1,"operator":"sum"}`, serverKey: true},
	{call: `POST /v1/boards/b/scores {"member":"me","score":1,"actor":"me"}`, serverKey: true},
	{call: `POST /v1/boards/b/batch {"scores":[{"member":"me","score":1}]}`, serverKey: true},

	{call: "GET /v1/boards/b/entries", serverKey: true, player: open, nobody: public},
	{call: "GET /v1/boards/b/entries?max_age=60", serverKey: true, player: open, nobody: public},
	{call: "GET /v1/boards/b/live", serverKey: true, player: open, nobody: public},
	{call: "GET /v1/boards/b/entries/me", serverKey: true, player: notKeyed, nobody: public},
	{call: "GET /v1/boards/b/entries/pal", serverKey: true, player: open, nobody: public},
	{call: "GET /v1/boards/b/entries/me/history", serverKey: true, player: notKeyed, nobody: public},
	{call: "GET /v1/boards/b/entries/pal/history", serverKey: true, player: open, nobody: public},
	{call: "GET /v1/boards/b/entries/me/around", serverKey: true, player: open, nobody: public},
	{call: "GET /v1/boards/b/entries/me/friends", serverKey: true, player: notKeyed},
	{call: "GET /v1/boards/b/entries/pal/friends", serverKey: true},
	{call: `POST /v1/boards/b/lookup {"members":["me"]}`, serverKey: true, player: open, nobody: public},
	{call: "GET /v1/boards/b/rank?score=1", serverKey: true, player: open, nobody: public},
	{call: "GET /v1/boards/b/stats", serverKey: true, player: open, nobody: public},
	{call: "GET /v1/boards/b/tiers", serverKey: true, player: open, nobody: public},
	{call: "GET /v1/boards/b/periods", serverKey: true, player: open, nobody: public},
	{call: "GET /v1/boards/b/segments", serverKey: true, player: open, nobody: public},

	{call: "PUT /v1/boards/b/entries/pal/likes/me", serverKey: true, player: notKeyed},
	{call: "PUT /v1/boards/b/entries/stranger/likes/me", serverKey: true, player: open},
	{call: "PUT /v1/boards/b/entries/me/likes/pal", serverKey: true},
	{call: "DELETE /v1/boards/b/entries/pal/likes/me", serverKey: true, player: notKeyed},
	{call: "DELETE /v1/boards/b/entries/stranger/likes/me", serverKey: true, player: open},
	{call: "DELETE /v1/boards/b/entries/me/likes/pal", serverKey: true},
	{call: "GET /v1/boards/b/entries/me/likes", serverKey: true, player: open, nobody: public},

	{call: "GET /v1/boards/b/entries/me/log", serverKey: true},
	{call: `POST /v1/boards/b/entries/me/void {"ids":["none"]}`, serverKey: true},
	{call: `PUT /v1/boards/b/entries/me {"score":5}`, serverKey: true},

	{call: "GET /v1/boards/cup/leagues/me", serverKey: true, player: open},
	{call: "GET /v1/boards/cup/leagues/pal", serverKey: true},
	{call: `PUT /v1/boards/cup/leagues/me {"division":"a"}`, serverKey: true},
	{call: "PUT /v1/boards/cup/entrants/me", serverKey: true, player: "write=players"},
	{call: `PUT /v1/boards/cup/entrants/me {"extra_attempts":0}`, serverKey: true},
	{call: "PUT /v1/boards/cup/entrants/pal", serverKey: true},
	{call: "DELETE /v1/boards/cup/entrants/me", serverKey: true, player: "write=players"},
	{call: "DELETE /v1/boards/cup/entrants/pal", serverKey: true},
	{call: "GET /v1/boards/cup/entrants/me", serverKey: true, player: notKeyed + " write=players", nobody: public},
	{call: "GET /v1/boards/cup/entrants/pal", serverKey: true, player: open, nobody: public},
	{call: "GET /v1/boards/cup/entrants", serverKey: true, player: open, nobody: public},
	{call: "PUT /v1/boards/past/finals/season:one", serverKey: true},
	{call: "GET /v1/boards/past/finals/season:one", serverKey: true, player: open, nobody: public},
	{call: `PUT /v1/boards/past/finals/season:one/claims/me {"id":"x"}`, serverKey: true},
	{call: "GET /v1/members/me/finals", serverKey: true, player: always},
	{call: "GET /v1/members/pal/finals", serverKey: true},
	{call: "PUT /v1/boards/duels/matches/1 " + duel, serverKey: true},
	{call: "GET /v1/boards/duels/matches/1", serverKey: true, player: open, nobody: public},
	{call: "GET /v1/boards/duels/matches?member=me", serverKey: true, player: open, nobody: public},
	{call: "DELETE /v1/boards/duels/matches/1", serverKey: true, given: "PUT /v1/boards/duels/matches/1 " + duel},
	{call: `POST /v1/scores {"scores":[{"board":"b","member":"me","score":1}]}`, serverKey: true, player: "write=players"},
	{call: `POST /v1/scores {"scores":[{"board":"b","member":"pal","score":1}]}`, serverKey: true},
	{call: `POST /v1/scores {"scores":[{"board":"b","member":"me","score":1,"period":"all"}]}`, serverKey: true},
	{call: "GET /v1/boards/b/entries/me/rankings", serverKey: true, player: notKeyed, nobody: public},
	{call: "GET /v1/boards/b/entries/pal/rankings", serverKey: true, player: open, nobody: public},
	{call: "GET /v1/boards/b/entries?liked_by=me", serverKey: true, player: open},
	{call: "GET /v1/boards/b/entries?liked_by=pal", serverKey: true},
	{call: "GET /v1/members/pal/entries", serverKey: true, player: anyAccess, nobody: anyAccess},
	{call: "GET /v1/members/pal/entries?liked_by=pal", serverKey: true},
	{call: "GET /v1/members?name=me", serverKey: true},
	{call: "PATCH /v1/members/me {}", serverKey: true},
	{call: "GET /v1/bans", serverKey: true},
	{call: "PUT /v1/bans/cheat", serverKey: true},
	{call: "DELETE /v1/bans/cheat", serverKey: true},

	{call: "GET /v1/members/me", serverKey: true, player: always},
	{call: "GET /v1/members/pal", serverKey: true},
	{call: "PUT /v1/members/me {}", serverKey: true},
	{call: "GET /v1/members/me/friends", serverKey: true, player: always},
	{call: "GET /v1/members/me/friends?mutual_with=pal", serverKey: true},
	{call: "GET /v1/members/pal/friends", serverKey: true},
	{call: "GET /v1/members/me/friends/pal", serverKey: true, player: always},
	{call: "GET /v1/members/stranger/friends/me", serverKey: true},
	{call: `PUT /v1/members/me/friends {"friends":["pal"]}`, serverKey: true},
	{call: "PUT /v1/members/me/friends/stranger", serverKey: true},
	{call: "DELETE /v1/members/me/friends/stranger", serverKey: true},

	{call: "POST /v1/boards/b/import member,score", serverKey: true},
	{call: `POST /v1/boards/b/imports {"scores":[]}`, serverKey: true},
	{call: "GET /v1/boards/b/imports", serverKey: true},
	{call: "GET /v1/boards/b/export", serverKey: true},

	{call: `POST /v1/keys {"name":"k","role":"reader"}`},
	{call: "GET /v1/keys"},
	{call: "DELETE /v1/keys/k"},
	{call: "GET /v1/audit"},
	{call: "GET /v1/backup"},
	{call: "GET /metrics", serverKey: true},
	{call: "GET /healthz", serverKey: true, player: always, nobody: always},
	{call: "GET /readyz", serverKey: true, player: always, nobody: always},
	{call: "GET /openapi.json", serverKey: true, player: always, nobody: always},
	{call: "GET /", serverKey: true, player: always, nobody: always},
	{call: "GET /console/mark.svg", serverKey: true, player: always, nobody: always},
	{call: "GET /console/rights", serverKey: true},
	{call: "PATCH /console/check/b {}"},
	{call: "GET /embed/b", serverKey: true, player: always, nobody: always},

	// These come last, since they undo what the others need.
	{call: "GET /v1/boards/b/bans", serverKey: true},
	{call: "PUT /v1/boards/b/bans/me", serverKey: true},
	{call: "DELETE /v1/boards/b/bans/me", serverKey: true},
	{call: "DELETE /v1/boards/b/entries/me", serverKey: true},
	{call: "POST /v1/boards/b/pop {}", serverKey: true},
	{call: "POST /v1/boards/b/clear {}"},
	{call: "DELETE /v1/members/me", serverKey: true},
	{call: `PUT /v1/boards/b {"operator":"sum","segments":["city"],"log":"1h"}`},
	{call: "DELETE /v1/boards/b"},
}

func TestEveryRouteHasAGrant(t *testing.T) {
	s := newService(t, keyed)
	covered := map[*route]bool{}
	for _, g := range grants {
		r := newRequest(noKey, g.call)
		covered[s.router.find(r.URL, new(pathValues)).endpoint(r.Method).route] = true
	}
	for i := range routes {
		if !covered[&routes[i]] && routes[i].tag != guestRoutes.tag { // those ignore credentials, and have tests of their own
			t.Errorf("%s %s has no row in grants", routes[i].method, routes[i].path)
		}
	}
}

// hangsUp ends a request at its first flush, so that a stream returns.
type hangsUp struct {
	*httptest.ResponseRecorder
	cancel context.CancelFunc
}

func (h hangsUp) Flush()                         { h.cancel() }
func (hangsUp) SetWriteDeadline(time.Time) error { return nil }

func (s *service) once(credential, line string) answer {
	ctx, cancel := context.WithCancel(s.t.Context())
	defer cancel()
	a := answer{httptest.NewRecorder(), s.t, line}
	r := newRequest(credential, line).WithContext(ctx)
	s.ServeHTTP(hangsUp{a.ResponseRecorder, cancel}, r)
	s.wantDescribed(r, a.ResponseRecorder)
	return a
}

func TestEveryRouteAgainstEveryCredentialAndAccess(t *testing.T) {
	for _, read := range []string{"server", "friends", "players", "public"} {
		for _, write := range []string{"server", "players"} {
			t.Run(fmt.Sprintf("read=%s,write=%s", read, write), func(t *testing.T) {
				t.Parallel()
				checkGrants(t, read, write)
			})
		}
	}
}

func checkGrants(t *testing.T, read, write string) {
	s := newService(t, keyed)
	s.given(
		fmt.Sprintf(`PUT /v1/boards/b {"operator":"sum","log":"24h","segments":["city"],"access":{"read":%q,"write":%q}}`, read, write),
		fmt.Sprintf(`PUT /v1/boards/duels {"matches":{"system":"elo"},"access":{"read":%q,"write":%q}}`, read, write),
		fmt.Sprintf(`PUT /v1/boards/cup {"periods":["day"],"leagues":{"divisions":[{"name":"a"}]},"tournament":{},"access":{"read":%q,"write":%q}}`, read, write),
		fmt.Sprintf(`PUT /v1/boards/past {"periods":["season"],"access":{"read":%q,"write":%q},
			"seasons":[{"name":"one","starts_at":"2026-01-01T00:00:00Z","ends_at":"2026-02-01T00:00:00Z"}]}`, read, write),
		`POST /v1/boards/past/scores {"member":"me","score":1,"period":"season:one"}`, `PATCH /v1/boards/past {"close_after":"0s"}`,
		`POST /v1/boards/b/batch {"scores":[{"member":"me","score":1},{"member":"pal","score":2},{"member":"stranger","score":3}]}`,
		`PUT /v1/members/me {"name":"Me"}`, `PUT /v1/members/pal {"name":"Pal"}`,
		"PUT /v1/members/me/friends/pal", "PUT /v1/members/stranger/friends/me",
	)
	expired := s.myToken()
	s.advance(time.Hour)
	applies := func(rules string) bool {
		return rules == always || slices.Contains(strings.Fields(rules), "read="+read) || slices.Contains(strings.Fields(rules), "write="+write)
	}

	for _, g := range grants {
		for _, caller := range []struct {
			name, credential string
			may              bool
			otherwise        int
		}{
			{"a wrong key", "admin-ke", g.nobody == always, http.StatusUnauthorized},
			{"an expired token", expired, g.nobody == always, http.StatusUnauthorized},
			{"a player", s.myToken(), applies(g.player), http.StatusForbidden},
			{"nobody", noKey, applies(g.nobody), http.StatusUnauthorized},
			{"a server key", serverKey, g.serverKey, http.StatusForbidden},
			{"an admin key", adminKey, true, 0},
		} {
			if g.given != "" {
				s.given(g.given)
			}
			a := s.once(caller.credential, g.call)
			a.line = caller.name + ": " + a.line
			switch {
			case !caller.may:
				a.refused(caller.otherwise, strings.ToLower(http.StatusText(caller.otherwise)))
			case a.Code != http.StatusNoContent && a.Code != http.StatusCreated:
				a.is(http.StatusOK)
			}
		}
	}
}

func TestAMissingBoardIsHiddenFromCallersWithoutACredential(t *testing.T) {
	s := newService(t, keyed)
	s.given("PUT /v1/boards/private {}")
	private := s.as(noKey, "GET /v1/boards/private/entries").header("WWW-Authenticate", `Bearer realm="laurel"`)
	for _, board := range []string{"missing", "not%20an%20id"} {
		s.as(noKey, "GET /v1/boards/"+board+"/entries").is(401, private.Body.String())
	}
	s.as(s.myToken(), "GET /v1/boards/missing/entries").refused(404, "board_not_found")
}

func TestTheCredentialIsJudgedBeforeTheRequest(t *testing.T) {
	s := newService(t, keyed)
	s.given("PUT /v1/boards/b {}")
	s.as(noKey, "POST /v1/boards/b/scores?x=1 {").refused(401, "unauthorized")
	s.as(s.myToken(), "POST /v1/boards/b/scores?x=1 {").refused(403, "forbidden")
}

func TestFormsOfCredential(t *testing.T) {
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"access":{"read":"players"}}`)
	s.as("the-old-admin-key", "PUT /v1/boards/c {}").is(201)
	s.as(noKey, "GET /v1/boards", "Authorization: bearer  "+adminKey).is(200)
	for _, header := range []string{"", "Bearer", "Bearer ", adminKey, "Basic " + adminKey, "Bearer " + adminKey + "x"} {
		s.as(noKey, "GET /v1/boards", "Authorization: "+header).refused(401, "unauthorized").lacks(adminKey)
	}
	s.admin("GET /v1/boards", "Authorization: Bearer "+adminKey).refused(401, "unauthorized", "once")

	player := s.myToken()
	s.once(noKey, "GET /v1/boards/b/live?access_token="+player).is(200, "event: page")
	s.once(noKey, "GET /v1/boards/b/live?limit=0&access_token="+player).refused(422, "invalid", "limit")
	s.once(noKey, "GET /v1/boards/b/live?access_token="+adminKey).refused(401, "unauthorized")
	s.as(noKey, "GET /v1/boards/b/entries?access_token="+player).refused(401, "unauthorized")
	s.as(player, "GET /v1/boards/b/entries?access_token="+player).refused(422, "invalid").lacks(player)
}
