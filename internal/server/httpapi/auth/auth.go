// Package auth tells who sent a request. What each caller may do is decided by the routes.
package auth

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/server/token"
	"github.com/laurelrank/laurel/laureltype"
)

// minKeyBytes keeps a random key beyond guessing, since wrong guesses are not slowed down.
const minKeyBytes = 16

// Role is a class of callers. Each may do all that a lower one may, unless a route says otherwise.
type Role int

// The roles.
const (
	Anonymous Role = iota
	Player
	Reader
	Moderator
	Server
	Admin
)

var roleNames = []string{Anonymous: "anonymous", Player: "player", Reader: "reader", Moderator: "moderator", Server: "server", Admin: "admin"}

func (r Role) String() string { return roleNames[r] }

// Caller is the sender of a request. Only a Player has a member and an expiry.
type Caller struct {
	Role    Role
	KeyName string // of a named key
	Boards  string // the prefix of the only boards that their key reaches
	token.Player
}

// Named returns the holder of a named key.
func Named(key laureltype.Key) Caller {
	role := Role(slices.Index(roleNames, string(key.Role)))
	return Caller{Role: max(role, Anonymous), KeyName: key.Name, Boards: key.Boards}
}

// HasKey reports whether the caller is neither a player nor anonymous.
func (c Caller) HasKey() bool { return c.Role >= Reader }

// Name says who it was, wherever a change is noted: their key's name, or else their role.
func (c Caller) Name() string { return cmp.Or(c.KeyName, c.Role.String()) }

// ErrUnknownKey means that a credential is neither one of the Keyring's keys nor a token. It may be a named key.
var ErrUnknownKey = errors.New("the key is not one of this server's; send an admin key, a server key, a named key or a player token")

// Credential returns the key or the token in a request's Authorization header.
func Credential(r *http.Request) string {
	_, credential, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimLeft(credential, " ")
}

// Keyring holds the credentials that a server accepts.
type Keyring struct {
	keys    []key
	tokens  *token.Verifier
	keyless bool
}

// key is kept as a digest, so that a comparison reveals neither its bytes nor its length.
type key struct {
	digest [sha256.Size]byte
	role   Role
}

// NewKeyring returns a Keyring.
func NewKeyring(adminKeys, serverKeys []string, tokens *token.Verifier) (*Keyring, error) {
	ring := &Keyring{tokens: tokens, keyless: len(adminKeys) == 0}
	if err := errors.Join(ring.add(Admin, "admin", adminKeys), ring.add(Server, "server", serverKeys)); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(serverKeys, func(k string) bool { return slices.Contains(adminKeys, k) }) {
		return nil, errors.New("a server key is also an admin key; give each its own value")
	}
	return ring, nil
}

// Prepare begins to fetch what the Keyring needs to check tokens.
func (k *Keyring) Prepare() { k.tokens.Prepare() }

func (k *Keyring) add(role Role, name string, keys []string) error {
	for i, text := range keys {
		if text == "" {
			return fmt.Errorf("%s key %d of %d is empty; look for a stray comma or an unset variable", name, i+1, len(keys))
		}
		if strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }) {
			return fmt.Errorf("%s key %d of %d has a space or a character outside ASCII; make one with: openssl rand -hex 32",
				name, i+1, len(keys))
		}
		if len(text) < minKeyBytes {
			return fmt.Errorf("%s key %d of %d has %d bytes and needs at least %d; make one with: openssl rand -hex 32",
				name, i+1, len(keys), len(text), minKeyBytes)
		}
		k.keys = append(k.keys, key{sha256.Sum256([]byte(text)), role})
	}
	return nil
}

// Keyless reports whether there is no admin key. Every request must then pass [CheckLocal] first.
func (k *Keyring) Keyless() bool { return k.keyless }

// Identify reads the values of an Authorization header. Its errors are fit to show to the caller.
func (k *Keyring) Identify(authorization []string) (Caller, error) {
	if len(authorization) == 0 {
		if k.keyless {
			return Caller{Role: Admin}, nil
		}
		return Caller{Role: Anonymous}, nil
	}
	scheme, credential, _ := strings.Cut(authorization[0], " ")
	if len(authorization) > 1 || !strings.EqualFold(scheme, "Bearer") {
		return Caller{}, errors.New(`the Authorization header must be sent once, as "Bearer" and then a key or a token`)
	}
	credential = strings.TrimLeft(credential, " ")
	if role := k.roleOfKey(credential); role != Anonymous {
		return Caller{Role: role}, nil
	}
	if strings.Count(credential, ".") != 2 {
		return Caller{}, ErrUnknownKey
	}
	return k.IdentifyPlayer(credential)
}

// IdentifyPlayer accepts a player token and never a key.
func (k *Keyring) IdentifyPlayer(text string) (Caller, error) {
	player, err := k.tokens.Verify(text)
	if err != nil {
		return Caller{}, err
	}
	return Caller{Role: Player, Player: player}, nil
}

// roleOfKey does the same work whichever key matches, or none.
func (k *Keyring) roleOfKey(credential string) Role {
	var room [128]byte // keeps the copy of a key of usual length off the heap
	digest := sha256.Sum256(append(room[:0], credential...))
	role := int(Anonymous)
	for i := range k.keys {
		role = subtle.ConstantTimeSelect(subtle.ConstantTimeCompare(digest[:], k.keys[i].digest[:]), int(k.keys[i].role), role)
	}
	return Role(role)
}
