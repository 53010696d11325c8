package input

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// checkID is the rule for the ids that users choose: members, actors and the values of segments. Its error is worded
// to follow the quoted id.
func checkID(id string, limit int) error {
	switch {
	case id == "":
		return fmt.Errorf("is missing or empty; give 1 to %d bytes of text", limit)
	case len(id) > limit:
		return fmt.Errorf("is %d bytes long; the limit is %d", len(id), limit)
	case !utf8.ValidString(id):
		return errors.New("is not UTF-8; convert it")
	case strings.ContainsFunc(id, unicode.IsControl):
		return errors.New("has a control character; remove it")
	case id != strings.TrimSpace(id):
		return errors.New("has a space at one end; trim it")
	case id == "." || id == "..":
		return errors.New("cannot be carried by a URL path; choose another")
	}
	return nil
}
