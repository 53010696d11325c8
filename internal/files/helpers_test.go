package files_test

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/client"
	"github.com/laurelrank/laurel/internal/files/importer"
	"github.com/laurelrank/laurel/internal/files/sheet"
	"github.com/laurelrank/laurel/internal/files/tabular"
	"github.com/laurelrank/laurel/internal/server/httpapi"
)

// rig is a real server on an embedded store, with the board "b" to work on.
type rig struct {
	*testing.T
	db  *laurel.DB
	api *client.Client

	// intercept, if set, stands between the client and the server.
	intercept atomic.Pointer[func(w http.ResponseWriter, r *http.Request, server http.Handler)]
	// skew moves the server's clock.
	skew    atomic.Int64
	notices []string
	report  importer.ImportReport // of the last import
	now     func() time.Time
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	r := &rig{T: t}
	now := func() time.Time {
		return time.Date(2026, 6, 15, 12, 0, 0, 0, time.UTC).Add(time.Duration(r.skew.Load()))
	}
	quiet := slog.New(slog.DiscardHandler)
	db, err := laurel.Open(t.Context(), t.TempDir(), &laurel.Options{SyncEverySecond: true, Now: now, Logger: quiet})
	r.must(err)
	t.Cleanup(func() { r.must(db.Close()) })
	handler, err := httpapi.New(db, httpapi.Config{Logger: quiet, Now: now})
	r.must(err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if intercept := r.intercept.Load(); intercept != nil {
			(*intercept)(w, req, handler)
			return
		}
		handler.ServeHTTP(w, req)
	}))
	t.Cleanup(server.Close)
	r.db, r.now = db, now
	r.api, err = client.New(server.URL, &client.Options{NoRetry: true})
	r.must(err)
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) board(id string, rules laurel.Rules) {
	r.Helper()
	_, _, err := r.api.Board(id).Put(r.Context(), rules)
	r.must(err)
}

// onBatch runs act in place of the nth batch.
func (r *rig) onBatch(n int32, act func(w http.ResponseWriter, serve func())) {
	var seen atomic.Int32
	r.intercept.Store(new(func(w http.ResponseWriter, req *http.Request, server http.Handler) {
		if strings.HasSuffix(req.URL.Path, "/imports") && req.Method == http.MethodPost && seen.Add(1) == n {
			act(w, func() { server.ServeHTTP(httptest.NewRecorder(), req) })
			return
		}
		server.ServeHTTP(w, req)
	}))
}

func (r *rig) job(im importer.Import) *importer.Import {
	r.notices = nil
	if im.Board == "" {
		im.Board = "b"
	}
	im.Server, im.Progress = importer.On(r.api), func(string, int, int) {}
	im.Notify = func(message string) { r.notices = append(r.notices, message) }
	return &im
}

func (r *rig) try(content string, im importer.Import, layout sheet.Layout) (importer.Summary, error) {
	r.Helper()
	file, err := tabular.Spool(r.Context(), strings.NewReader(content), tabular.Options{})
	r.must(err)
	defer file.Close()
	r.report, err = r.job(im).FromFile(r.Context(), file, layout)
	return r.report.Summary, err
}

func (r *rig) load(content string, im importer.Import, layout sheet.Layout) importer.Summary {
	r.Helper()
	summary, err := r.try(content, im, layout)
	if err != nil {
		r.Fatal(err, r.notices)
	}
	return summary
}

// wantSaid checks that a run failed, and that its error and notices hold each phrase.
func (r *rig) wantSaid(err error, phrases ...string) {
	r.Helper()
	if err == nil {
		r.Fatalf("no error; want %q", phrases)
	}
	said := strings.Join(append(r.notices, err.Error()), "\n")
	for _, phrase := range phrases {
		if !strings.Contains(said, phrase) {
			r.Errorf("want %q in:\n%s", phrase, said)
		}
	}
}

func (r *rig) entries(board string, view laurel.View) (entries []laurel.Entry) {
	r.Helper()
	for query := (laurel.PageQuery{View: view, Limit: 1000}); ; {
		page, err := r.db.Board(board).Entries(r.Context(), query)
		r.must(err)
		entries = append(entries, page.Entries...)
		if query.Cursor = page.NextCursor; query.Cursor == "" {
			return entries
		}
	}
}

// wantRanking compares a ranking with "member=score" in order.
func (r *rig) wantRanking(board string, view laurel.View, want ...string) {
	r.Helper()
	var got []string
	for _, entry := range r.entries(board, view) {
		got = append(got, fmt.Sprintf("%s=%s", entry.Member, entry.Score))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		r.Errorf("board %s, %+v (-want +got):\n%s", board, view, diff)
	}
}

var (
	whole        = laurel.View{}
	numbersEqual = cmp.Comparer(func(a, b laurel.Number) bool { return a == b })
)
