package httpapi

import (
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// patchOf returns the schema of a JSON merge patch to a value. Nothing in it is required, and null removes a field.
// A list is replaced whole, so its items stay as they are. The patch to a named schema is named after it.
func patchOf(schemas huma.Registry, value *huma.Schema) *huma.Schema {
	patch := *value
	if value.Ref != "" {
		target := schemas.SchemaFromRef(value.Ref)
		if target.Type == huma.TypeObject {
			patch.Ref += "Patch"
			schemas.Map()[strings.TrimPrefix(patch.Ref, schemaPrefix)] = patchOf(schemas, target)
		}
		return &patch
	}

	patch.Required = nil
	patch.Properties = map[string]*huma.Schema{}
	for name, property := range value.Properties {
		field := orNull(patchOf(schemas, property))
		// Without this, oapi-codegen sends null for each field that is not set, and so removes them all.
		field.Extensions = map[string]any{"x-omitempty": true}
		patch.Properties[name] = field
	}
	if values, isMap := value.AdditionalProperties.(*huma.Schema); isMap {
		patch.AdditionalProperties = orNull(patchOf(schemas, values))
	}
	return &patch
}

func orNull(schema *huma.Schema) *huma.Schema {
	if schema.Ref != "" {
		return &huma.Schema{Description: schema.Description, AnyOf: []*huma.Schema{{Ref: schema.Ref}, {Type: "null"}}}
	}
	nullable := *schema
	nullable.Nullable = true
	if schema.Enum != nil {
		nullable.Enum = append(slices.Clip(schema.Enum), nil)
	}
	return &nullable
}
