package cursor

import (
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// DefaultLimit is the size of a page of most lists.
const DefaultLimit = 100

// List is a checked request for one page of a list.
type List struct {
	Scope string // names the list, so that its cursors are good for no other
	Limit int
	After Cursor // zero on the first page
}

// Open checks a request for a page.
func Open(scope string, paging laureltype.Paging, defaultLimit int) (List, error) {
	limit, err := input.Count("limit", paging.Limit, defaultLimit)
	list := List{Scope: scope, Limit: limit}
	if err != nil || paging.Cursor == "" {
		return list, err
	}
	var ok bool
	if list.After, ok = Decode(scope, paging.Cursor); !ok {
		return list, fault.Invalid("cursor", "cursor %s is not from this list; send a next_cursor back unchanged, with the same query", fault.Quote(paging.Cursor))
	}
	return list, nil
}

// From is the first position that the page may hold.
func (l List) From() string {
	if l.After.Position == "" {
		return ""
	}
	return store.After(l.After.Position)
}

// Page cuts items, which go beyond the limit if more follow, to one page. At gives the place of an item.
func Page[T any](l List, items []T, at func(T) Cursor) laureltype.List[T] {
	if len(items) <= l.Limit {
		return laureltype.List[T]{Items: append([]T{}, items...)}
	}
	return laureltype.List[T]{Items: items[:l.Limit], NextCursor: at(items[l.Limit-1]).Encode(l.Scope)}
}
