package httpapi

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

const importPath = "POST /v1/boards/b/import"

func TestAFileInAndOut(t *testing.T) {
	s := newService(t, keyed)
	const file = " who,score,city,cup,at\n=ana,3,lima,x,2026-01-01\nbo,5,lima,x,2026-01-01\ncy,1,oslo,x,2026-01-01\n"
	const line = importPath + "?member_column=%231&segment_column=city&segment_column=round=cup&segment=a:1&segment=a:2" + file
	s.as(serverKey, line).refused(403, "forbidden", "admin key")
	s.as(s.myToken(), line).refused(403, "forbidden")
	s.admin(line).is(200, `"created":true`, `"accepted":3`, `"segments":["a","city","round"]`, `{"role":"member","position":1}`)
	s.as(serverKey, line).is(200, `"created":false`, `"duplicates":3`)
	s.as(serverKey, strings.Replace(line, "?", "?again=true&", 1)).is(200, `"accepted":3`)
	s.as(serverKey, importPath+"?replace=true member,score\nx,1").refused(403, "forbidden", "admin key")
	s.admin("POST /v1/boards/gone/import?no_new_board=true member,score\nx,1").refused(404, "board_not_found")

	s.as(s.myToken(), "GET /v1/boards/b/export").refused(403, "forbidden")
	s.as(serverKey, "GET /v1/boards/b/export?limit=2&segment=a:2").
		is(200, "\ufeffrank,member,score,at,name\n1,bo,5,2026-01-01T00:00:00Z,\n2,'=ana,3,").lacks("cy").
		header("Content-Type", "text/csv; charset=utf-8").header("Content-Disposition", "attachment; filename=b.csv")
	s.admin("GET /v1/boards/b/export?each_segment=city&bom=false").is(200, "\ncity:oslo,1,cy,1,").lacks("\ufeff")
	s.admin("GET /v1/boards/b/export?format=xlsx").is(200, "PK\x03\x04")
	s.admin("GET /v1/boards/b/export?format=jsonl&segment=city:rome").is(200).header("Content-Type", "application/jsonl")
	for query, want := range map[string]string{
		"each_segment=town": "town", "each_segment=city&segment=a:1": "--segment", "format=jsonl&bom=true": "bom", "period=week": "week",
	} {
		s.admin("GET /v1/boards/b/export?"+query).refused(422, "invalid", want).header("Content-Disposition", "")
	}
}

func TestAPreviewComesWithOrWithoutAProblem(t *testing.T) {
	s := newService(t, keyed)
	const file = " Spring cup\nRunner;Time\nana;28:49\nbo;29.10\ncy;soon\n"
	s.admin(importPath+"?dry_run=true"+file).refused(422, "invalid", "--member-column").
		is(422, `"columns":["Runner","Time"]`, `{"line":3,"cells":["ana","28:49"]}`, `"chosen":[]`)

	const chosen = importPath + "?dry_run=true&member_column=runner&score_column=time"
	s.as(serverKey, chosen+file).refused(422, "invalid", "1 bad row of 3", "line 5").
		is(422, `"bad_rows":[{"line":5,`, `"code":"odd_times"`, `"format":"time"`, `"ranks":[{"rank":1,"member":"bo","score":29.1,`)
	s.admin(chosen+"&skip_bad_rows=true"+file).refused(422, "invalid", "--accept odd_times", "line 4").
		is(422, `"parameter":"accept","value":"odd_times"`)
	s.admin(chosen+"&skip_bad_rows=true&accept=gap_times,odd_times"+file).is(200, `"dry_run":true`, `"bad":1`, `"accepted":0`)
	s.admin("GET /v1/boards/b").refused(404, "board_not_found")
}

func TestAnImportCanBeWatched(t *testing.T) {
	s := newService(t, keyed)
	s.admin(importPath+" member,score\na,1\n", "Accept: "+mediaEvents).header("Content-Type", mediaEvents).
		is(200, "event: progress\ndata: {\"stage\":\"writing\",\"done\":1,\"total\":1}\n\nevent: report\ndata: {")
	s.admin(importPath+" member,score\na,x\n", "Accept: "+mediaEvents).is(200, "event: problem\ndata: {", `"bad":1`).lacks("event: report")
}

func TestAFileMayBeLargerThanAnyOtherBody(t *testing.T) {
	s := newService(t, keyed)
	row := "a,1," + strings.Repeat("x", 100_000) + "\n"
	s.admin(importPath+"?operator=sum member,score,note\n"+strings.Repeat(row, 50)).is(200, `"accepted":50`)

	r := newRequest(adminKey, importPath+" member,score\n")
	r.ContentLength = maxFileBytes + 1
	s.do(r).refused(413, "too_large", "256 MiB")

	r = newRequest(adminKey, "POST /v1/boards/cut/import")
	broken, w := io.Pipe()
	w.CloseWithError(io.ErrUnexpectedEOF)
	r.Body, r.ContentLength = io.NopCloser(io.MultiReader(strings.NewReader("member,score\na,1\n"), broken)), -1
	s.do(r).refused(400, "invalid", "cut off")
	s.admin("GET /v1/boards/cut").refused(404, "board_not_found")
}

// interrupter ends a request's context at the first write of its reply.
type interrupter struct {
	*httptest.ResponseRecorder
	interrupt func()
}

func (w interrupter) Write(p []byte) (int, error) {
	w.interrupt()
	return w.ResponseRecorder.Write(p)
}

func TestAnExportThatFailsMidwayBreaksItsConnection(t *testing.T) {
	s := newService(t, keyed)
	var file strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&file, "member-%d,%d\n", i, i)
	}
	s.given(importPath + " member,score\n" + file.String())

	ctx, cancel := context.WithCancel(t.Context())
	defer func() {
		if cause := recover(); cause != http.ErrAbortHandler { //nolint:errorlint // net/http compares it so
			t.Errorf("the handler ended with %v", cause)
		}
	}()
	s.ServeHTTP(interrupter{httptest.NewRecorder(), cancel}, newRequest(adminKey, "GET /v1/boards/b/export").WithContext(ctx))
}
