package httpapi

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// leastRoles has, by id, every route that a reader may not call. A reader may call all others.
var leastRoles = map[laurel.Role]string{
	"moderator": "ban unban banEverywhere unbanEverywhere correctEntry voidSubmissions removeEntry deleteMatch patchProfile",
	"server": "submitScore submitBatch submitMany putMatch popEntries like unlike setDivision importFile submitImport " +
		"putProfile eraseMember putFriends addFriend removeFriend join leave makeFinals claim",
	"admin": "putBoard patchBoard deleteBoard clearBoard createKey listKeys deleteKey listAudit backUp /console/check/{board}",
}

// notForSomeBoards has the routes that a key with boards may not call, whatever its role.
const notForSomeBoards = "banEverywhere unbanEverywhere listGlobalBans putProfile patchProfile eraseMember putFriends addFriend removeFriend " +
	"searchMembers createKey listKeys deleteKey listAudit backUp"

var roles = []laurel.Role{"reader", "moderator", "server", "admin"}

func isAmong(r *route, ids string) bool {
	return slices.Contains(strings.Fields(ids), r.id) || slices.Contains(strings.Fields(ids), r.path)
}

func (s *service) makeKey(role laurel.Role, boards string) string {
	key, err := s.db.CreateKey(s.t.Context(), laurel.KeyTerms{Name: "a-" + string(role) + boards, Role: role, Boards: boards})
	if err != nil {
		s.t.Fatal(err)
	}
	return key.Secret
}

func TestEveryRouteSaysWhatEachKeyMayDo(t *testing.T) {
	for _, r := range routes {
		if r.who == anyone {
			continue
		}
		if namesBoard := strings.Contains(r.path, "{board}"); namesBoard != (r.who.reach == reachPath) {
			t.Errorf("%s %s: wrap its policy in shared, filtered or boardless if, and only if, its path names no board", r.method, r.path)
		}
		if writes := r.method != http.MethodGet && r.id != "lookUp"; writes && r.who.role <= auth.Reader {
			t.Errorf("%s %s lets a reader write", r.method, r.path)
		}
	}
}

func TestEveryRouteAgainstEveryRole(t *testing.T) {
	t.Parallel()
	s := newService(t, keyed)
	for i, role := range roles {
		whole, part := s.makeKey(role, ""), s.makeKey(role, "in-")
		for _, r := range routes {
			if r.who == anyone {
				continue
			}
			mayCall := !slices.ContainsFunc(roles[i+1:], func(higher laurel.Role) bool { return isAmong(&r, leastRoles[higher]) })
			mayCall = mayCall && (role != "moderator" || r.id != "getMetrics")
			try := func(key, board string, may bool) {
				if r.upload { // or only an admin could go ahead
					s.given("PUT /v1/boards/" + board + " {}")
				}
				path := strings.NewReplacer("{board}", board, "{", "", "}", "").Replace(r.path)
				if a := s.once(key, r.method+" "+path); (a.Code != http.StatusForbidden) != may || a.Code == http.StatusUnauthorized {
					t.Errorf("%s %s as %s, with boards: %v; got %d %s", r.method, path, role, key == part, a.Code, a.Body)
				}
			}
			try(whole, "out", mayCall)
			try(part, "in-b", mayCall && !isAmong(&r, notForSomeBoards))
			if strings.Contains(r.path, "{board}") {
				try(part, "out", false)
			}
		}
	}
}

func TestAKeyWithBoardsSeesNoOther(t *testing.T) {
	s := newService(t, keyed)
	for _, board := range []string{"bowls", "chess-blitz", "golf"} {
		s.given("PUT /v1/boards/"+board+` {"access":{"read":"public"}}`, "POST /v1/boards/"+board+`/scores {"member":"ana","score":1}`)
	}
	key := s.makeKey("admin", "chess-")
	for _, list := range []string{"/v1/boards", "/v1/members/ana/entries"} {
		for _, query := range []string{"", "?prefix=c", "?prefix=chess-b", "?limit=1"} {
			s.as(key, "GET "+list+query).is(200, "chess-blitz").lacks("golf").lacks("bowls").lacks("next_cursor")
		}
		s.as(key, "GET "+list+"?prefix=golf").is(200, "[]")
	}
	s.as(key, "GET /v1/members/ana/entries?boards=golf,chess-blitz").is(200, "chess-blitz").lacks("golf")
	s.as(key, "GET /v1/boards/none").is(403, s.as(key, "GET /v1/boards/golf").Body.String())

	const many = `POST /v1/scores {"scores":[{"board":"chess-blitz","member":"bo","score":1},{"board":"%s","member":"bo","score":1}]}`
	s.as(key, fmt.Sprintf(many, "none")).is(403, s.as(key, fmt.Sprintf(many, "golf")).is(403, "scores[1].board").Body.String())
	s.admin("GET /v1/members/bo/entries").is(200, "[]")

	s.as(key, "POST /v1/boards/chess-blitz/import member,name,score\ncy,Cy,5").is(200)
	s.admin("GET /v1/boards/chess-blitz/entries/cy").is(200)
	s.admin("GET /v1/members/cy").refused(404, "member_not_found")
}

