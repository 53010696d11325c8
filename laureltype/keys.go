package laureltype

import "time"

// Role says what a key may do in the HTTP service. Each may do all that those after it may.
type Role string

// The roles.
const (
	RoleAdmin     Role = "admin"     // also changes boards, and has keys, the audit and backups
	RoleServer    Role = "server"    // also submits, imports, changes members and erases them
	RoleModerator Role = "moderator" // also bans, corrects, voids, removes and renames
	RoleReader    Role = "reader"    // reads, metrics included
)

// KeyTerms say whose a key is, and what it may do.
type KeyTerms struct {
	Name   string `json:"name"` // shown in the audit; 1 to 64 letters, digits and "_.:@-"
	Role   Role   `json:"role"`
	Boards string `json:"boards,omitzero"` // if set, the key reaches only the boards whose id begins so
}

// Key is a named key, without its secret.
type Key struct {
	KeyTerms
	CreatedAt time.Time `json:"created_at"`
}

// NewKey is a key that has just been made. Only a hash of its secret is stored, so it cannot be shown again.
type NewKey struct {
	Key
	Secret string `json:"key"`
}

// The kinds of [Error] that concern named keys.
var (
	ErrKeyExists   error = &Error{Code: "key_exists", Detail: "a key has this name already"}
	ErrKeyNotFound error = &Error{Code: "key_not_found", Detail: "key not found"}
)
