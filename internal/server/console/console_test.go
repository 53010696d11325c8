package console_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/server/console"
)

func fetch(t *testing.T, handler http.Handler, path, etag string) *httptest.ResponseRecorder {
	t.Helper()
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil)
	request.Header.Set("If-None-Match", etag)
	reply := httptest.NewRecorder()
	handler.ServeHTTP(reply, request)
	return reply
}

func TestFilesAreTypedAndRevalidated(t *testing.T) {
	for path, mediaType := range map[string]string{
		"/":                     "text/html",
		"/console/js/app.js":    "text/javascript",
		"/console/css/base.css": "text/css",
		"/console/mark.svg":     "image/svg+xml",
	} {
		reply := fetch(t, console.App(), path, "")
		header := reply.Header()
		if reply.Code != http.StatusOK || !strings.HasPrefix(header.Get("Content-Type"), mediaType) {
			t.Errorf("%s: status %d and type %q, want 200 and %s", path, reply.Code, header.Get("Content-Type"), mediaType)
		}
		if header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s may be sniffed", path)
		}
		if again := fetch(t, console.App(), path, header.Get("ETag")); again.Code != http.StatusNotModified {
			t.Errorf("%s with its ETag: status %d, want 304", path, again.Code)
		}
	}
}

func TestOnlyStaticFilesAreServed(t *testing.T) {
	for _, path := range []string{"/other", "/console/", "/console/js", "/console/none.js", "/console/../pages/app.html"} {
		if reply := fetch(t, console.App(), path, ""); reply.Code != http.StatusNotFound {
			t.Errorf("%s: status %d, want 404", path, reply.Code)
		}
	}
}

func TestOnlyTheEmbeddedPageMayBeFramed(t *testing.T) {
	app := fetch(t, console.App(), "/", "").Header().Get("Content-Security-Policy")
	embedded := fetch(t, console.Embed(), "/embed/arcade", "").Header().Get("Content-Security-Policy")
	if !strings.Contains(app, "frame-ancestors 'none'") {
		t.Errorf("the console may be framed: %s", app)
	}
	if strings.Contains(embedded, "frame-ancestors") {
		t.Errorf("the embedded page may not be framed: %s", embedded)
	}
	for _, policy := range []string{app, embedded} {
		if !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("the policy is not strict: %s", policy)
		}
	}
}
