package fault

import (
	"errors"

	"github.com/laurelrank/laurel/laureltype"
)

// Within restates the refusal of one item of a request as that of the whole, with the item's path in front. A failure
// of the store is no item's fault, and is returned as it is.
func Within(path string, err error) error {
	refusal := *Of(err)
	if errors.Is(&refusal, laureltype.ErrUnavailable) {
		return err
	}
	refusal.Detail = path + ": " + refusal.Detail
	if refusal.Field != "" {
		path += "." + refusal.Field
	}
	refusal.Field = path
	return &refusal
}
