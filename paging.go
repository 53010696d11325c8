package laurel

import (
	"strings"

	"github.com/laurelrank/laurel/internal/calendar"
	"github.com/laurelrank/laurel/internal/cursor"
	"github.com/laurelrank/laurel/internal/store"
)

const defaultListLimit = 100

// listing is a checked [Paging].
type listing struct {
	scope string
	limit int
	after cursor.Cursor // zero on the first page
}

// scope names one of the board's lists, so that its cursors are good for no other.
func (b *board) scope(list, of, variant string) string {
	return strings.Join([]string{list, b.id, of, variant}, "\x00")
}

func (p Paging) open(scope string, defaultLimit int) (list listing, err error) {
	list.scope = scope
	if list.limit, err = countOr("limit", p.Limit, defaultLimit); err != nil || p.Cursor == "" {
		return list, err
	}
	var ok bool
	if list.after, ok = cursor.Decode(scope, p.Cursor); !ok {
		return list, invalid("cursor %s is not from this list; send a next_cursor back unchanged, with the same query", quoted(p.Cursor))
	}
	return list, nil
}

// from is the first position that the page may hold.
func (l listing) from() string {
	if l.after.Position == "" {
		return ""
	}
	return store.After(l.after.Position)
}

// periodFor keeps a cursor in its own period when the clock has moved "day" on, but refuses another id or kind.
func (l listing) periodFor(b *board, asked string) (string, error) {
	if l.after.Period == "" {
		return asked, nil
	}
	if asked != "" && asked != l.after.Period {
		p, err := b.named(asked, b.db.now())
		if err != nil {
			return "", err
		}
		if kind, _ := calendar.KindOf(l.after.Period); p.ID == asked || p.Kind != kind {
			return "", invalid("cursor is from period %s, not %s; send it with the same query", quoted(l.after.Period), quoted(asked))
		}
	}
	return l.after.Period, nil
}

// pageOf cuts items, which go beyond the limit if more follow, to one page.
func pageOf[T any](l listing, items []T, at func(T) cursor.Cursor) List[T] {
	if len(items) <= l.limit {
		return List[T]{Items: append([]T{}, items...)}
	}
	return List[T]{Items: items[:l.limit], NextCursor: at(items[l.limit-1]).Encode(l.scope)}
}

// readable is the period that a page of a list within one period is from.
func (l listing) readable(b *board, asked string) (*period, error) {
	id, err := l.periodFor(b, asked)
	if err != nil {
		return nil, err
	}
	return b.readable(id, b.db.now())
}
