package record

import (
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

const connectTimeout = 5 * time.Second

// errAddress never quotes the URL, which may hold a password where no parser would look for one.
var errAddress = errors.New("the record's URL cannot be used; write it as postgres://user:password@host:port/database, " +
	"with valid options, and any @ : / ? # or % in the password percent-encoded")

// Address is where a record is.
type Address struct {
	config     *pgx.ConnConfig
	searchPath string // empty for the role's own
}

// ParseAddress reads a postgres:// URL, without connecting.
func ParseAddress(text string) (*Address, error) {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Scheme != "postgres" && parsed.Scheme != "postgresql" ||
		strings.Contains(parsed.EscapedPath()+parsed.RawQuery+parsed.Fragment, "@") {
		return nil, errAddress
	}
	config, err := pgx.ParseConfig(text)
	if err != nil {
		return nil, errAddress
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	config.RuntimeParams[clientEncoding] = utf8Encoding

	// PgBouncer refuses a connection that names a search path, so each transaction sets it.
	searchPath := config.RuntimeParams["search_path"]
	delete(config.RuntimeParams, "search_path")
	return &Address{config, searchPath}, nil
}
