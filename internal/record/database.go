package record

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	connectTimeout = 5 * time.Second

	// lockKey names the advisory lock, of which each schema has its own. The number is "laur".
	lockKey = `1818326386, current_schema()::regnamespace::oid::integer`

	// settings have PostgreSQL release the lock of a vanished machine in half a minute, and not two hours.
	settings = `SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3`
)

// errAddress never quotes the URL, which may hold a password where no parser would look for one.
var errAddress = errors.New("the record's URL cannot be used; write it as postgres://user:password@host:port/database, " +
	"with valid options, and any @ : / ? # or % in the password percent-encoded")

// Address is where a record is.
type Address struct{ config *pgx.ConnConfig }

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
	return &Address{config}, nil
}

// database is one connection. The lock belongs to it, so nothing can be written once the lock has been lost.
type database struct {
	conn *pgx.Conn
	at   *Address
}

// copyOf is a partition's row in the record. It is zero if there is none.
type copyOf struct{ id, checkpoint int64 }

func connect(ctx context.Context, at *Address) (*database, error) {
	conn, err := pgx.ConnectConfig(ctx, at.config)
	if err != nil {
		return nil, err
	}
	db := &database{conn, at}
	if err := db.exec(ctx, settings); err != nil {
		db.close(ctx)
		return nil, err
	}
	return db, nil
}

func (db *database) close(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastWords)
	defer cancel()
	_ = db.conn.Close(ctx) // it is closed either way
}

func (db *database) exec(ctx context.Context, sql string, args ...any) error {
	_, err := db.conn.Exec(ctx, sql, args...)
	return err
}

func (db *database) tryLock(ctx context.Context) (locked bool, err error) {
	err = db.conn.QueryRow(ctx, `SELECT pg_try_advisory_lock(`+lockKey+`)`).Scan(&locked)
	return locked, err
}

// migrate brings the schema up to date, and refuses a newer one. It needs the lock, unless there is nothing to do.
func (db *database) migrate(ctx context.Context) error {
	return db.withSchema(ctx, func(schema *goose.Provider, _ bool) error {
		_, err := schema.Up(ctx)
		return err
	})
}

func (db *database) withSchema(ctx context.Context, use func(schema *goose.Provider, current bool) error) error {
	pool := stdlib.OpenDB(*db.at.config)
	defer pool.Close()
	files, _ := fs.Sub(migrations, "migrations") // the name is valid
	schema, err := goose.NewProvider(goose.DialectPostgres, pool, files,
		goose.WithTableName("laurel_migrations"), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	found, known, err := schema.GetVersions(ctx)
	if err != nil {
		return err
	}
	if found > known {
		return tooNew("schema", found, known)
	}
	return use(schema, found == known)
}

func tooNew(what string, found, known int64) error {
	return stopError(fmt.Sprintf("the record has %s version %d, and this Laurel knows up to %d; upgrade Laurel", what, found, known))
}

// claim gives a new record to a store, and returns the id of the store that the record is of.
func (db *database) claim(ctx context.Context, id string) (string, error) {
	if id == "" {
		return "", nil
	}
	const insert = `INSERT INTO laurel_record (store_id, layout, complete) VALUES ($1, $2, false) ON CONFLICT DO NOTHING`
	if err := db.exec(ctx, insert, id, layout.Version); err != nil {
		return "", err
	}
	id, _, err := db.owner(ctx)
	return id, err
}

func (db *database) owner(ctx context.Context) (id string, complete bool, err error) {
	var version int64
	err = db.conn.QueryRow(ctx, `SELECT store_id, layout, complete FROM laurel_record`).Scan(&id, &version, &complete)
	if err == nil && version > layout.Version {
		err = tooNew("layout", version, layout.Version)
	}
	return id, complete, err
}

func (db *database) partitions(ctx context.Context) (map[store.Partition]copyOf, error) {
	copies := map[store.Partition]copyOf{}
	var p store.Partition
	var c copyOf
	rows, _ := db.conn.Query(ctx, `SELECT name, shard, id, checkpoint FROM laurel_partitions`) // the rows hold any error
	_, err := pgx.ForEachRow(rows, []any{&p.Name, &p.Shard, &c.id, &c.checkpoint}, func() error {
		copies[p] = c
		return nil
	})
	return copies, err
}

func (db *database) forget(ctx context.Context, c copyOf) error {
	return db.exec(ctx, `WITH gone AS (DELETE FROM laurel_partitions WHERE id = $1) DELETE FROM laurel_rows WHERE partition_id = $1`, c.id)
}
