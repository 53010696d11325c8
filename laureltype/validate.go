package laureltype

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Limits on a profile.
const (
	maxNameBytes = 256
	maxURLBytes  = 2 << 10
	maxDataBytes = 2 << 10
)

// Validate returns the [ErrInvalid] that storing the profile would, if any.
func (p Profile) Validate() error {
	return cmp.Or(
		checkText("name", p.Name, maxNameBytes),
		checkURL("avatar_url", p.AvatarURL),
		checkURL("url", p.URL),
		checkData(p.Data),
	)
}

func invalidField(field, format string, args ...any) error {
	return &Error{Code: "invalid", Field: field, Detail: field + " " + fmt.Sprintf(format, args...)}
}

func checkText(field, text string, limit int) error {
	if len(text) > limit {
		return invalidField(field, "%.80q… is %d bytes long; the limit is %d", text, len(text), limit)
	}
	if !utf8.ValidString(text) {
		return invalidField(field, "%.80q is not UTF-8; convert it", text)
	}
	return nil
}

func checkURL(field, text string) error {
	if text == "" {
		return nil
	}
	if err := checkText(field, text, maxURLBytes); err != nil {
		return err
	}
	parsed, err := url.Parse(text)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return invalidField(field, "is %.80q; give a whole http or https address", text)
	}
	return nil
}

// checkData is stricter than encoding/json, which accepts a repeated name and text that is not Unicode.
func checkData(data []byte) error {
	if len(data) == 0 || string(data) == "null" {
		return nil
	}
	notAnObject := invalidField("data", `%.80q is not a JSON object; send one such as {"replay": "r-17"}`, data)
	var object bytes.Buffer
	if !utf8.Valid(data) || json.Compact(&object, data) != nil || object.Bytes()[0] != '{' {
		return notAnObject
	}
	size, isUnicode := storedSize(object.String())
	tokens := json.NewDecoder(&object)
	tokens.UseNumber()
	if !isUnicode || repeatsAName(tokens) {
		return notAnObject
	}
	if size > maxDataBytes {
		return invalidField("data", "is %d bytes long; the limit is %d", size, maxDataBytes)
	}
	return nil
}

// jsonEscape matches the escape of one character, which may be a surrogate pair.
var jsonEscape = regexp.MustCompile(`\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.`)

// storedSize returns the length of valid, compact JSON once its needless escapes are gone.
func storedSize(compact string) (size int, isUnicode bool) {
	size = len(compact)
	for _, escape := range jsonEscape.FindAllString(compact, -1) {
		var char string
		_ = json.Unmarshal([]byte(`"`+escape+`"`), &char) // the JSON is valid
		switch {
		case char == "\ufffd" && !strings.EqualFold(escape, `\ufffd`): // half of a surrogate pair
			return 0, false
		case strings.ContainsAny(char, "\"\\\b\f\n\r\t"):
			size += len(`\n`) - len(escape)
		case char >= " ":
			size += len(char) - len(escape)
		}
	}
	return size, true
}

// repeatsAName reads the next value, which must be valid, and reports whether an object in it has a name twice.
func repeatsAName(tokens *json.Decoder) bool {
	first, _ := tokens.Token()
	if _, hasItems := first.(json.Delim); !hasItems {
		return false
	}
	seen := map[json.Token]bool{}
	for tokens.More() {
		if first == json.Delim('{') {
			name, _ := tokens.Token()
			if seen[name] {
				return true
			}
			seen[name] = true
		}
		if repeatsAName(tokens) {
			return true
		}
	}
	_, _ = tokens.Token() // the closing bracket
	return false
}
