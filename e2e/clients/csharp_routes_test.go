package clients_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

// playerRoute is what the description says of a route that needs no key.
type playerRoute struct {
	pattern     string
	OperationID string
	Parameters  []struct{ In, Name string }
	Responses   map[string]json.RawMessage
}

// playerRoutes returns the routes under /v1 that need no key, and the description's schemas. Who may call each is read
// from the reference, which another test holds to the route table.
func playerRoutes(t *testing.T, service http.Handler) (routes []playerRoute, schemas map[string]json.RawMessage) {
	t.Helper()
	var description struct {
		Paths      map[string]map[string]playerRoute
		Components struct{ Schemas map[string]json.RawMessage }
	}
	check(t, json.Unmarshal([]byte(describedBy(t, service)), &description))

	reference := strings.ReplaceAll(read(t, "../../docs/reference/routes.md"), "…", "/v1/boards/{board}")
	rows := regexp.MustCompile("(?m)^\\| `(\\w+) (/v1/\\S+)` \\|[^|]+\\| (?:anyone|visitor|player)").FindAllStringSubmatch(reference, -1)
	for _, row := range rows {
		route := description.Paths[row[2]][strings.ToLower(row[1])]
		route.pattern = row[1] + " " + row[2]
		routes = append(routes, route)
	}
	if len(routes) == 0 {
		t.Fatal("the reference has no routes for players")
	}
	return routes, description.Components.Schemas
}

// routeList holds the routes and parameters for players that have not been used yet.
type routeList struct {
	routes []playerRoute
	unused sync.Map
}

func newRouteList(t *testing.T, service http.Handler) *routeList {
	t.Helper()
	list := new(routeList)
	list.routes, _ = playerRoutes(t, service)
	for _, route := range list.routes {
		list.unused.Store(route.OperationID, true)
		for _, p := range route.Parameters {
			if p.In == "query" {
				list.unused.Store(route.OperationID+"?"+p.Name, true)
			}
		}
	}
	return list
}

// strike returns a handler that takes what each request uses off the list, and passes it on.
func (l *routeList) strike(t *testing.T, service http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("%s %s is not among the reference's routes for players", r.Method, r.URL.Path)
		service.ServeHTTP(w, r)
	})
	for _, route := range l.routes {
		mux.HandleFunc(route.pattern, func(w http.ResponseWriter, r *http.Request) {
			l.unused.Delete(route.OperationID)
			for name := range r.URL.Query() {
				l.unused.Delete(route.OperationID + "?" + name)
			}
			service.ServeHTTP(w, r)
		})
	}
	return mux
}

func (l *routeList) wantNone(t *testing.T) {
	t.Helper()
	// The first is for EventSource, and the others need a key.
	excused := []string{"streamEntries?access_token", "listFriends?mutual_with", "listHistory?hidden"}
	for name := range l.unused.Range {
		if !slices.Contains(excused, name.(string)) {
			t.Errorf("a player may use %s: add it to clients/csharp, and call it in RouteTests.cs", name)
		}
	}
}

func TestTheCSharpClientReadsEveryFieldThatAPlayerGets(t *testing.T) {
	routes, schemas := playerRoutes(t, newService(t))
	source := strings.Join(slices.Collect(maps.Values(csharpSources(t))), "")
	reference := regexp.MustCompile(`#/components/schemas/(\w+)`)

	// Most rules are of no use to a game, a token is renewed when it is refused, and only a key is told of a ban.
	seen := map[string]bool{"BoardInfo": true, "Problem": true}
	excused := []string{"expires_at", "banned"}

	var visit func(json.RawMessage)
	visit = func(described json.RawMessage) {
		for _, found := range reference.FindAllSubmatch(described, -1) {
			name := string(found[1])
			if seen[name] {
				continue
			}
			seen[name] = true
			var schema struct{ Properties map[string]json.RawMessage }
			check(t, json.Unmarshal(schemas[name], &schema))
			for field := range schema.Properties {
				if !strings.Contains(source, `"`+field+`"`) && !slices.Contains(excused, field) {
					t.Errorf("nothing in clients/csharp/Runtime reads %s.%s", name, field)
				}
			}
			visit(schemas[name])
		}
	}
	for _, route := range routes {
		for _, response := range route.Responses {
			visit(response)
		}
	}
}
