package httpapi

import (
	"context"
	"net/http"
	"time"
)

var operationRoutes = feature{tag: "Operations", about: "Running and watching a server.", routes: []route{
	{method: http.MethodGet, path: "/v1/backup", who: shared(admins), media: mediaBackup, slow: true, handle: backUp,
		id: "backUp", summary: "Download everything",
		about: "In the format that `laurel restore` reads. If the backup fails midway, the connection is broken."},

	{method: http.MethodGet, path: "/healthz", who: anyone, reply: health{}, handle: checkHealth,
		id: "checkHealth", summary: "Check that the process answers"},

	{method: http.MethodGet, path: "/readyz", who: anyone, reply: health{}, handle: checkReadiness,
		id: "checkReadiness", summary: "Check that the store answers"},

	{method: http.MethodGet, path: "/metrics", who: boardless(monitors), media: mediaMetrics, handle: getMetrics,
		id: "getMetrics", summary: "Read Prometheus metrics"},

	{method: http.MethodGet, path: "/openapi.json", who: anyone, media: "application/json", handle: getOpenAPI,
		id: "getOpenAPI", summary: "Read this description"},
}}

// probeTimeout is how long /readyz and /metrics wait for the store: less than those who ask will wait for them.
const probeTimeout = 2 * time.Second

type health struct {
	Status string `json:"status"`
}

func checkHealth(c *call) error { return c.reply(health{"ok"}, nil) }

func checkReadiness(c *call) error {
	ctx, cancel := context.WithTimeout(c.ctx(), probeTimeout)
	defer cancel()
	return c.reply(health{"ok"}, c.server.db.Ping(ctx))
}

func getMetrics(c *call) error {
	c.server.metrics.handler.ServeHTTP(&relay{ResponseWriter: c.w, call: c}, c.r)
	return nil
}

func getOpenAPI(c *call) error {
	document, err := c.server.openAPI()
	if err != nil {
		return err
	}
	c.send(http.StatusOK, jsonType, document)
	return nil
}

func backUp(c *call) error {
	c.w.Header().Set("Content-Type", mediaBackup)
	err := c.server.db.Backup(c.ctx(), &relay{ResponseWriter: c.w, call: c})
	if err == nil || c.status == 0 {
		return err
	}
	if c.ctx().Err() == nil {
		c.logFailure(err)
	}
	panic(http.ErrAbortHandler) // ending the reply in good order would pass half of a backup off as whole
}

// relay carries a reply that other code writes. It notes the status, and holds back a 404 for a problem to replace.
type relay struct {
	http.ResponseWriter
	call    *call
	missing bool
}

func (w *relay) WriteHeader(status int) {
	if w.missing = status == http.StatusNotFound; !w.missing {
		w.call.sendStatus(status)
	}
}

func (w *relay) Write(p []byte) (int, error) {
	if w.missing {
		return len(p), nil
	}
	if w.call.status == 0 {
		w.call.sendStatus(http.StatusOK)
	}
	return w.ResponseWriter.Write(p)
}
