package httpapi

import (
	"bytes"
	"encoding/json"
	"fmt"
	"mime"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/laurelrank/laurel/internal/value/lists"
)

// judge holds values to the OpenAPI description, with a validator that had no part in writing it.
type judge struct {
	document any

	mu       sync.Mutex
	compiler *jsonschema.Compiler
}

// newJudge refuses fields that are not described, though the description lets later servers add some.
func newJudge() *judge {
	text, err := describe(routes, "test")
	if err != nil {
		panic(err)
	}
	j := &judge{compiler: jsonschema.NewCompiler()}
	if j.document, err = jsonschema.UnmarshalJSON(bytes.NewReader(text)); err != nil {
		panic(err)
	}
	for _, schema := range j.at("components", "schemas") {
		if schema := schema.(map[string]any); schema["properties"] != nil {
			schema["additionalProperties"] = false
		}
	}
	j.compiler.AssertFormat()
	if err := j.compiler.AddResource("urn:laurel", j.document); err != nil {
		panic(err)
	}
	return j
}

var sharedJudge = sync.OnceValue(newJudge)

// at returns the object at a path in the description, or nil.
func (j *judge) at(path ...string) map[string]any {
	object, _ := j.document.(map[string]any)
	for _, key := range path {
		object, _ = object[key].(map[string]any)
	}
	return object
}

// fits validates a value against the schema at a path in the description.
func (j *judge) fits(value any, path ...string) error {
	escape := strings.NewReplacer("/", "~1", "{", "%7B", "}", "%7D")
	location := "urn:laurel#/" + strings.Join(lists.Map(path, escape.Replace), "/")
	j.mu.Lock()
	schema, err := j.compiler.Compile(location)
	j.mu.Unlock()
	if err != nil {
		return err
	}
	return schema.Validate(value)
}

// possibleAnywhere are the statuses of an unwanted body, a caller who is not local, and a fault in the server.
var possibleAnywhere = []int{400, 403, 413, 500}

// reply says how a route's reply differs from its description.
func (j *judge) reply(r *route, status int, header http.Header, body []byte) error {
	response := []string{"paths", r.path, strings.ToLower(r.method), "responses", strconv.Itoa(status)}
	if j.at(response...) == nil && slices.Contains(possibleAnywhere, status) {
		response[len(response)-1] = "default"
	}
	if j.at(response...) == nil {
		return fmt.Errorf("the status %d is not among the route's statuses", status)
	}
	for name := range j.at(append(response, "headers")...) {
		if header.Get(name) == "" {
			return fmt.Errorf("the header %s is missing", name)
		}
	}
	if len(body) == 0 && j.at(append(response, "content")...) == nil {
		return nil
	}
	media, _, _ := mime.ParseMediaType(header.Get("Content-Type"))
	schema := slices.Concat(response, []string{"content", media, "schema"})
	if j.at(schema...) == nil {
		return fmt.Errorf("the type %q is not described", media)
	}
	if media != "application/json" && media != problemType[0] {
		return nil
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return err
	}
	return j.fits(value, schema...)
}

// wantDescribed is called with every reply that a test gets from a service.
func (s *service) wantDescribed(r *http.Request, w *httptest.ResponseRecorder) {
	s.t.Helper()
	endpoint := s.router.find(r.URL, new(pathValues)).endpoint(r.Method)
	if endpoint == nil || endpoint.id == "" || r.Method != endpoint.method {
		return
	}
	if err := sharedJudge().reply(endpoint.route, w.Code, w.Header(), w.Body.Bytes()); err != nil {
		s.t.Errorf("%s %.200s: the reply does not fit the OpenAPI description: %v\n%.600s", r.Method, r.RequestURI, err, w.Body)
	}
}

// walk visits every object in a JSON value.
func walk(value any, path []string, visit func(path []string, object map[string]any)) {
	switch value := value.(type) {
	case map[string]any:
		visit(slices.Clip(path), value)
		for key, child := range value {
			walk(child, append(path, key), visit)
		}
	case []any:
		for i, child := range value {
			walk(child, append(path, strconv.Itoa(i)), visit)
		}
	}
}

func TestEveryExampleAndDefaultFitsItsSchema(t *testing.T) {
	j, checked := sharedJudge(), 0
	want := func(value any, schema []string) {
		checked++
		if err := j.fits(value, schema...); err != nil {
			t.Errorf("%v in %s: %v", value, schema, err)
		}
	}
	walk(j.document, nil, func(path []string, object map[string]any) {
		if example, ok := object["example"]; ok {
			want(example, append(path, "schema"))
		}
		if fallback, ok := object["default"]; ok && object["type"] != nil {
			want(fallback, path)
		}
		listed, _ := object["examples"].([]any)
		for _, example := range listed {
			want(example, path)
		}
	})
	if checked < len(routes) {
		t.Errorf("found only %d", checked)
	}
}

