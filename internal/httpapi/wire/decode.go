// Package wire reads the JSON bodies of requests and writes those of replies.
//
// A body that is JSON but not what the route takes is refused with a [laurel.ErrInvalid] in the caller's terms.
package wire

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel"
)

// ErrNotJSON is wrapped by the error for a body that breaks JSON's grammar.
var ErrNotJSON = errors.New("the body is not JSON")

var (
	strict = json.RejectUnknownMembers(true)

	// grammarOnly lets through what is well formed but ambiguous: a repeated name, or half of a surrogate pair.
	grammarOnly = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
)

// Decode reads a JSON object into the struct that into points to.
func Decode(body []byte, into any) error { return decode(body, into, strict) }

func decode(body []byte, into any, options json.Options) error {
	isObject := jsontext.Value(body).Kind() == '{'
	err := json.Unmarshal(body, into, options)
	if err == nil && isObject {
		return nil
	}
	// Decoding stops at the first fault, and bad grammar further on outranks it.
	if err := checkGrammar(body); err != nil {
		return err
	}
	if !isObject {
		return Invalid("%s is not a JSON object; send fields between { and }", excerpt(body))
	}
	return explain(body, err)
}

func checkGrammar(body []byte) error {
	if len(body) == 0 {
		return fmt.Errorf("%w: it is empty; send an object, if only {}", ErrNotJSON)
	}
	if !utf8.Valid(body) {
		return fmt.Errorf("%w: it is not UTF-8 text; send it in UTF-8, uncompressed", ErrNotJSON)
	}
	fault, ok := errors.AsType[*jsontext.SyntacticError](json.Unmarshal(body, new(jsontext.Value), grammarOnly))
	switch {
	case !ok:
		return nil
	case errors.Is(fault, io.ErrUnexpectedEOF):
		return fmt.Errorf("%w: it stops short, after %d bytes; send the whole of it", ErrNotJSON, len(body))
	}
	return fmt.Errorf("%w: %w, at byte %d", ErrNotJSON, fault.Err, fault.ByteOffset+1)
}

// explain restates the decoder's complaint about a well-formed body: the field, the value and the mend.
func explain(body []byte, err error) error {
	if fault, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if errors.Is(fault, jsontext.ErrDuplicateName) {
			return repeated(fieldName(fault.JSONPointer))
		}
		return Invalid("%s has an escape that is half of a character; send the whole pair", fieldName(fault.JSONPointer))
	}
	fault, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	field := fieldName(fault.JSONPointer)
	if errors.Is(fault, json.ErrUnknownName) {
		return Invalid("unknown field %q; %s", field, knownFields(fault.GoType))
	}
	if refusal, ok := errors.AsType[*laurel.Error](fault); ok {
		if field == "segments" { // its refusals name their own field
			return refusal
		}
		return &laurel.Error{Code: refusal.Code, Detail: field + ": " + refusal.Detail}
	}
	return Invalid("%s is %s; send %s", field, excerpt(valueAt(body, fault.JSONPointer)), expected(fault.GoType))
}

// Invalid returns a [laurel.ErrInvalid] with its own detail.
func Invalid(format string, args ...any) error {
	return &laurel.Error{Code: "invalid", Detail: fmt.Sprintf(format, args...)}
}

func repeated(field string) error { return Invalid("%s is given twice; send it once", field) }

// fieldName writes /tiebreaks/0/order as tiebreaks[0].order.
func fieldName(pointer jsontext.Pointer) string {
	var name strings.Builder
	for step := range pointer.Tokens() {
		if _, err := strconv.Atoi(step); err == nil && name.Len() > 0 {
			name.WriteString("[" + step + "]")
		} else {
			name.WriteString("." + step)
		}
	}
	if name.Len() == 0 {
		return "a field's name"
	}
	return excerpt([]byte(name.String()[1:]))
}

// excerpt keeps a huge value from being sent back whole.
func excerpt(text []byte) string {
	const most = 80
	if len(text) <= most {
		return string(text)
	}
	return strings.ToValidUTF8(string(text[:most]), "") + "…"
}

func valueAt(value jsontext.Value, pointer jsontext.Pointer) jsontext.Value {
	for step := range pointer.Tokens() {
		var fields map[string]jsontext.Value
		if json.Unmarshal(value, &fields, grammarOnly) == nil {
			value = fields[step]
			continue
		}
		var items []jsontext.Value
		if i, err := strconv.Atoi(step); err == nil && json.Unmarshal(value, &items, grammarOnly) == nil && i < len(items) {
			value = items[i]
		}
	}
	return value
}

func knownFields(object reflect.Type) string {
	var names []string
	for _, field := range reflect.VisibleFields(object) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return "this route takes no body"
	}
	return "the fields are " + strings.Join(names, ", ")
}

func expected(t reflect.Type) string {
	switch t {
	case reflect.TypeFor[time.Time]():
		return `an RFC 3339 instant, such as "2026-03-27T10:00:00Z"`
	case reflect.TypeFor[laurel.Duration]():
		return `a duration, such as "90s" or "6h"`
	}
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Int:
		return "a whole number within the field's range, in plain digits"
	case reflect.Slice:
		return "a list"
	}
	return "an object"
}
