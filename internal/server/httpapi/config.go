package httpapi

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/rs/cors"

	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/server/token"
)

// Config configures a [Server]. The zero Config serves local callers only, as admins.
type Config struct {
	AdminKeys   []string
	ServerKeys  []string
	TokenSecret string        // signs player tokens
	Tokens      token.Options // which player tokens are accepted; the Server sets its Logger and Now
	CORSOrigins []string      // such as "https://game.example", or "*"
	TLS         *tls.Config   // nil for plain HTTP
	ReadOnly    bool          // the database was opened so, and the console is to offer no writes

	Guests      bool   // anyone may make a guest; needs a TokenSecret
	GuestRate   int    // how many an address may make in an hour; default DefaultGuestRate
	PlayerEdits []Edit // what players may change of their own

	// Demo serves the example game under /game/. Its guests need no admin key, since all its data is thrown away.
	Demo bool

	// MemoryBudget is the most bytes that requests, streams and cached pages hold together; default DefaultMemoryBudget.
	MemoryBudget int

	Version string           // shown in the OpenAPI description and the metrics
	Logger  *slog.Logger     // default slog.Default
	Now     func() time.Time // judges tokens and cached pages; default time.Now
}

// Check reports what would keep a server from starting with this Config at listenAddr. It opens nothing.
func (cfg Config) Check(listenAddr string) error {
	if _, err := cfg.keyring(); err != nil {
		return err
	}
	if _, err := cfg.origins(); err != nil {
		return err
	}
	if err := cfg.checkPlayers(); err != nil {
		return err
	}
	if cfg.MemoryBudget != 0 && cfg.MemoryBudget < MinMemoryBudget {
		return fmt.Errorf("a memory budget of %d bytes has no room for the largest requests; give --memory-budget 64MiB or more", cfg.MemoryBudget)
	}
	if _, _, err := net.SplitHostPort(listenAddr); err != nil {
		return fmt.Errorf("cannot listen on %q; give a host and a port, such as 127.0.0.1:7373", listenAddr)
	}
	if len(cfg.AdminKeys) == 0 {
		return cfg.checkKeyless(listenAddr)
	}
	return nil
}

// checkKeyless refuses the settings that only make sense if strangers can reach the server. Without an admin key,
// each of them could leave out their credential and be an admin.
func (cfg Config) checkKeyless(listenAddr string) error {
	var setting string
	switch {
	case !auth.IsLoopback(listenAddr):
		return fmt.Errorf("listening on %s, beyond loopback, needs an admin key; set --admin-key, or listen on 127.0.0.1", listenAddr)
	case len(cfg.ServerKeys) > 0:
		setting = "--server-key"
	case cfg.TokenSecret != "" && !cfg.Demo:
		setting = "--token-secret"
	case cfg.Tokens.JWKSURL != "":
		setting = "--token-jwks-url"
	case len(cfg.Tokens.Audiences) > 0:
		setting = "--token-audience"
	case cfg.TLS != nil:
		setting = "--tls-cert"
	default:
		return nil
	}
	return errNeedsAdminKey(setting)
}

func errNeedsAdminKey(setting string) error {
	return fmt.Errorf("%s needs an admin key, or any caller who sends no credential would be an admin; "+
		"set --admin-key or LAUREL_ADMIN_KEY to what `openssl rand -hex 32` prints", setting)
}

func (cfg Config) keyring() (*auth.Keyring, error) {
	cfg.Tokens.Logger, cfg.Tokens.Now = cfg.Logger, cfg.Now
	tokens, err := token.NewVerifier(cfg.TokenSecret, cfg.Tokens)
	if err != nil {
		return nil, err
	}
	return auth.NewKeyring(cfg.AdminKeys, cfg.ServerKeys, tokens)
}

// origins returns the CORS origins as browsers write them, since any other spelling would never match.
func (cfg Config) origins() ([]string, error) {
	defaultPorts := map[string]string{"http": ":80", "https": ":443"}
	origins := make([]string, len(cfg.CORSOrigins))
	for i, given := range cfg.CORSOrigins {
		origins[i] = strings.ToLower(strings.TrimSuffix(given, "/"))
		if given == "*" {
			continue
		}
		u, err := url.Parse(origins[i])
		if err != nil || u.Hostname() == "" || origins[i] != u.Scheme+"://"+u.Host || strings.Contains(u.Host, "*") {
			return nil, fmt.Errorf(`CORS origin %q is not an origin; write a scheme and a host, such as https://game.example, or "*" alone`, given)
		}
		origins[i] = strings.TrimSuffix(origins[i], defaultPorts[u.Scheme])
	}
	return origins, nil
}

// newCORS returns nil if no origin is allowed.
func newCORS(origins []string) *cors.Cors {
	if len(origins) == 0 {
		return nil
	}
	return cors.New(cors.Options{
		AllowedOrigins: origins,
		AllowedMethods: []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete},
		AllowedHeaders: []string{"*"}, // no cookie is a credential here, so no header gives a page anything
		ExposedHeaders: []string{"ETag", "Age", "Retry-After", "Preference-Applied"},
		MaxAge:         7200,
	})
}
