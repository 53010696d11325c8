package httpapi

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/server/httpapi/budget"
	"github.com/laurelrank/laurel/internal/server/httpapi/live"
)

var liveRoutes = feature{tag: "Rankings", routes: []route{
	{method: http.MethodGet, path: boardPath + "/live", who: readers, query: with(pageParams, accessTokenParam), media: mediaEvents, handle: streamEntries,
		id: "streamEntries", summary: "Watch a page",
		about: "Server-sent events named `page`: one at once, then one for each change, at most 4 a second. The stream follows " +
			"the clock into the next period, and ends when the board is deleted or the caller may no longer read it. While the " +
			"store is away or the server has no room, it opens with 200, sends `retry` and ends, so that `EventSource` comes back."},
}}

var accessTokenParam = &param{name: "access_token",
	about: "A player token, for `EventSource`, which cannot set headers. A key is not accepted here."}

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
	view := live.View{Board: c.path.board, Query: query, Format: c.format}
	if err := c.server.hub.Stream(c.ctx(), c.w, view, c.account(), permit); err != nil {
		return err
	}
	c.status = http.StatusOK
	return nil
}

// sendRetry stands in for a 503 or a 429, after which a browser's EventSource would give up for good. It says no more
// than the problem would have. The delay is spread, so that a crowd does not come back all at once.
func (c *call) sendRetry(p problem, retryAfter time.Duration) {
	delay := retryAfter + rand.N(2*retryAfter)
	c.send(http.StatusOK, []string{mediaEvents}, fmt.Appendf(nil, "retry: %d\n: %s\n: ended: %s\n\n", delay.Milliseconds(), p.Detail, p.Code))
	c.status = p.Status // for the metrics
}

// readLive reads the access after the page, so that no page is sent on the strength of an older permission.
func (s *Server) readLive(ctx context.Context, view live.View, reader budget.Caller) ([]byte, laurel.Audience, error) {
	weight := entriesWeight(view.Query.Limit, view.Query.Profiles)
	hold, err := s.memory.takeWork(ctx, weight, func() budget.Caller { return reader })
	if err != nil {
		return nil, "", err
	}
	defer hold.Release()

	board := s.db.Board(view.Board)
	page, err := readPage(ctx, board, view.Query, view.Format)
	if err != nil {
		return nil, "", err
	}
	info, err := board.Info(ctx)
	return page, info.Access.Read, err
}
