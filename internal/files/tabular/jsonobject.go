package tabular

import (
	"fmt"
	"strings"
)

// objectTable reads a file that begins with a JSON object. That object is the first of the file's lines, unless it is
// all of the file, is no row itself, and holds an array of objects.
func (f *File) objectTable(columns []Column) (*Table, error) {
	keys, arrays, alone := f.surveyObject()
	switch {
	case !alone, len(arrays) == 0, newHeader(1, keys, columns).complete():
		return f.jsonTable(columns, f.objectLines())
	case len(arrays) > 1:
		var paths []string
		for _, array := range arrays {
			paths = append(paths, array.path)
		}
		return nil, fmt.Errorf("the JSON object holds several arrays of objects, at %s; keep only the one to import", quoteAll(paths, ", "))
	}
	return f.jsonTable(columns, f.arrayItems(arrays[0].after))
}

// innerArray is an array of objects that is not within another array.
type innerArray struct {
	path  string
	after int // the tokens before it
}

// surveyObject returns the keys and the arrays of the file's first object, and whether nothing follows it. It ends at
// any damage, which the reading of the rows reports.
func (f *File) surveyObject() (keys []string, arrays []innerArray, alone bool) {
	decoder, in := f.jsonDecoder()
	open := 0 // arrays
	for read := 0; read == 0 || decoder.StackDepth() > 0; read++ {
		in.N = maxLineBytes
		token, err := decoder.ReadToken()
		if err != nil {
			return keys, arrays, true
		}
		_, position := decoder.StackIndex(decoder.StackDepth())
		switch kind := token.Kind(); {
		case kind == '[':
			if open++; open == 1 && decoder.PeekKind() == '{' && len(arrays) < maxKeysSearched {
				path, _ := shorten(string(decoder.StackPointer()))
				arrays = append(arrays, innerArray{strings.Clone(path), read})
			}
		case kind == ']':
			open--
		case kind == '"' && decoder.StackDepth() == 1 && position%2 == 1 && len(keys) < maxKeysSearched:
			key, _ := shorten(token.String())
			keys = append(keys, strings.Clone(key))
		}
	}
	return keys, arrays, atEnd(decoder)
}
