package httpapi

import (
	stdjson "encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/laurelrank/laurel"
)

// The library's types know nothing of OpenAPI. These stand in for the ones whose JSON is not plain from their shape.
type (
	numberSchema   struct{}
	durationSchema struct{}
	dataSchema     struct{}
	segmentsSchema struct{}
)

const schemaPrefix = "#/components/schemas/"

// scoreSchema is worded for generators. Given a bare "number" they choose a float, some of them of 32 bits, and round.
func scoreSchema() *huma.Schema {
	return &huma.Schema{
		Description: "A score or a tiebreak, digit for digit. Where numbers become doubles, send a string, and ask for " +
			"strings with `Prefer: scores=strings`.",
		AnyOf:      []*huma.Schema{{Type: huma.TypeInteger, Format: "int64"}, {Type: huma.TypeNumber, Format: "double"}, {Type: huma.TypeString}},
		Extensions: map[string]any{"x-go-type": "json.Number"},
	}
}

func (numberSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Ref: schemaPrefix + "Score"}
}

func (durationSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Examples: []any{"90s", "6h"}}
}

func (dataSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeObject, AdditionalProperties: true}
}

func (segmentsSchema) Schema(huma.Registry) *huma.Schema {
	value := &huma.Schema{Type: huma.TypeString}
	return &huma.Schema{Type: huma.TypeObject,
		AdditionalProperties: &huma.Schema{OneOf: []*huma.Schema{value, {Type: huma.TypeArray, Items: value}}}}
}

func newSchemas() huma.Registry {
	schemas := huma.NewMapRegistry(schemaPrefix, huma.DefaultSchemaNamer)
	schemas.Map()["Score"] = scoreSchema()
	schemas.RegisterTypeAlias(reflect.TypeFor[laurel.Number](), reflect.TypeFor[numberSchema]())
	schemas.RegisterTypeAlias(reflect.TypeFor[laurel.Duration](), reflect.TypeFor[durationSchema]())
	schemas.RegisterTypeAlias(reflect.TypeFor[stdjson.RawMessage](), reflect.TypeFor[dataSchema]())
	schemas.RegisterTypeAlias(reflect.TypeFor[laurel.Segments](), reflect.TypeFor[segmentsSchema]())
	return schemas
}

func jsonMedia(schemas huma.Registry, value any) *huma.MediaType {
	t := reflect.TypeOf(value)
	media := &huma.MediaType{Schema: schemas.Schema(t, true, "")}
	if example, ok := examples[huma.DefaultSchemaNamer(t, "")]; ok {
		media.Example = stdjson.RawMessage(example)
	}
	return media
}

// annotate adds the words and choices of glossary.go to the schemas that reflection made.
func annotate(schemas huma.Registry) {
	all := schemas.Map()
	all["Rules"].Properties["id"] = &huma.Schema{Type: huma.TypeString}
	all["Rules"].Required = nil                                      // a reply always has rollup, but a request need not
	for _, name := range []string{"Submission", "BoardSubmission"} { // a player's token names the member
		all[name].Required = slices.DeleteFunc(all[name].Required, func(field string) bool { return field == "member" })
	}
	all["Standing"].Required = slices.DeleteFunc(all["Standing"].Required, func(field string) bool { return field == "rank" }) // see provisional
	for name, schema := range all {
		for field, property := range schema.Properties {
			note := noteOn(name, field)
			property.Description, property.Nullable = note.about, false
			if property.Type == huma.TypeArray {
				property = property.Items
			}
			property.Enum, property.Pattern = anyOf(note.choices), note.pattern
		}
	}
	all["Problem"].Properties["code"].Enum = anyOf(slices.Sorted(maps.Keys(statusOfCode)))
}

// leaveOpen lets the objects of a reply have more fields than are described. Generated clients would otherwise refuse
// the replies of a later server.
func leaveOpen(schemas huma.Registry, schema *huma.Schema) {
	if schema == nil {
		return
	}
	if schema.Ref != "" {
		schema = schemas.SchemaFromRef(schema.Ref)
	}
	if schema.AdditionalProperties == false {
		schema.AdditionalProperties = nil
	}
	values, _ := schema.AdditionalProperties.(*huma.Schema)
	for _, part := range append(slices.Collect(maps.Values(schema.Properties)), schema.Items, values) {
		leaveOpen(schemas, part)
	}
}

func anyOf(choices []string) (values []any) {
	for _, choice := range choices {
		values = append(values, choice)
	}
	return values
}
