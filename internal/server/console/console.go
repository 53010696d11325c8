// Package console serves the web console and the embeddable page of a board.
//
// Both are plain ES modules under static/, compiled into the binary. They hold no data and need no credential:
// whatever they show, the browser fetches from the HTTP API.
package console

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"
)

//go:embed static pages
var files embed.FS

// policy lets a page run its own files and call its own server, and nothing else. Avatars are the exception: they
// come from wherever profiles say. With Trusted Types required and no policy allowed, the browser itself refuses to
// turn a string into markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; " +
	"img-src 'self' http: https:; base-uri 'none'; form-action 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

// mediaTypes stands in for package mime, whose answers depend on the host. A browser runs no module of a wrong type.
var mediaTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

// App serves the console at "/", and under "/console/" the files that it and the page of [Embed] load.
func App() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy+"; frame-ancestors 'none'")
		w.Header().Set("X-Frame-Options", "DENY")
		if r.URL.Path == "/" {
			serve(w, r, "pages/app.html")
		} else if name, ok := strings.CutPrefix(r.URL.Path, "/console/"); ok {
			serve(w, r, "static/"+name)
		} else {
			http.NotFound(w, r)
		}
	})
}

// Embed serves the page for "/embed/{board}", which any site may frame. The page reads the board from its own
// address, and which ranking to show, and how, from the query.
func Embed() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Del("X-Frame-Options")
		serve(w, r, "pages/embed.html")
	})
}

func serve(w http.ResponseWriter, r *http.Request, name string) {
	content, err := files.ReadFile(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	header.Set("Content-Type", mediaTypes[path.Ext(name)])
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	// Names carry no version, so a browser must ask each time or it would mix the modules of two releases.
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}
