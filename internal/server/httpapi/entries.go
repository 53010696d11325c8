package httpapi

import (
	"bytes"
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

var entryRoutes = feature{tag: "Rankings", about: "Reading ranks, pages and summaries.", routes: []route{
	{method: http.MethodGet, path: boardPath + "/entries", who: readers, query: with(pageParams, maxAgeParam), reply: laurel.Page{}, tagged: true, handle: listEntries,
		id: "listEntries", summary: "Read a page of a ranking",
		about:    "The reply has an `ETag`. Paging by cursor never repeats or skips an entry that did not itself move.",
		statuses: map[int]string{304: "The page still has the `ETag` sent in `If-None-Match`."}},
}}

var maxAgeParam = &param{name: "max_age", kind: wholeNumber, most: 60, fallback: "0",
	about: "Accept a cached page up to this many seconds old."}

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
	page, err := freshPage(c, query)
	if err != nil {
		return err
	}
	c.w.Header()["Cache-Control"] = revalidate
	c.sendUnlessKnown(page.body, page.etag)
	return nil
}

// freshPage always asks the store, but encodes a page again only if it has changed.
func freshPage(c *call, query laurel.PageQuery) (cachedPage, error) {
	key := pageKey{board: c.path.board, query: query, format: c.format, isFresh: true}
	kept := c.server.pages.find(key)
	page, revision, err := c.board().EntriesIfChanged(c.ctx(), query, kept.revision)
	if err != nil || revision != 0 && revision == kept.revision {
		return kept, err
	}
	if c.out, err = c.format.AppendPage(c.out, &page); err != nil {
		return cachedPage{}, err
	}
	built := cachedPage{body: c.out, etag: etagOf(c.out), revision: revision}
	if revision != 0 && isOftenRead(query) {
		built.body = bytes.Clone(built.body)
		built.size = cap(built.body) + len(c.r.RequestURI)
		c.server.pages.put(key, built)
	}
	return built, nil
}

// isOftenRead picks the short first pages. One walk through a ranking would otherwise push them out of the cache.
func isOftenRead(query laurel.PageQuery) bool {
	return query.Offset == 0 && query.Cursor == "" && query.Limit <= 100
}

func listCachedEntries(c *call, query laurel.PageQuery, seconds int) error {
	board := c.board()
	info, err := board.Info(c.ctx())
	if err != nil {
		return err
	}
	key := pageKey{board: c.path.board, readers: info.Access.Read, query: query, format: c.format}
	page, age, err := c.server.pages.get(c.ctx(), key, time.Duration(seconds)*time.Second, func(ctx context.Context) ([]byte, error) {
		return readPage(ctx, board, query, c.format)
	})
	if err != nil {
		return err
	}

	audience := "private"
	if info.Access.Read == laurel.AudiencePublic && query.LikedBy == "" {
		audience = "public"
	}
	header := c.w.Header()
	header.Set("Cache-Control", audience+", max-age="+strconv.Itoa(seconds))
	header.Set("Age", strconv.Itoa(int(age/time.Second))) // so that a cache further on does not start the count again
	header.Add("Vary", "Authorization")
	c.sendUnlessKnown(page.body, page.etag)
	return nil
}

// readPage returns a page as JSON in a buffer of its own, which the caller may keep.
func readPage(ctx context.Context, board laurel.Board, query laurel.PageQuery, format wire.Format) ([]byte, error) {
	page, err := board.Entries(ctx, query)
	if err != nil {
		return nil, err
	}
	return format.AppendPage(nil, &page)
}
