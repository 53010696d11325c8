package released_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi"
	"github.com/laurelrank/laurel/internal/testing/released"
	"github.com/laurelrank/laurel/internal/testing/released/breaks"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func parseDescription(t *testing.T, text []byte) (description object) {
	t.Helper()
	must(t, json.Unmarshal(text, &description))
	if len(description.at("paths")) == 0 {
		t.Fatalf("no routes in %.200s", text)
	}
	return description
}

func TestReleasedRoutesAreStillDescribed(t *testing.T) {
	db, err := laurel.Open(t.Context(), t.TempDir(), nil)
	must(t, err)
	defer db.Close()
	server, err := httpapi.New(db, httpapi.Config{})
	must(t, err)
	local := httptest.NewServer(server)
	defer local.Close()
	answer, err := http.Get(local.URL + "/openapi.json")
	must(t, err)
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	must(t, err)
	today := parseDescription(t, text)

	var broken []string
	for _, release := range released.All() {
		broken = append(broken, openAPIBreaks(parseDescription(t, release.File(t, "openapi.json")), today)...)
	}
	must(t, breaks.Verify("routes", broken))
}

func TestTheComparisonTellsBreaksFromAdditions(t *testing.T) {
	const description = `{"paths": {"/scores": {"post": {
		"operationId": "submit", "security": [{"bearer": []}, {}],
		"parameters": [{"in": "query", "name": "limit", "schema": {"type": "integer", "default": 10, "maximum": 1000}}],
		"requestBody": {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Submission"}}}},
		"responses": {"429": {}, "200": {"content": {"text/json": {"schema": {"type": "array", "items": {
			"type": "object", "required": ["rank"], "properties": {"rank": {"type":"integer"}, "likes": {}}}}}}}}}}},
		"components": {"schemas": {"Submission": {"type": "object", "required": ["member"], "properties": {
			"score": {"oneOf": [{"type": "number"}, {"type": "string"}]},
			"next": {"$ref": "#/components/schemas/Submission"},
			"operator": {"type": "string", "enum": ["best", "sum"]}}}}}}`

	for _, c := range []struct{ from, to, want string }{
		{`"/scores"`, `"/points"`, "/scores is gone"},
		{`"post"`, `"put"`, "post is gone"},
		{`"submit"`, `"send"`, "operationId was submit"},
		{`[]}, {}]`, `[]}]`, "no longer enough"},
		{`"limit"`, `"count"`, "query parameter limit is gone"},
		{`"limit",`, `"limit", "required": true,`, "limit is now required"},
		{`"parameters": [`, `"parameters": [{"in": "query", "name": "x", "required": true},`, "x is now required"},
		{`"requestBody": {`, `"requestBody": {"required": true,`, "body is now required"},
		{`"default": 10`, `"default": 20`, "default was 10"},
		{`1000`, `100`, "maximum was 1000"},
		{`"429"`, `"503"`, "429 is gone"},
		{`"text/json"`, `"text/csv"`, "text/json is gone"},
		{`"likes"`, `"hearts"`, "likes is gone"},
		{`["rank"]`, `[]`, "rank may now be missing"},
		{`{"type":"integer"}`, `{"type": ["integer", "null"]}`, "the type was [integer]"},
		{`["member"]`, `["member", "score"]`, "score is now required"},
		{`["member"]`, `["member"], "additionalProperties": false`, "now refused"},
		{`, {"type": "string"}]`, `]`, "the type was [number string]"},
		{`"best", `, ``, "the value best is gone"},

		{`"parameters": [`, `"parameters": [{"in": "query", "name": "x"},`, ""},
		{`1000`, `2000`, ""},
		{`["member"]`, `[]`, ""},
		{`["rank"]`, `["rank", "likes"]`, ""},
		{`"best", `, `"best", "first", `, ""},
		{`{"type": "number"}`, `{"type": "number", "format": "double"}`, ""},
		{`Submission`, `Score`, ""},
	} {
		changed := strings.ReplaceAll(description, c.from, c.to)
		if changed == description {
			t.Fatalf("%s is not in the description", c.from)
		}
		broken := openAPIBreaks(parseDescription(t, []byte(description)), parseDescription(t, []byte(changed)))
		got := strings.Join(broken, "\n")
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s becomes %s: got %q, want %q", c.from, c.to, got, c.want)
		}
	}
}