func TestAModeratorRenamesAndIsNamed(t *testing.T) {
	s := newService(t, keyed)
	s.given("PUT /v1/boards/b {}")
	key := s.makeKey("moderator", "")
	s.as(key, `PATCH /v1/members/ana {"name":"Player 7","name_locked":true}`).is(200)
	s.as(key, `PATCH /v1/members/ana {"data":{"coins":9}}`).refused(403, "forbidden", "data")
	s.as(key, `PUT /v1/boards/b/bans/ana {"reason":"speed hack"}`).is(204)
	s.as(serverKey, "DELETE /v1/boards/b/entries/bo").is(200)
	s.as(key, "GET /v1/boards/b/bans").is(200, `"by":"a-moderator"`)
	s.admin("GET /v1/audit?member=ana").is(200,
		`{"audit":[{"at":"2026-05-04T12:00:00Z","by":"a-moderator","action":"ban","board":"b","member":"ana","detail":"reason: speed hack"}]}`)
	s.admin("GET /v1/audit?board=b").is(200, `"by":"server","action":"remove"`, `"by":"admin","action":"create_board"`)
}

func TestMakingAndDeletingKeys(t *testing.T) {
	s := newService(t, keyed)
	s.admin("GET /v1/keys").is(200, `{"keys":[]}`)
	s.admin(`POST /v1/keys {"name":"ci","role":"reader","boards":"chess-"}`).is(201, `"key":"laurel_`, `"boards":"chess-"`)
	s.admin("GET /v1/keys").is(200, `{"keys":[{"name":"ci","role":"reader","boards":"chess-","created_at":"2026-05-04T12:00:00Z"}]}`)
	s.admin("GET /v1/audit").is(200, "create_key").lacks("laurel_")
	s.admin(`POST /v1/keys {"name":"ci","role":"admin"}`).refused(409, "key_exists")
	s.admin(`POST /v1/keys {"name":"k","role":"reader","boards":""}`).refused(422, "invalid", "boards")
	s.admin(`POST /v1/keys {"name":"k","role":"reader","board":"chess-"}`).refused(422, "invalid", "board")
	s.admin("DELETE /v1/keys/ci").is(204)
	s.admin("DELETE /v1/keys/laurel_SECRET").refused(404, "key_not_found").lacks("SECRET")
	s.as("laurel_GUESS", "GET /v1/boards").refused(401, "unauthorized").lacks("GUESS")
}

func TestNamedKeysNeedAnAdminKey(t *testing.T) {
	s := newService(t, Config{})
	s.as(noKey, `POST /v1/keys {"name":"ci","role":"reader"}`).refused(403, "forbidden", "--admin-key")
	s.as(s.makeKey("reader", ""), "GET /v1/boards").refused(401, "unauthorized") // as if another server had made it

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := s.Serve(stopped, listener); err == nil || !strings.Contains(err.Error(), "named keys needs an admin key") {
		t.Errorf("Serve = %v", err)
	}
}

func TestADeletedKeysStreamEndsOnAnotherServer(t *testing.T) {
	t.Parallel()
	redis := testenv.Redis(t)
	one, two := newServiceOn(t, keyed, redis.URL, laurel.Options{}), newServiceOn(t, keyed, redis.URL, laurel.Options{})
	one.given("PUT /v1/boards/b {}")
	key := one.makeKey("reader", "")
	address, _ := two.listen()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address+"/v1/boards/b/live", nil)
	request.Header.Set("Authorization", "Bearer "+key)
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	stream := bufio.NewReader(reply.Body)
	if first, _ := stream.ReadString('\n'); first != "event: page\n" {
		t.Fatalf("the stream began with %q", first)
	}

	one.admin("DELETE /v1/keys/a-reader").is(204)
	if rest, _ := io.ReadAll(stream); !strings.HasSuffix(string(rest), ": ended: unauthorized\n\n") {
		t.Errorf("the stream ended with %q", rest)
	}
	two.as(key, "GET /v1/boards").refused(401, "unauthorized")
}

func TestAPlayersOwnErasureIsInTheAudit(t *testing.T) {
	cfg := keyed
	cfg.PlayerEdits = AllEdits()
	s := newService(t, cfg)
	s.as(s.myToken(), "DELETE /v1/members/me").is(204)
	s.admin("GET /v1/audit").is(200, `{"audit":[{"at":"2026-05-04T12:00:00Z","by":"player","action":"erase"}]}`)
}

func TestANamedKeyReadsOnlyTheMetricsWhileTheStoreIsAway(t *testing.T) {
	t.Parallel()
	redis := testenv.Redis(t)
	s := newServiceOn(t, keyed, redis.URL, laurel.Options{})
	key := s.makeKey("reader", "")
	s.as(key, "GET /console/rights").is(200)
	redis.Kill()
	for s.as(key, "GET /console/rights").Code == http.StatusOK { // which needs no store, until the server must ask about the key
		runtime.Gosched()
	}
	s.as(key, "GET /console/rights").refused(503, "unavailable")
	s.as(key, "GET /metrics").is(200)
	s.as("laurel_GUESS", "GET /metrics").refused(503, "unavailable")
}
