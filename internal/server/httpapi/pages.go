package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/server/console"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

var pageRoutes = feature{tag: "Operations", routes: []route{
	{method: http.MethodGet, path: "/embed/{board}", who: anyone,
		query: []*param{periodParam, segmentParam, byParam, tierParam, compareParam, limitParam(10), themeParam},
		media: mediaPage, handle: servePage(console.Embed()),
		id: "embedBoard", summary: "Show a public board in a frame",
		about: "A live, read-only page. It is the only one that other sites may frame. It ignores parameters that it does not " +
			"know, and itself shows what is wrong with the others. Without `limit`, a league's group is shown whole."},

	// The console is no part of the API, and without an id is left out of its description.
	{method: http.MethodGet, path: "/", who: anyone, media: mediaPage, handle: servePage(console.App())},
	{method: http.MethodGet, path: "/console/{file...}", who: anyone, media: "*/*", handle: servePage(console.App())},
	{method: http.MethodGet, path: "/console/rights", who: boardless(anyKey), reply: rights{}, handle: getRights},
	{method: http.MethodPatch, path: "/console/check/{board}", who: admins, body: laurel.Rules{}, handle: checkPatch},
}}

var themeParam = &param{name: "theme", kind: oneOf, choices: []string{"light", "dark", "auto"}, fallback: "auto",
	about: "The page's colours. `auto` follows the viewer's system."}

// anonymousHeader has a request judged as if it had no credential. The embedded page sends it, or a server without
// keys would take the page for an admin and show it private boards.
const anonymousHeader = "Laurel-Anonymous"

// checkPatch refuses a change of rules as patchBoard would with rebuild, and stores nothing. The console calls it before it asks
// about what cannot be undone. It sees only the rules, so a patch that passes may still be refused for what is stored.
func checkPatch(c *call) error {
	change, err := wire.DecodeRulesPatch(c.body, c.path.board)
	if err != nil {
		return err
	}
	info, err := c.board().Info(c.ctx())
	if err != nil {
		return err
	}
	now := c.server.cfg.Now()
	current, err := rules.Create(info.Rules, now)
	if err != nil {
		return err
	}
	if err := change(&info.Rules); err != nil {
		return err
	}
	_, err = current.Rebuild(info.Rules, now)
	return c.replyNothing(err)
}

// servePage mounts one of the console's handlers.
func servePage(handler http.Handler) func(*call) error {
	return func(c *call) error {
		w := &relay{ResponseWriter: c.w, call: c}
		handler.ServeHTTP(w, c.r)
		if w.missing {
			return notFound(c.r)
		}
		return nil
	}
}
