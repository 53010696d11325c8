package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

// rulesETag is the same whichever format the caller prefers, so that a tag from any reply is good in If-Match.
func rulesETag(info *laurel.BoardInfo) string {
	body, _ := wire.Marshal(info) // stored rules always encode
	return etagOf(body)
}

// meetsPreconditions judges If-Match and If-None-Match against a board as it stands, which is nil if there is none.
func (c *call) meetsPreconditions(current *laurel.BoardInfo) bool {
	ifMatch, ifNoneMatch := c.r.Header["If-Match"], c.r.Header["If-None-Match"]
	if current == nil {
		return ifMatch == nil
	}
	etag := rulesETag(current)
	return (ifMatch == nil || namesETag(ifMatch, etag)) && !namesETag(ifNoneMatch, etag)
}

// replyRules answers with a board's rules and their tag.
func (c *call) replyRules(status int, info laurel.BoardInfo, err error) error {
	if err != nil {
		return err
	}
	etag := rulesETag(&info)
	c.w.Header()["Etag"] = []string{etag}
	isRead := c.endpoint.method == http.MethodGet
	if isRead && namesETag(c.r.Header["If-None-Match"], etag) {
		c.sendStatus(http.StatusNotModified)
		return nil
	}
	return c.replyWith(status, info)
}