func TestNoNumberIsLeftToAGeneratorsChoice(t *testing.T) {
	walk(sharedJudge().document, nil, func(path []string, object map[string]any) {
		types, _ := object["type"].([]any)
		if slices.Contains(append(types, object["type"]), any("number")) && object["format"] != "double" {
			t.Errorf("%s would become a float32", path)
		}
	})
}

func TestTheDescriptionTakesTheRulesThatTheServerTakes(t *testing.T) {
	s := newService(t, keyed)
	for _, c := range []struct {
		method, body string
		taken        bool
	}{
		{"put", `{}`, true},
		{"put", `{"rate_limit": {"count": 5}}`, false},
		{"put", `{"periods": ["all", "day"], "keep": {"day": 3}, "rate_limit": {"count": 5, "per": "1m"}, "min_score": "1"}`, true},
		{"patch", `{}`, true},
		{"patch", `{"rate_limit": {"count": 6}}`, true},
		{"patch", `{"keep": {"day": null}, "access": {"read": null}}`, true},
		{"patch", `{"rate_limit": null, "min_score": null, "format": null, "tiebreaks": null, "title": null}`, true},
		{"patch", `{"seasons": [{"name": "winter"}]}`, false},
		{"patch", `{"colour": null}`, false},
	} {
		var body any
		if err := json.Unmarshal([]byte(c.body), &body); err != nil {
			t.Fatal(err)
		}
		media := map[string]string{"put": "application/json", "patch": mediaPatch}[c.method]
		err := sharedJudge().fits(body, "paths", boardPath, c.method, "requestBody", "content", media, "schema")
		a := s.admin(strings.ToUpper(c.method) + " /v1/boards/b " + c.body)
		if (err == nil) != c.taken || (a.Code < http.StatusMultipleChoices) != c.taken {
			t.Errorf("%s %s: the server says %d %s, and the description %v", c.method, c.body, a.Code, a.Body, err)
		}
	}
}

// Generated clients send every default with every call.
func TestDefaultsGoWithAnyOtherParameter(t *testing.T) {
	s := newService(t, keyed)
	s.given("PUT /v1/boards/b {}", `POST /v1/boards/b/batch {"scores": [{"member": "ana", "score": 1}, {"member": "bo", "score": 2}]}`)
	cursor := s.admin("GET /v1/boards/b/entries?limit=1").nextCursor()
	for path, query := range map[string]string{"/entries": "cursor=" + cursor, "/export": "format=jsonl"} {
		for _, p := range sharedJudge().at("paths", boardPath+path, "get")["parameters"].([]any) {
			name := p.(map[string]any)["name"].(string)
			fallback, stated := p.(map[string]any)["schema"].(map[string]any)["default"]
			if stated && !strings.HasPrefix(query, name) {
				query += fmt.Sprintf("&%s=%v", name, fallback)
			}
		}
		s.once(adminKey, "GET /v1/boards/b"+path+"?"+query).is(200)
	}
}

func TestRepliesMayGainFields(t *testing.T) {
	var served struct {
		Components struct {
			Schemas map[string]map[string]any `json:"schemas"`
		} `json:"components"`
	}
	if err := json.Unmarshal(newService(t, keyed).admin("GET /openapi.json").Body.Bytes(), &served); err != nil {
		t.Fatal(err)
	}
	for name, closed := range map[string]bool{"Page": false, "Entry": false, "Problem": false, "Access": false, "Submission": true, "RulesPatch": true} {
		if got := served.Components.Schemas[name]["additionalProperties"] == false; got != closed {
			t.Errorf("%s refuses other fields: %t", name, got)
		}
	}
}

func TestTheJudgeFindsFault(t *testing.T) {
	getEntry := &routes[slices.IndexFunc(routes, func(r route) bool { return r.id == "getEntry" })]
	const entry = `{"rank": 1, "member": "ana", "score": 1, "at": "2026-05-04T18:30:00Z", "total": 1}`
	asJSON := http.Header{"Content-Type": jsonType}
	if err := sharedJudge().reply(getEntry, 200, asJSON, []byte(entry)); err != nil {
		t.Fatal(err)
	}
	for from, to := range map[string]string{`"member": "ana",`: ``, `"score": 1`: `"score": null`, `"total"`: `"x": 1, "total"`, `T18`: ` 18`} {
		if sharedJudge().reply(getEntry, 200, asJSON, []byte(strings.Replace(entry, from, to, 1))) == nil {
			t.Errorf("%s may become %s", from, to)
		}
	}
	if sharedJudge().reply(getEntry, 201, asJSON, []byte(entry)) == nil || sharedJudge().reply(getEntry, 200, http.Header{}, []byte(entry)) == nil {
		t.Error("any status or type will do")
	}
}
