package httpapi

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/httpapi/auth"
	"github.com/laurelrank/laurel/internal/httpapi/live"
	"github.com/laurelrank/laurel/internal/httpapi/wire"
)

// revalidate lets a browser keep a fresh page, so that it can ask for the next with If-None-Match.
var revalidate = []string{"private, no-cache"}

func listEntries(c *call) error {
	query, err := c.query.page()
	if err != nil {
		return err
	}
	if seconds := c.query.number("max_age"); seconds > 0 {
		return listCachedEntries(c, query, seconds)
	}
	page, err := c.board().Entries(c.ctx(), query)
	if err != nil {
		return err
	}
	c.out = wire.AppendPage(c.out, &page)
	c.w.Header()["Cache-Control"] = revalidate
	c.sendUnlessKnown(c.out, etagOf(c.out))
	return nil
}

func listCachedEntries(c *call, query laurel.PageQuery, seconds int) error {
	board := c.board()
	info, err := board.Info(c.ctx())
	if err != nil {
		return err
	}
	key := pageKey{board: c.path.board, readers: info.Access.Read, query: query}
	page, age, err := c.server.pages.get(c.ctx(), key, time.Duration(seconds)*time.Second, func(ctx context.Context) ([]byte, error) {
		page, err := board.Entries(ctx, query)
		return wire.AppendPage(nil, &page), err
	})
	if err != nil {
		return err
	}

	audience := "private"
	if info.Access.Read == laurel.AudiencePublic {
		audience = "public"
	}
	header := c.w.Header()
	header.Set("Cache-Control", audience+", max-age="+strconv.Itoa(seconds))
	header.Set("Age", strconv.Itoa(int(age/time.Second))) // so that a cache further on does not start the count again
	header.Add("Vary", "Authorization")
	c.sendUnlessKnown(page.body, page.etag)
	return nil
}

// etagOf depends on the bytes alone, so that every server gives a page the same tag.
func etagOf(body []byte) string {
	var room [18]byte
	return string(append(strconv.AppendUint(append(room[:0], '"'), xxhash.Sum64(body), 16), '"'))
}

// sendUnlessKnown answers 304 if the caller already has the body.
func (c *call) sendUnlessKnown(body []byte, etag string) {
	c.w.Header()["Etag"] = []string{etag}
	for _, known := range c.r.Header["If-None-Match"] {
		if known == "*" || strings.Contains(known, etag) { // in a list, or made weak by a proxy
			c.sendStatus(http.StatusNotModified)
			return
		}
	}
	c.send(http.StatusOK, jsonType, body)
}

func streamEntries(c *call) error {
	query, err := c.query.page()
	if err != nil {
		return err
	}
	permit := func(readers laurel.Audience) error {
		if c.caller.Role == auth.Player && !c.server.cfg.Now().Before(c.caller.Expires) {
			return unauthorized("the token has expired; get a new one")
		}
		return c.endpoint.who.judge(c, laurel.Access{Read: readers})
	}
	if err := c.server.hub.Stream(c.ctx(), c.w, live.View{Board: c.path.board, Query: query}, permit); err != nil {
		return err
	}
	c.status = http.StatusOK
	return nil
}

// readLive reads the access after the page, so that no page is sent on the strength of an older permission.
func (s *Server) readLive(ctx context.Context, view live.View) ([]byte, laurel.Audience, error) {
	board := s.db.Board(view.Board)
	page, err := board.Entries(ctx, view.Query)
	if err != nil {
		return nil, "", err
	}
	info, err := board.Info(ctx)
	return wire.AppendPage(nil, &page), info.Access.Read, err
}
