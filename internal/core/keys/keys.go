// Package keys stores the named keys of the HTTP service, and recognises their secrets. What a key may do is decided
// by the service.
package keys

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

const (
	maxKeys = 1000

	// secretPrefix lets a scanner find a leaked key, and spares the store the credentials that are no named key.
	secretPrefix = "laurel_"
)

var namePattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.:@-]{0,63}$`)

// digest stands for a secret. A secret has 130 random bits, so a fast hash without a salt is enough.
type digest = [sha256.Size]byte

func digestOf(secret string) digest {
	var room [64]byte // keeps the copy off the heap
	return sha256.Sum256(append(room[:0], secret...))
}

// stored is the value of a key's row.
type stored struct {
	Role      laureltype.Role `json:"role"`
	Boards    string          `json:"boards,omitzero"`
	CreatedAt time.Time       `json:"created_at"`
	Digest    digest          `json:"sha256"`
}

// CheckRow says what is wrong with a row of [layout.Keys], if anything.
func CheckRow(row store.Row) error {
	_, _, err := decode(row)
	return err
}

func decode(row store.Row) (laureltype.Key, digest, error) {
	var s stored
	err := json.Unmarshal([]byte(row.Value), &s, json.RejectUnknownMembers(true)) // an unknown one may narrow the key
	key := laureltype.Key{KeyTerms: laureltype.KeyTerms{Name: row.Key, Role: s.Role, Boards: s.Boards}, CreatedAt: s.CreatedAt}
	if err != nil || check(key.KeyTerms) != nil {
		return laureltype.Key{}, digest{}, fmt.Errorf("key %s cannot be read, and is refused; delete it", fault.Quote(row.Key))
	}
	return key, s.Digest, nil
}

// Keys are the named keys of one store. Their errors are ready for callers to see.
type Keys struct {
	catalog *catalog.Catalog
	audit   *audit.Audit
	cache   *cache
}

// New returns the keys of a catalog's store.
func New(c *catalog.Catalog, a *audit.Audit) *Keys {
	k := &Keys{catalog: c, audit: a}
	k.cache = newCache(k.load)
	return k
}

func check(terms laureltype.KeyTerms) error {
	switch {
	case !namePattern.MatchString(terms.Name):
		return fault.Invalid("name", "name %s must be 1 to 64 letters, digits and _ . : @ -, starting with a letter or digit", fault.Quote(terms.Name))
	case slices.Contains(audit.ReservedNames, strings.ToLower(terms.Name)):
		return fault.Invalid("name", "name %s means something else in the audit; choose none of %s", fault.Quote(terms.Name), fault.List(audit.ReservedNames))
	case terms.Boards != "" && input.BoardID(terms.Boards) != nil:
		return fault.Invalid("boards", "boards is %s, with which no board's id can begin; give a plain prefix such as chess-, without a wildcard",
			fault.Quote(terms.Boards))
	}
	return input.Choice("role", terms.Role, laureltype.RoleAdmin, laureltype.RoleServer, laureltype.RoleModerator, laureltype.RoleReader)
}

// Create makes a key.
func (k *Keys) Create(ctx context.Context, terms laureltype.KeyTerms) (none laureltype.NewKey, _ error) {
	if err := cmp.Or(k.catalog.CheckWritable(), check(terms)); err != nil {
		return none, err
	}
	existing, err := store.ReadOne(ctx, k.catalog.Store, layout.Catalog, store.Query{Op: store.Get, Table: layout.Keys, Key: terms.Name, Want: store.WantTotal})
	if err != nil {
		return none, fault.Public(err)
	}
	if existing.Total >= maxKeys {
		return none, fault.Invalid("", "there are %d keys, which is the limit; delete one first", existing.Total)
	}

	now := k.catalog.Now().UTC().Truncate(time.Microsecond)
	key := laureltype.NewKey{Key: laureltype.Key{KeyTerms: terms, CreatedAt: now}, Secret: secretPrefix + rand.Text()}
	value, err := json.Marshal(stored{terms.Role, terms.Boards, now, digestOf(key.Secret)})
	if err != nil {
		return none, fault.Public(err)
	}
	deed := audit.Deed{Action: audit.CreateKey, Detail: audit.Facts("name", terms.Name, "role", string(terms.Role), "boards", terms.Boards)}
	isNew, err := k.write(ctx, deed, store.Replace(layout.Keys, store.Row{Key: terms.Name}, store.Listing(string(value))))
	switch {
	case err != nil:
		return none, fault.Public(err)
	case !isNew:
		return none, fault.In("name", laureltype.ErrKeyExists, "there is a key named %s; choose another name, or delete that key first", fault.Quote(terms.Name))
	}
	return key, nil
}

// Delete ends a key: in this process at once, and in any other within half a second.
func (k *Keys) Delete(ctx context.Context, name string) error {
	if err := k.catalog.CheckWritable(); err != nil {
		return err
	}
	for namePattern.MatchString(name) {
		row, err := store.GetRow(store.Deciding(ctx), k.catalog.Store, layout.Catalog, layout.Keys, name)
		if err != nil {
			return fault.Public(err)
		}
		if !row.Exists() {
			break
		}
		deed := audit.Deed{Action: audit.DeleteKey, Detail: audit.Facts("name", name)}
		deleted, err := k.write(store.Freeing(ctx), deed, store.Replace(layout.Keys, row, store.Content{}))
		if err != nil {
			return fault.Public(err)
		}
		if deleted {
			_, _ = k.cache.since(ctx, time.Now()) // if this fails, the cache soon expires anyway
			return nil
		}
	}
	return fault.New(laureltype.ErrKeyNotFound, "there is no key of that name; list the keys to see their names") // it may be a secret, sent by mistake
}

func (k *Keys) write(ctx context.Context, deed audit.Deed, edit store.Edit) (applied bool, _ error) {
	return store.Apply(ctx, k.catalog.Store, layout.Catalog, k.audit.Edits(ctx, deed, edit)...)
}

// List returns every key, in order of name.
func (k *Keys) List(ctx context.Context) ([]laureltype.Key, error) {
	all, err := k.load(ctx)
	list := make([]laureltype.Key, 0, len(all))
	for _, key := range all {
		list = append(list, key)
	}
	slices.SortFunc(list, func(a, b laureltype.Key) int { return strings.Compare(a.Name, b.Name) })
	return list, fault.Public(err)
}

var errUnknown = fault.New(laureltype.ErrKeyNotFound, "no key has this secret")

// Find returns the key that has a secret. If the store is away, the error comes with the key as it was last known.
func (k *Keys) Find(ctx context.Context, secret string) (laureltype.Key, error) {
	if !strings.HasPrefix(secret, secretPrefix) {
		return laureltype.Key{}, errUnknown
	}
	key, found, err := k.cache.find(ctx, digestOf(secret))
	if err == nil && !found {
		return key, errUnknown
	}
	return key, fault.Public(err)
}

// load leaves out a damaged key, which `laurel doctor` reports.
func (k *Keys) load(ctx context.Context) (map[digest]laureltype.Key, error) {
	all := map[digest]laureltype.Key{}
	for rows, err := range store.RangePages(ctx, k.catalog.Store, layout.Catalog, layout.Keys, store.Span{Limit: maxKeys + 1}) {
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			if key, digest, err := decode(row); err == nil {
				all[digest] = key
			}
		}
	}
	return all, nil
}
