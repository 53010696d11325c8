package record

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	clientEncoding = "client_encoding"
	utf8Encoding   = "UTF8"

	invalidBytes = "22021" // PostgreSQL's code for text that its encoding cannot hold

	// escapePrefix begins a name that is stored percent-encoded. No name has a control character.
	escapePrefix = "\x7f"

	// probeTimeout is how long the start of a process waits to learn the encoding.
	probeTimeout = 2 * time.Second
)

func (db *database) encoding() string { return db.conn.PgConn().ParameterStatus("server_encoding") }

// holdsAllText is also true of SQL_ASCII, which stores any bytes as they come.
func (db *database) holdsAllText() bool {
	return db.encoding() == utf8Encoding || db.encoding() == "SQL_ASCII"
}

// checkEncoding refuses to begin a record in a database that cannot hold all text. One that is begun goes on.
func (db *database) checkEncoding(ctx context.Context) error {
	if db.holdsAllText() {
		return nil
	}
	if _, err := db.owner(ctx); !errors.Is(err, errNoRecord) {
		return err
	}
	return stopError(fmt.Sprintf("the record's database has the encoding %s, which cannot hold every name; "+
		"use one made with CREATE DATABASE laurel ENCODING 'UTF8' TEMPLATE template0", db.encoding()))
}

// probeEncoding is checkEncoding for the start of a process, which goes ahead if PostgreSQL does not answer.
func probeEncoding(ctx context.Context, at *Address) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	db, err := connect(ctx, at)
	if err == nil {
		defer db.close(ctx)
		err = db.checkEncoding(ctx)
	}
	if stop, refused := errors.AsType[stopError](err); refused {
		return stop
	}
	return nil
}

// storedText returns text as it is or, if the database would refuse that, percent-encoded after escapePrefix.
func (t *transaction) storedText(ctx context.Context, text string) (string, error) {
	if t.db.holdsAllText() || !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return text, nil
	}
	storable, known := t.db.storable[text]
	if !known {
		err := pgx.BeginFunc(ctx, t.tx, func(savepoint pgx.Tx) error {
			_, err := savepoint.Exec(ctx, `SELECT $1::text`, text)
			return err
		})
		refusal, refused := errors.AsType[*pgconn.PgError](err)
		if err != nil && (!refused || refusal.Code != invalidBytes) {
			return "", err
		}
		storable = err == nil
		t.db.remember(text, storable)
	}
	if storable {
		return text, nil
	}
	return escapePrefix + url.PathEscape(text), nil
}

func (db *database) remember(text string, storable bool) {
	const limit = 10_000
	if len(db.storable) == limit {
		clear(db.storable)
	}
	db.storable[text] = storable
}

// originalText is the inverse of storedText.
func originalText(stored string) (string, error) {
	if escaped, ok := strings.CutPrefix(stored, escapePrefix); ok {
		return url.PathUnescape(escaped)
	}
	return stored, nil
}
