package httpapi

import (
	"net/http"
	"strings"

	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

// Header values shared by all replies. Nothing may write to them.
var (
	stringsApplied = []string{"scores=strings"}
	varyByPrefer   = []string{"Prefer"}
)

// preferredFormat reads the Prefer header of RFC 7240, by which the first of a name counts and unknown ones are ignored.
func preferredFormat(header http.Header) wire.Format {
	for _, line := range header["Prefer"] {
		for preference := range strings.SplitSeq(line, ",") {
			preference, _, _ = strings.Cut(preference, ";")
			name, value, _ := strings.Cut(preference, "=")
			if strings.EqualFold(strings.TrimSpace(name), "scores") {
				return wire.Format{ScoresAsStrings: strings.EqualFold(strings.Trim(value, " \t\""), "strings")}
			}
		}
	}
	return wire.Format{}
}

// announceFormat tells the caller that its preference is honoured, and caches that the reply depends on it. A reply
// that no cache may store needs no Vary.
func (c *call) announceFormat() {
	header := c.w.Header()
	if c.format.ScoresAsStrings && c.endpoint.isAPI() {
		header["Preference-Applied"] = stringsApplied
	} else if !c.endpoint.tagged {
		return
	}
	if header["Vary"] == nil {
		header["Vary"] = varyByPrefer
	} else {
		header.Add("Vary", "Prefer")
	}
}
