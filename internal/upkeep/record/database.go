package record

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
)

// keepalives have PostgreSQL release the lock of a vanished machine in half a minute, and not two hours.
const keepalives = `SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3`

// database is a connection to a record. All its statements run in transactions, and it keeps no state in the session
// behind a pooler, where each transaction may get another.
type database struct {
	conn   *pgx.Conn
	pooled *pgx.Conn // nil without a pooler; otherwise it holds the lock

	schema   string // quoted
	schemaID int32
	version  int             // of the record's tables, once it has been read
	storable map[string]bool // by text, in a database that cannot hold all text
}

// connect finds the first schema of the search path, where a record is written.
func connect(ctx context.Context, at *Address) (*database, error) {
	return connectTo(ctx, at, `current_schema()::text`)
}

// connectToExisting prefers the schema in which the search path finds a record: a reader's own may come before it.
func connectToExisting(ctx context.Context, at *Address) (*database, error) {
	return connectTo(ctx, at, `coalesce((
		SELECT nspname FROM pg_namespace n JOIN pg_class c ON c.relnamespace = n.oid WHERE c.oid = to_regclass('laurel_record')
	), current_schema())::text`)
}

func connectTo(ctx context.Context, at *Address, schemaName string) (*database, error) {
	db := &database{schema: at.searchPath, storable: map[string]bool{}}
	err := db.dial(ctx, at.config.Copy())
	if err == nil {
		query := `SELECT quote_ident(nspname), oid::integer FROM pg_namespace WHERE nspname = ` + schemaName
		err = db.scan(ctx, query, nil, &db.schema, &db.schemaID)
	}
	if errors.Is(err, pgx.ErrNoRows) {
		err = fmt.Errorf("the record's search_path %q names no schema that exists and that this role may use; "+
			"create it, and put a name with capitals or spaces in double quotes (%%22)", at.searchPath)
	}
	if err != nil {
		db.close(ctx)
		return nil, err
	}
	return db, nil
}

func (db *database) dial(ctx context.Context, config *pgx.ConnConfig) (err error) {
	if db.conn, err = pgx.ConnectConfig(ctx, config); err != nil {
		return err
	}
	if !db.holdsAllText() {
		// A record that was begun here holds UTF-8 that was never converted, and must be read in the same way.
		config.RuntimeParams[clientEncoding] = db.encoding()
		db.close(ctx)
		if db.conn, err = pgx.ConnectConfig(ctx, config); err != nil {
			return err
		}
	}

	// A pooler greets its client with a process id of its own making.
	process, err := simpleQuery(ctx, db.conn, `SELECT pg_backend_pid()`)
	if err != nil {
		return err
	}
	if process == strconv.FormatUint(uint64(db.conn.PgConn().PID()), 10) {
		_, err = db.conn.Exec(ctx, keepalives)
		return err
	}
	db.pooled = db.conn
	config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe // which names no prepared statement
	db.conn, err = pgx.ConnectConfig(ctx, config)
	return err
}

func (db *database) close(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTimeout)
	defer cancel()
	for _, conn := range []*pgx.Conn{db.conn, db.pooled} {
		if conn != nil {
			_ = conn.Close(ctx) // it is closed either way
		}
	}
}

// begin starts a transaction in the record's schema.
func (db *database) begin(ctx context.Context) (pgx.Tx, error) {
	query := `BEGIN ISOLATION LEVEL READ COMMITTED`
	if db.schema != "" {
		escaped := strings.NewReplacer(`\`, `\\`, `'`, `''`).Replace(db.schema)
		query += `; SELECT set_config('search_path', E'` + escaped + `', true)`
	}
	return db.conn.BeginTx(ctx, pgx.TxOptions{BeginQuery: query})
}

func (db *database) exec(ctx context.Context, sql string, args ...any) error {
	return db.transact(ctx, func(t *transaction) error {
		_, err := t.tx.Exec(ctx, sql, args...)
		return err
	})
}

// scan reads the one row of a query.
func (db *database) scan(ctx context.Context, sql string, args []any, into ...any) error {
	return db.transact(ctx, func(t *transaction) error { return t.tx.QueryRow(ctx, sql, args...).Scan(into...) })
}

// eachRow calls do after each row of a query has been read.
func (db *database) eachRow(ctx context.Context, sql string, args, into []any, do func() error) error {
	return db.transact(ctx, func(t *transaction) error {
		rows, _ := t.tx.Query(ctx, sql, args...) // the rows hold any error
		_, err := pgx.ForEachRow(rows, into, do)
		return err
	})
}

// simpleQuery prepares nothing. It returns the one value that the last of some statements selects.
func simpleQuery(ctx context.Context, conn *pgx.Conn, sql string) (string, error) {
	results, err := conn.PgConn().Exec(ctx, sql).ReadAll()
	if err != nil {
		return "", err
	}
	return string(results[len(results)-1].Rows[0][0]), nil
}
