package view

import (
	"strings"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/fault"
)

// scope names one of a board's lists, so that its cursors are good for no other.
func scope(b *catalog.Board, list, of, variant string) string {
	return strings.Join([]string{list, b.ID, of, variant}, "\x00")
}

// periodNameFor lets a cursor go on in its own period after a relative name such as "day" has moved on to the next. It
// refuses a cursor of another id or kind.
func periodNameFor(b *catalog.Board, list cursor.List, asked string) (string, error) {
	own := list.After.Period
	if own == "" {
		return asked, nil
	}
	if asked == "" || asked == own {
		return own, nil
	}
	p, err := b.Named(asked, b.Catalog.Now())
	if err != nil {
		return "", err
	}
	ownKind, _ := calendar.KindOf(own)
	if p.ID == asked || p.Kind != ownKind {
		return "", fault.Invalid("cursor", "cursor is from period %s, not %s; send it with the same query", fault.Quote(own), fault.Quote(asked))
	}
	return own, nil
}

// periodFor is the period that a page of a list within one period is from.
func periodFor(b *catalog.Board, list cursor.List, asked string) (*rules.Period, error) {
	name, err := periodNameFor(b, list, asked)
	if err != nil {
		return nil, err
	}
	return b.Kept(name, b.Catalog.Now())
}
