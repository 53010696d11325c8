package wire

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// RefuseNulls is for an object in which a field that is left out destroys more. A null there is more likely an unset
// variable than that wish.
func RefuseNulls(body []byte, mend string) error {
	var fields map[string]jsontext.Value
	if err := Decode(body, &fields); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if fields[name].Kind() == 'n' {
			return InvalidField(name, "%s is null; %s", name, mend)
		}
	}
	return nil
}
