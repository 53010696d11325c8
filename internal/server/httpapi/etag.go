package httpapi

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// etagOf depends on the bytes alone, so that every server gives a reply the same tag.
func etagOf(body []byte) string {
	var room [18]byte
	return string(append(strconv.AppendUint(append(room[:0], '"'), xxhash.Sum64(body), 16), '"'))
}

// namesETag reports whether the lines of If-Match or If-None-Match cover a tag. It may stand in a list, or have been
// made weak by a proxy that compresses.
func namesETag(lines []string, etag string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return line == "*" || strings.Contains(line, etag) })
}

// sendUnlessKnown answers 304 if the caller already has the body.
func (c *call) sendUnlessKnown(body []byte, etag string) {
	c.w.Header()["Etag"] = []string{etag}
	if namesETag(c.r.Header["If-None-Match"], etag) {
		c.sendStatus(http.StatusNotModified)
		return
	}
	c.send(http.StatusOK, jsonType, body)
}
