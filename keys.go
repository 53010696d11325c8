package laurel

import (
	"context"

	"github.com/laurelrank/laurel/laureltype"
)

type (
	// Role says what a key may do in the HTTP service.
	Role = laureltype.Role
	// KeyTerms say whose a key is, and what it may do.
	KeyTerms = laureltype.KeyTerms
	// Key is a named key, without its secret.
	Key = laureltype.Key
	// NewKey is a key that has just been made, with its secret.
	NewKey = laureltype.NewKey
)

// The roles.
const (
	RoleAdmin     = laureltype.RoleAdmin
	RoleServer    = laureltype.RoleServer
	RoleModerator = laureltype.RoleModerator
	RoleReader    = laureltype.RoleReader
)

// The kinds of [Error] that concern named keys.
var (
	ErrKeyExists   = laureltype.ErrKeyExists
	ErrKeyNotFound = laureltype.ErrKeyNotFound
)

// CreateKey makes a key that every server on this store accepts at once. It fails with [ErrKeyExists] if the name is
// taken. A store has up to 1,000 keys.
func (db *DB) CreateKey(ctx context.Context, terms KeyTerms) (NewKey, error) {
	return db.engine.Keys.Create(ctx, terms)
}

// Keys returns every named key, in order of name.
func (db *DB) Keys(ctx context.Context) ([]Key, error) {
	return db.engine.Keys.List(ctx)
}

// DeleteKey ends a key on every server within a second, or fails with [ErrKeyNotFound].
func (db *DB) DeleteKey(ctx context.Context, name string) error {
	return db.engine.Keys.Delete(ctx, name)
}

// FindKey returns the key that has a secret, or [ErrKeyNotFound]. It is cheap enough to call for every request, also
// with wrong secrets. With [ErrUnavailable] it returns the key as it was last known, which may since have been deleted.
func (db *DB) FindKey(ctx context.Context, secret string) (Key, error) {
	return db.engine.Keys.Find(ctx, secret)
}
