package httpapi

import (
	"net/http"
	"slices"

	game "github.com/laurelrank/laurel/examples"
)

var gameRoute = route{method: http.MethodGet, path: "/game/{file...}", who: anyone, media: mediaPage, handle: servePage(http.FileServerFS(game.Files))}

// routes adds the example game to those of the demo.
func (cfg *Config) routes() []route {
	if cfg.Demo {
		return append(slices.Clip(routes), gameRoute)
	}
	return routes
}
