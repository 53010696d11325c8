package wire

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel"
)

// DecodeProfilePatch reads a JSON merge patch, and returns the change that it makes to a profile.
func DecodeProfilePatch(patch []byte) (func(*laurel.Profile) error, error) {
	// A patch has the shape of a profile. Read alone, it also shows an unknown field set to null, which merging would drop.
	if err := Decode(patch, new(laurel.Profile)); err != nil {
		return nil, err
	}
	return func(profile *laurel.Profile) error {
		current, err := json.Marshal(profile)
		if err != nil {
			return err
		}
		*profile = laurel.Profile{}
		return Decode(mergePatch(current, patch), profile)
	}, nil
}

type jsonField struct {
	name  string
	value jsontext.Value
}

// mergePatch is RFC 7396 for valid JSON. Unlike package jsonpatch it leaves users' data as they wrote it: in its
// order, and with the nulls inside its lists.
func mergePatch(target, patch jsontext.Value) jsontext.Value {
	if patch.Kind() != '{' {
		return patch
	}
	fields := fieldsOf(target)
	for _, change := range fieldsOf(patch) {
		i := slices.IndexFunc(fields, func(f jsonField) bool { return f.name == change.name })
		if i < 0 {
			i, fields = len(fields), append(fields, jsonField{name: change.name})
		}
		if change.value.Kind() == 'n' {
			fields = slices.Delete(fields, i, i+1)
		} else {
			fields[i].value = mergePatch(fields[i].value, change.value)
		}
	}
	merged := []byte{'{'}
	for i, field := range fields {
		merged = append(appendString(appendComma(merged, i), "", field.name), ':')
		merged = append(merged, field.value...)
	}
	return append(merged, '}')
}

// fieldsOf returns none for anything but an object.
func fieldsOf(valid jsontext.Value) (fields []jsonField) {
	if valid.Kind() != '{' {
		return nil
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(valid))
	_, _ = dec.ReadToken() // valid JSON causes no error
	for dec.PeekKind() == '"' {
		token, _ := dec.ReadToken()
		name := token.String()
		value, _ := dec.ReadValue()
		fields = append(fields, jsonField{name, value.Clone()})
	}
	return fields
}
