package record

import (
	"context"
	"fmt"
)

// lockClass, with the id of a schema, names its advisory lock. It is "laur".
const lockClass = 1818326386

// tryLock takes the lock that lets one process write the record, until the database is closed.
//
// The lock belongs to the connection, so nothing can be written once it is lost. But a pooler may lend the session to
// others between transactions, so there a second connection holds the lock in a transaction that stays open. That has
// no snapshot, and so does not hold vacuuming back.
func (db *database) tryLock(ctx context.Context) (bool, error) {
	key := fmt.Sprintf("(%d, %d)", lockClass, db.schemaID)
	if db.pooled == nil {
		locked, err := simpleQuery(ctx, db.conn, `SELECT pg_try_advisory_lock`+key)
		return locked == "t", err
	}
	const begin = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = 0; `
	locked, err := simpleQuery(ctx, db.pooled, begin+`SELECT pg_try_advisory_xact_lock`+key)
	if err == nil && locked != "t" {
		_, err = db.pooled.Exec(ctx, `ROLLBACK`)
	}
	return locked == "t", err
}

// checkLock fails if the connection that took the lock has ended.
func (db *database) checkLock(ctx context.Context) error {
	if db.pooled != nil {
		return db.pooled.Ping(ctx)
	}
	return db.conn.Ping(ctx)
}
