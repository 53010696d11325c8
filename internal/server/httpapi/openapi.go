package httpapi

import (
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

const overview = "Leaderboards over HTTP. A board is a set of rules; it holds one ranking for each period and segment. " +
	"Scores are exact, and leave as JSON numbers that may be too long for a double. Unknown fields and query parameters " +
	"are refused. Every failure is an RFC 9457 problem with a stable `code`."

var wildcards = map[string]wildcard{
	"board":  {"The board's id: up to 64 letters, digits and `_.:-`, beginning with a letter or a digit.", "arcade"},
	"member": {"The member, percent-encoded.", "ana"},
	"liker":  {"The member who gives the like, percent-encoded.", "bo"},
	"friend": {"The other member, percent-encoded.", "bo"},
}

// Each feature adds its own words to the shared ones.
func init() {
	for _, f := range features {
		maps.Copy(glossary, f.notes)
		maps.Copy(examples, f.examples)
		maps.Copy(wildcards, f.wildcards)
	}
}

func tags() (all []*huma.Tag) {
	for _, f := range features {
		if f.about != "" {
			all = append(all, &huma.Tag{Name: f.tag, Description: f.about})
		}
	}
	return all
}

// describe returns the OpenAPI 3.1 description of the routes.
func describe(table []route, version string) ([]byte, error) {
	schemas := newSchemas()
	document := &huma.OpenAPI{
		OpenAPI: "3.1.0",
		Info:    &huma.Info{Title: "Laurel", Version: version, Description: overview, License: &huma.License{Name: "MIT", Identifier: "MIT"}},
		Tags:    tags(),
		Components: &huma.Components{
			Schemas: schemas,
			SecuritySchemes: map[string]*huma.SecurityScheme{"bearer": {Type: "http", Scheme: "bearer",
				Description: "An admin key, a server key, or a player token: an HS256 JWT with `sub` and `exp`."}},
		},
	}
	for i := range table {
		if r := &table[i]; r.id != "" {
			document.AddOperation(r.operation(schemas))
		}
	}
	annotate(schemas)
	for _, path := range document.Paths {
		if path.Patch != nil {
			body := path.Patch.RequestBody.Content[mediaPatch]
			body.Schema = patchOf(schemas, body.Schema)
		}
	}
	for i := range table {
		if r := &table[i]; r.reply != nil {
			leaveOpen(schemas, jsonMedia(schemas, r.reply).Schema)
		}
	}
	leaveOpen(schemas, jsonMedia(schemas, problem{}).Schema)
	return json.Marshal(document) // huma's types are written for version 1 of package json
}

func (r *route) operation(schemas huma.Registry) *huma.Operation {
	op := &huma.Operation{
		Method:      r.method,
		Path:        r.path,
		OperationID: r.id,
		Tags:        []string{r.tag},
		Summary:     r.summary,
		Description: strings.TrimSpace(r.about + "\n\n" + r.who.about),
		Responses:   r.responses(schemas),
	}
	if r.who != anyone {
		op.Security = append(op.Security, map[string][]string{"bearer": {}})
	}
	if r.who == anyone || r.who.ifPublic {
		op.Security = append(op.Security, map[string][]string{})
	}
	for segment := range strings.SplitSeq(r.path, "/") {
		if name := strings.Trim(segment, "{}"); name != segment {
			op.Parameters = append(op.Parameters, &huma.Param{Name: name, In: "path", Required: true,
				Description: wildcards[name].about, Example: wildcards[name].example, Schema: &huma.Schema{Type: huma.TypeString}})
		}
	}
	for _, p := range r.query {
		op.Parameters = append(op.Parameters, p.describe())
	}
	op.Parameters = append(op.Parameters, r.headerParams()...)
	if r.upload {
		op.RequestBody = &huma.RequestBody{Required: true, Content: uploadMedia()}
	}
	if r.body != nil {
		media, body := "application/json", jsonMedia(schemas, r.body)
		if r.method == http.MethodPatch {
			media, body.Example = mediaPatch, json.RawMessage(examples[reflect.TypeOf(r.body).Name()+"Patch"])
		}
		op.RequestBody = &huma.RequestBody{Required: !r.optionalBody, Content: map[string]*huma.MediaType{media: body}}
	}
	return op
}

func (r *route) headerParams() (params []*huma.Param) {
	add := func(applies bool, name, about string) {
		if applies {
			params = append(params, &huma.Param{Name: name, In: "header", Description: about, Schema: &huma.Schema{Type: huma.TypeString}})
		}
	}
	writes := r.method != http.MethodGet
	add(r.isAPI() && (r.reply != nil || r.media == mediaEvents), "Prefer",
		"With `scores=strings`, every score, tiebreak, cutoff and bound in the reply is a string.")
	add(r.tagged && writes, "If-Match", "Make the change only if the rules still have this `ETag`.")
	add(r.tagged && r.method == http.MethodPut, "If-None-Match", "With `*`, make the board only if there is none.")
	add(r.tagged && !writes, "If-None-Match", "Answer 304 if the reply would have this `ETag`.")
	return params
}

func (r *route) responses(schemas huma.Registry) map[string]*huma.Response {
	var success map[string]*huma.MediaType
	switch {
	case r.reply != nil:
		success = map[string]*huma.MediaType{"application/json": jsonMedia(schemas, r.reply)}
	case r.media == mediaFile:
		success = fileMedia()
	case r.media != "":
		success = map[string]*huma.MediaType{r.media: {Schema: schemaOfMedia(r.media)}}
	}
	if r.upload {
		success[mediaEvents] = &huma.MediaType{Schema: schemaOfMedia(mediaEvents)}
	}
	failure := map[string]*huma.MediaType{problemType[0]: {Schema: schemas.Schema(reflect.TypeFor[problem](), true, "")}}

	responses := map[string]*huma.Response{"default": {Description: "Any other failure, such as `internal`.", Content: failure}}
	for status, about := range r.allStatuses() {
		response := &huma.Response{Description: about, Headers: r.replyHeaders(status)}
		switch {
		case status < http.StatusMultipleChoices:
			response.Content = success
		case status >= http.StatusBadRequest:
			response.Content = failure
		}
		responses[strconv.Itoa(status)] = response
	}
	return responses
}

func schemaOfMedia(media string) *huma.Schema {
	switch media {
	case mediaBackup:
		return &huma.Schema{Type: huma.TypeString, Format: "binary"}
	case "application/json":
		return &huma.Schema{Type: huma.TypeObject, AdditionalProperties: true}
	}
	return &huma.Schema{Type: huma.TypeString}
}

func (r *route) replyHeaders(status int) map[string]*huma.Param {
	switch {
	case status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable:
		return map[string]*huma.Param{"Retry-After": {Description: "Seconds to wait.", Schema: &huma.Schema{Type: huma.TypeInteger}}}
	case r.tagged && status < http.StatusBadRequest:
		return map[string]*huma.Param{"ETag": {Description: "For `If-Match` and `If-None-Match`.", Schema: &huma.Schema{Type: huma.TypeString}}}
	}
	return nil
}

// allStatuses adds, to the answers that a route declares, those that follow from its shape.
func (r *route) allStatuses() map[int]string {
	all := map[int]string{}
	maps.Copy(all, r.statuses)
	add := func(applies bool, status int, about string) {
		if applies {
			all[status] = strings.TrimSpace(all[status] + " " + about)
		}
	}
	takesPeriod := slices.ContainsFunc(r.query, func(p *param) bool { return p.name == "period" })
	usesStore := strings.HasPrefix(r.path, "/v1/") || r.path == "/readyz"

	add(true, r.successStatus(), http.StatusText(r.successStatus())+".")
	add(r.body != nil, 400, "`invalid`: the body is not JSON.")
	add(r.who != anyone, 401, "`unauthorized`: the credential is missing or bad.")
	add(r.who != anyone, 403, "`forbidden`: the credential does not allow this.")
	add(strings.HasPrefix(r.path, boardPath) && r.id != "putBoard" && !r.upload, 404, "`board_not_found`: there is no such board.")
	add(takesPeriod && usesStore, 404, "`period_not_found`: the season is unknown, or the period is no longer kept.")
	add(r.body != nil, 413, "`too_large`: the body is over 4 MiB.")
	add(true, 422, "`invalid`: `detail` names the field or parameter, and the mend.")
	add(r.id == "submitScore", 422, "`out_of_range`: the score is beyond the board's bounds or its type's range.")
	add(r.isAPI() && r.who.player != nil && r.media != mediaEvents, 429,
		"`rate_limited`: the player or address holds its share of the server. Wait for `Retry-After` seconds.")
	add(usesStore || r.who != anyone, 503, "`unavailable`: the store is away or the server is overloaded. Try again after `Retry-After` seconds.")
	return all
}

// describe gives a fallback as the default. Generated clients send defaults, so a parameter that is refused beside
// some other one must have no fallback.
func (p *param) describe() *huma.Param {
	schema := &huma.Schema{Type: huma.TypeString, Enum: anyOf(p.choices)}
	if p.fallback != "" {
		schema.Default = p.fallback
	}
	described := &huma.Param{Name: p.name, In: "query", Description: p.about, Required: p.required, Schema: schema}
	if p.example != "" {
		described.Example = p.example
	}
	switch p.kind {
	case wholeNumber:
		schema.Type, schema.Minimum = huma.TypeInteger, new(float64(p.least))
		if p.fallback != "" {
			schema.Default = json.Number(p.fallback)
		}
		if p.most != unbounded {
			schema.Maximum = new(float64(p.most))
		}
	case trueOrFalse:
		schema.Type = huma.TypeBoolean
		if p.fallback != "" {
			schema.Default = json.RawMessage(p.fallback)
		}
	case repeatable:
		described.Schema = &huma.Schema{Type: huma.TypeArray, Items: schema}
	case someOf:
		described.Schema, described.Explode = &huma.Schema{Type: huma.TypeArray, Items: schema}, new(false)
	}
	return described
}
