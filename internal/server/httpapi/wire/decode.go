// Package wire reads the JSON bodies of requests and writes those of replies.
//
// A body that is JSON but not what the route takes is refused with a [laurel.ErrInvalid] in the caller's terms.
package wire

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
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

	anyInstant = json.UnmarshalFromFunc(readInstant)
	usual      = json.JoinOptions(strict, json.WithUnmarshalers(anyInstant))
	ofIDs      = json.JoinOptions(strict, json.WithUnmarshalers(json.JoinUnmarshalers(anyInstant, json.UnmarshalFromFunc(readID))))

	// grammarOnly lets through what is well formed but ambiguous: a repeated name, or half of a surrogate pair.
	grammarOnly = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
)

// Decode reads a JSON object into the struct that into points to.
func Decode(body []byte, into any) error { return decodeMeasured(body, into, usual) }

// DecodeIDs is Decode for a body whose strings are all ids, such as members. An integer stands for its digits.
func DecodeIDs(body []byte, into any) error { return decodeMeasured(body, into, ofIDs) }

func decodeMeasured(body []byte, into any, options json.Options) error {
	if err := measure(body); err != nil {
		return err
	}
	return decode(body, into, options)
}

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
			return repeated(fieldName(body, fault.JSONPointer))
		}
		field := fieldName(body, fault.JSONPointer)
		return InvalidField(field, "%s has an escape that is half of a character; send the whole pair", cmp.Or(field, "a field's name"))
	}
	fault, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	field := fieldName(body, fault.JSONPointer)
	if errors.Is(fault, json.ErrUnknownName) {
		return InvalidField(field, "unknown field %q; %s", field, knownFields(fault.GoType))
	}
	if refusal, ok := errors.AsType[*laurel.Error](fault); ok {
		if refusal.Field != "" { // its detail names the field already
			return refusal
		}
		return &laurel.Error{Code: refusal.Code, Detail: field + ": " + refusal.Detail, Field: field}
	}
	wrong, ok := errors.AsType[*mismatch](fault)
	if !ok {
		wrong = &mismatch{excerpt(valueAt(body, fault.JSONPointer)), expected(fault.GoType)}
	}
	return InvalidField(field, "%s is %s; send %s", field, wrong.sent, wrong.wanted)
}

// Invalid returns a [laurel.ErrInvalid] with its own detail.
func Invalid(format string, args ...any) error { return InvalidField("", format, args...) }

// InvalidField is Invalid for a fault in one field or parameter, whose path in the request is given.
func InvalidField(field, format string, args ...any) error {
	return &laurel.Error{Code: "invalid", Detail: fmt.Sprintf(format, args...), Field: field}
}

func repeated(field string) error {
	return InvalidField(field, "%s is given twice; send it once", field)
}

func knownFields(object reflect.Type) string {
	names := appendFieldNames(nil, object)
	if len(names) == 0 {
		return "this route takes no body"
	}
	return "the fields are " + strings.Join(names, ", ")
}

// appendFieldNames keeps a field that is shadowed in its first place.
func appendFieldNames(names []string, object reflect.Type) []string {
	for field := range object.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous && field.Type.Kind() == reflect.Struct:
			names = appendFieldNames(names, field.Type)
		case name != "" && name != "-" && !slices.Contains(names, name):
			names = append(names, name)
		}
	}
	return names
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
	case reflect.Float64:
		return "a number"
	case reflect.Slice:
		return "a list"
	}
	return "an object"
}
