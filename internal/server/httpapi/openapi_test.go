package httpapi

import (
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

type describedBody struct {
	Content map[string]struct {
		Example jsontext.Value `json:"example"`
	} `json:"content"`
}

type description struct {
	OpenAPI string `json:"openapi"`
	Paths   map[string]map[string]struct {
		Summary     string                   `json:"summary"`
		RequestBody describedBody            `json:"requestBody"`
		Responses   map[string]describedBody `json:"responses"`
	} `json:"paths"`
	Components struct {
		Schemas map[string]struct {
			Properties map[string]struct {
				Description string `json:"description"`
			} `json:"properties"`
		} `json:"schemas"`
	} `json:"components"`
}

func readDescription(s *service) (d description) {
	if err := json.Unmarshal(s.as(noKey, "GET /openapi.json").is(200).Body.Bytes(), &d); err != nil || d.OpenAPI != "3.1.0" {
		s.t.Fatalf("version %q, %v", d.OpenAPI, err)
	}
	return d
}

func TestEveryFieldIsDescribed(t *testing.T) {
	schemas := readDescription(newService(t, keyed)).Components.Schemas
	for name, schema := range schemas {
		for field, property := range schema.Properties {
			if property.Description == "" {
				t.Errorf("%s.%s has no note; add one to its feature's notes, or to the glossary", name, field)
			}
		}
	}
	for key := range glossary {
		if name, field, particular := strings.Cut(key, "."); particular && schemas[name].Properties[field].Description == "" {
			t.Errorf("the glossary describes %s, which does not exist", key)
		}
	}
}

// Each route is called with its own examples. As in every test, its reply must fit the description.
func TestTheDescriptionMatchesTheServer(t *testing.T) {
	s := newService(t, withGuests())
	d := readDescription(s)
	var replacements []string
	for name, w := range wildcards {
		replacements = append(replacements, "{"+name+"}", w.example)
	}
	fill := strings.NewReplacer(replacements...)
	for _, r := range routes {
		if r.id == "" {
			continue
		}
		s.given("PUT /v1/boards/arcade "+examples["Rules"], "POST /v1/boards/arcade/batch "+examples["Batch"], "DELETE /v1/boards/arcade/bans/ana", "DELETE /v1/bans/ana")
		op, line := d.Paths[r.path][strings.ToLower(r.method)], r.method+" "+fill.Replace(r.path)+requiredQuery(&r)
		if r.path == leaguePath { // leagues do not go with the example's rules
			s.given(`PUT /v1/boards/cup {"periods":["week"],"leagues":{"divisions":[{"name":"silver"}]}}`, `POST /v1/boards/cup/scores {"member":"ana","score":1}`)
			line = strings.Replace(line, "arcade", "cup", 1)
		}
		if r.tag == matchRoutes.tag { // nor do matches
			s.given(`PUT /v1/boards/duels {"matches":{"system":"elo"}}`, "PUT /v1/boards/duels/matches/round-7 "+examples["Match"])
			line = strings.Replace(line, "arcade", "duels", 1)
		}
		if r.tag == tournamentRoutes.tag || r.tag == finalsRoutes.tag { // and these need one kind of period
			s.given(`PUT /v1/boards/open {"periods":["week"],"tournament":{}}`)
			s.once(adminKey, `POST /v1/boards/open/scores {"member":"ana","score":1,"period":"2026-W13"}`) // refused once it has closed
			s.given(`PATCH /v1/boards/open {"close_after":"0s"}`)
			line = strings.Replace(line, "arcade", "open", 1)
		}
		for _, media := range op.RequestBody.Content {
			example := string(media.Example)
			_ = json.Unmarshal(media.Example, &example) // a file's is a string
			line += " " + example
		}
		if r.id == "renewGuestToken" { // only a real guest has a secret
			guest := s.guest()
			line = strings.NewReplacer("/ana/", "/"+guest.Member+"/", exampleSecret, guest.Secret).Replace(line)
		}
		a := s.once(adminKey, line)
		_, listed := op.Responses[strconv.Itoa(a.Code)]
		if a.Code >= 300 || !listed || op.Summary == "" {
			t.Errorf("%s: got %d %s; listed %t, summary %q", line, a.Code, a.Body, listed, op.Summary)
		}
	}
}
