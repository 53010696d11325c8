package released_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// object is a JSON object in an OpenAPI description. A missing one is nil.
type object map[string]any

func asObject(value any) object {
	fields, _ := value.(map[string]any)
	return fields
}

func (o object) at(key string) object { return asObject(o[key]) }
func (o object) keys() []string       { return slices.Sorted(maps.Keys(o)) }

func (o object) list(key string) []any {
	items, _ := o[key].([]any)
	return items
}

func holds(items []any, wanted any) bool {
	return slices.ContainsFunc(items, func(item any) bool { return reflect.DeepEqual(item, wanted) })
}

type direction int

const (
	request direction = iota
	reply
)

// comparison collects the ways in which a description breaks a client of the released one.
type comparison struct {
	released, today object
	broken          []string
	entered         map[string]bool // the schemas being compared, since one may contain itself
}

func openAPIBreaks(released, today object) []string {
	c := comparison{released: released, today: today, entered: map[string]bool{}}
	c.kept("route", released.at("paths"), today.at("paths"), func(where string, old, now object) {
		c.kept(where, old, now, c.operation)
	})
	return c.broken
}

func (c *comparison) report(where, format string, args ...any) {
	c.broken = append(c.broken, where+": "+fmt.Sprintf(format, args...))
}

// kept reports the members of old that are gone, and compares the others.
func (c *comparison) kept(where string, old, now object, compare func(where string, old, now object)) {
	for _, key := range old.keys() {
		if now[key] == nil {
			c.report(where, "%s is gone", key)
			continue
		}
		compare(where+" "+key, old.at(key), now.at(key))
	}
}

func (c *comparison) unchanged(where, key string, old, now object) {
	if old[key] != nil && !reflect.DeepEqual(old[key], now[key]) {
		c.report(where, "%s was %v and is %v", key, old[key], now[key])
	}
}

func (c *comparison) operation(where string, old, now object) {
	c.unchanged(where, "operationId", old, now)
	for _, credential := range credentials(old) {
		if !holds(credentials(now), credential) {
			c.report(where, "the credential %v is no longer enough", credential)
		}
	}

	oldInputs, inputs := inputsOf(old), inputsOf(now)
	for _, name := range inputs.keys() {
		if inputs.at(name)["required"] == true && oldInputs.at(name)["required"] != true {
			c.report(where, "%s is now required", name)
		}
	}
	c.kept(where, oldInputs, inputs, func(where string, old, now object) {
		c.schema(where, request, old.at("schema"), now.at("schema"))
		c.content(where, request, old, now)
	})

	c.kept(where+" status", old.at("responses"), now.at("responses"), func(where string, old, now object) {
		c.content(where, reply, old, now)
		c.kept(where+" header", old.at("headers"), now.at("headers"), func(string, object, object) {})
	})
}

// credentials lists the ways into an operation. The empty one stands for no credential.
func credentials(operation object) []any {
	if ways := operation.list("security"); len(ways) > 0 {
		return ways
	}
	return []any{map[string]any{}}
}

// inputsOf names an operation's parameters and its body.
func inputsOf(operation object) object {
	inputs := object{}
	for _, parameter := range operation.list("parameters") {
		inputs[fmt.Sprint(asObject(parameter)["in"], " parameter ", asObject(parameter)["name"])] = parameter
	}
	if body := operation["requestBody"]; body != nil {
		inputs["body"] = body
	}
	return inputs
}

func (c *comparison) content(where string, way direction, old, now object) {
	c.kept(where, old.at("content"), now.at("content"), func(where string, old, now object) {
		c.schema(where, way, old.at("schema"), now.at("schema"))
	})
}

func (c *comparison) schema(where string, way direction, old, now object) {
	if old == nil {
		return
	}
	if name, ok := old["$ref"].(string); ok {
		if c.entered[name] {
			return
		}
		c.entered[name] = true
		defer delete(c.entered, name)
	}

	oldShapes, shapes := shapesOf(c.released, old), shapesOf(c.today, now)
	// A request may take more types than before, and a reply may give fewer.
	given, taken := oldShapes, shapes
	if way == reply {
		given, taken = shapes, oldShapes
	}
	for _, kind := range given.keys() {
		fitsNumber := kind == "integer" && taken["number"] != nil
		if taken[kind] == nil && taken[anyType] == nil && !fitsNumber {
			c.report(where, "the type was %v and is %v", oldShapes.keys(), shapes.keys())
		}
	}
	for _, kind := range oldShapes.keys() {
		if shapes[kind] != nil {
			c.shape(where, way, oldShapes.at(kind), shapes.at(kind))
		}
	}
}

const anyType = "anything"

// shapesOf follows a schema's references and alternatives, and returns what it allows for each JSON type.
func shapesOf(description, schema object) object {
	if reference, ok := schema["$ref"].(string); ok {
		name := strings.TrimPrefix(reference, "#/components/schemas/")
		return shapesOf(description, description.at("components").at("schemas").at(name))
	}
	shapes := object{}
	for _, alternative := range slices.Concat(schema.list("oneOf"), schema.list("anyOf")) {
		maps.Copy(shapes, shapesOf(description, asObject(alternative)))
	}
	for _, kind := range append(slices.Clone(schema.list("type")), schema["type"]) {
		if name, ok := kind.(string); ok {
			shapes[name] = map[string]any(schema)
		}
	}
	if len(shapes) == 0 {
		shapes[anyType] = map[string]any(schema)
	}
	return shapes
}

func (c *comparison) shape(where string, way direction, old, now object) {
	for _, value := range old.list("enum") {
		if now["enum"] != nil && !holds(now.list("enum"), value) {
			c.report(where, "the value %v is gone", value)
		}
	}
	c.kept(where, old.at("properties"), now.at("properties"), func(where string, old, now object) {
		c.schema(where, way, old, now)
	})
	c.schema(where+" items", way, old.at("items"), now.at("items"))
	c.schema(where+" values", way, old.at("additionalProperties"), now.at("additionalProperties"))
	if way == request {
		c.demands(where, old, now)
		return
	}
	for _, field := range old.list("required") {
		if !holds(now.list("required"), field) {
			c.report(where, "%v may now be missing", field)
		}
	}
}

// demands reports what a request must do that it need not have done before. A limit that is stated for the first time
// passes, since the released description leaves out most of those that its server applies.
func (c *comparison) demands(where string, old, now object) {
	// A default of 0 may go unsaid, so that generated clients stop sending an offset beside a cursor.
	if old["default"] != 0.0 || now["default"] != nil {
		c.unchanged(where, "default", old, now)
	}
	for _, field := range now.list("required") {
		if !holds(old.list("required"), field) {
			c.report(where, "%v is now required", field)
		}
	}
	if old["additionalProperties"] != false && now["additionalProperties"] == false {
		c.report(where, "other fields are now refused")
	}
	for _, limit := range []string{"minimum", "minLength", "minItems", "maximum", "maxLength", "maxItems"} {
		was, wasStated := old[limit].(float64)
		is, isStated := now[limit].(float64)
		tighter := is < was
		if strings.HasPrefix(limit, "min") {
			tighter = is > was
		}
		if wasStated && isStated && tighter {
			c.report(where, "%s was %v and is %v", limit, was, is)
		}
	}
}
