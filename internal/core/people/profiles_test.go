package people

import (
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// A profile's data is checked with the standard library and compacted with jsontext, so the two must agree.
func TestProfileDataIsValidIfItCanBeStored(t *testing.T) {
	all := []string{
		``, `null`, ` null`, ` `, `{}`, ` { "a" : [1e999, {"a": {}}] } `, `[]`, `1`, `{`, `{}{}`, "{\"a\":\"\xff\"}",
		`{"a":1,"\u0061":2}`, `{"a":[{"b":1,"b":2}]}`, `{"a":"a","b":["a","a"]}`, `{"a":{},"a":1}`,
		`{"a":"\ud800"}`, `{"a":"\udc00\ud800"}`, `{"a":"\\ud800"}`,
	}
	for _, char := range []string{`é`, `\u00e9`, `\/`, `\"`, `\\`, `\n`, `\u000a`, `\u0001`, `\u007f`, `<`, `\u2028`, `\uFFFD`, `\ud83d\ude00`} {
		for padding := input.MaxDataBytes - 16; padding < input.MaxDataBytes-6; padding++ {
			all = append(all, `{"a": "`+char+strings.Repeat("x", padding)+`"}`)
		}
	}
	for _, data := range all {
		_, want := input.Data([]byte(data))
		if got := (laureltype.Profile{Data: []byte(data)}).Validate(); (got == nil) != (want == nil) {
			t.Errorf("%.40q, %d bytes: got %v, want %v", data, len(data), got, want)
		}
	}
}
