package httpapi

import (
	"crypto/tls"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/server/token"
)

func TestCheck(t *testing.T) {
	for _, test := range []struct {
		cfg           Config
		address, want string
	}{
		{Config{}, "127.0.0.1:7373", ""},
		{Config{}, "localhost:7373", ""},
		{Config{}, "[::1]:0", ""},
		{keyed, ":7373", ""},
		{Config{CORSOrigins: []string{"*", "https://Game.example/", "capacitor://localhost"}}, "127.0.0.1:0", ""},

		{Config{}, ":7373", "needs an admin key"},
		{Config{}, "0.0.0.0:7373", "needs an admin key"},
		{Config{}, "[::]:7373", "needs an admin key"},
		{Config{}, "localhost.example:7373", "needs an admin key"},
		{Config{ServerKeys: []string{serverKey}}, "127.0.0.1:0", "--server-key needs an admin key"},
		{Config{TokenSecret: tokenSecret}, "127.0.0.1:0", "--token-secret needs an admin key"},
		{Config{Tokens: token.Options{JWKSURL: "https://127.0.0.1/keys"}}, "127.0.0.1:0", "--token-jwks-url needs an admin key"},
		{Config{Tokens: token.Options{Audiences: []string{"game"}}}, "127.0.0.1:0", "--token-audience needs an admin key"},
		{Config{TLS: &tls.Config{}}, "127.0.0.1:0", "--tls-cert needs an admin key"},
		{Config{AdminKeys: []string{"hush56789012345"}}, "127.0.0.1:0", "admin key 1 of 1 has 15 bytes"},
		{Config{AdminKeys: []string{"hush567890123456"}, ServerKeys: []string{"hush"}}, "127.0.0.1:0", "server key 1 of 1 has 4 bytes"},
		{Config{AdminKeys: []string{"hush567890123456"}}, ":7373", ""},
		{Config{}, "7373", "a host and a port"},
		{Config{AdminKeys: []string{adminKey, ""}}, "127.0.0.1:0", "admin key 2 of 2 is empty"},
		{Config{ServerKeys: []string{" hush"}}, "127.0.0.1:0", "server key 1 of 1 has a space"},
		{Config{AdminKeys: []string{adminKey}, ServerKeys: []string{adminKey}}, "127.0.0.1:0", "also an admin key"},
		{Config{TokenSecret: "hush"}, "127.0.0.1:0", "at least 32"},
		{Config{CORSOrigins: []string{"game.example"}}, "127.0.0.1:0", "not an origin"},
		{Config{CORSOrigins: []string{"https://game.example/play"}}, "127.0.0.1:0", "not an origin"},
		{Config{CORSOrigins: []string{"https://*.example"}}, "127.0.0.1:0", "not an origin"},
		{Config{CORSOrigins: []string{"null"}}, "127.0.0.1:0", "not an origin"},
	} {
		got := ""
		if err := test.cfg.Check(test.address); err != nil {
			got = err.Error()
		}
		if (got == "") != (test.want == "") || !strings.Contains(got, test.want) || strings.Contains(got, "hush") {
			t.Errorf("%+v at %s: got %q, want %q", test.cfg, test.address, got, test.want)
		}
	}
	if _, err := New(nil, Config{TokenSecret: "hush"}); err == nil {
		t.Error("New took a short token secret")
	}
}

func TestWithoutAnAdminKeyOnlyPlainlyLocalCallsPass(t *testing.T) {
	s := newService(t, Config{CORSOrigins: []string{"http://localhost:3000", "https://game.example"}})
	for _, headers := range [][]string{
		nil,
		{"Sec-Fetch-Site: none"},
		{"Sec-Fetch-Site: same-origin", "Origin: http://127.0.0.1:7373"},
		{"Sec-Fetch-Site: cross-site", "Origin: http://localhost:3000"},
	} {
		s.as(noKey, "GET /v1/boards", headers...).is(200)
	}
	for _, headers := range [][]string{
		{"X-Forwarded-For: 192.0.2.1"}, {"X-Forwarded-Proto: https"}, {"Forwarded: for=192.0.2.1"}, {"X-Real-IP: 192.0.2.1"}, {"Via: 1.1 proxy"},
		{"Sec-Fetch-Site: cross-site"}, {"Sec-Fetch-Site: same-site"}, {"Sec-Fetch-Site: cross-site", "Sec-Fetch-Mode: navigate"},
		{"Origin: http://127.0.0.1:8080"}, {"Origin: null"}, {"Origin: https://game.example"},
	} {
		s.as(noKey, "GET /v1/boards", headers...).refused(403, "forbidden", "--admin-key")
	}

	for host, status := range map[string]int{
		"localhost": 200, "LOCALHOST:7373": 200, "[::1]:7373": 200,
		"other.example": 403, "127.0.0.1.example:7373": 403, "localhost.example": 403, "": 403,
	} {
		r := newRequest(noKey, "GET /v1/boards")
		r.Host = host
		s.do(r).is(status)
	}
	remote := newRequest(noKey, "GET /healthz")
	remote.RemoteAddr = "192.0.2.1:50000"
	s.do(remote).refused(403, "forbidden", "another machine")

	proxied := newRequest(noKey, "GET /v1/boards")
	proxied.ProtoMinor = 0
	s.do(proxied).refused(403, "forbidden", "HTTP/1.0")
	s.as("wrong", "GET /v1/boards").refused(401, "unauthorized")
}

func TestWithoutAnAdminKeyOtherSitesMayLinkToPages(t *testing.T) {
	s := newService(t, Config{})
	for _, page := range []string{"GET /", "GET /embed/b"} {
		s.as(noKey, page, "Sec-Fetch-Site: cross-site", "Sec-Fetch-Mode: navigate").is(200)
		s.as(noKey, page, "Sec-Fetch-Site: cross-site", "Sec-Fetch-Mode: no-cors").refused(403, "forbidden")
		s.as(noKey, page, "X-Forwarded-For: 192.0.2.1", "Sec-Fetch-Mode: navigate").refused(403, "forbidden")
	}
}

func TestCORS(t *testing.T) {
	const allowOrigin, game = "Access-Control-Allow-Origin", "https://game.example"
	cfg := keyed
	cfg.CORSOrigins = []string{"https://Game.example:443/"}
	s := newService(t, cfg)
	preflight := func(s *service, origin string) answer {
		return s.as(noKey, "OPTIONS /v1/boards/b/scores", "Origin: "+origin,
			"Access-Control-Request-Method: POST", "Access-Control-Request-Headers: authorization,content-type")
	}

	preflight(s, game).is(204).header(allowOrigin, game).header("Access-Control-Allow-Headers", "authorization,content-type")
	preflight(s, game+".evil.example").header(allowOrigin, "")
	s.as(noKey, "GET /v1/boards", "Origin: "+game).refused(401, "unauthorized").
		header(allowOrigin, game).header("Vary", "Origin").
		header("Access-Control-Expose-Headers", "Etag, Age, Retry-After, Preference-Applied").header("Access-Control-Allow-Credentials", "")
	s.admin("GET /v1/boards", "Origin: https://other.example").is(200).header(allowOrigin, "")

	preflight(newService(t, keyed), game).refused(405, "method_not_allowed").header(allowOrigin, "")
}
