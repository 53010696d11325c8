// Package match holds a match as it is stored, and what playing it does to its members. It is pure, and knows no
// periods or tables.
//
// A [Match] is a fact: only an amendment, an erasure or a clear changes it. All else is worked out from the matches. Each
// is split into one [Heat] for the whole board and one for each segment. Playing a heat gives each member a [Step], and
// a member's steps lead to the [State] that their entry holds.
package match

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/compact"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// ErrDamaged means that a stored value was not written by this package.
var ErrDamaged = fmt.Errorf("among the board's matches, %w", sortkey.ErrDamaged)

// Match is a result between sides, or an adjustment. Times are in microseconds since 1970.
type Match struct {
	ID     string
	At     int64
	Serial int64 // rises with each match that the board gets, and so orders those of one time

	Sides    []Side
	Weight   float64
	Segments []string // of all sides, as name:value
	Data     string

	// LeftOut are the rankings that it falls in but does not count in: they had closed, or have been cleared since.
	LeftOut []Scope
}

// Side is some members who share a result. Each member of an adjustment is a side.
type Side struct {
	Members  []string
	Segments []string // besides the match's

	Kind      Kind
	Value     float64 // the score, the place or the adjustment
	Advantage float64
	Deviation float64 // that an adjustment sets, unless it is 0
}

// Kind says what a side's value is.
type Kind uint8

// The kinds of side. They are stored.
const (
	Scored Kind = iota
	Placed
	Unfinished
	Adjusted
)

// Scope is some rankings. An empty field stands for all.
type Scope struct {
	Period  layout.Period
	Segment string
}

// IsAdjustment reports whether it adjusts its members, and so is not a match played.
func (m *Match) IsAdjustment() bool { return m.Sides[0].Kind == Adjusted }

// Position is its place in the order of play.
func (m *Match) Position() string { return layout.MatchPosition(m.At, m.Serial) }

// IsLeftOut reports whether it does not count in a ranking that it falls in.
func (m *Match) IsLeftOut(period layout.Period, segment string) bool {
	return slices.ContainsFunc(m.LeftOut, func(s Scope) bool {
		return (s.Period == "" || s.Period == period) && (s.Segment == "" || s.Segment == segment)
	})
}

// Members yields the members of every side, aliases included.
func (m *Match) Members() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range m.Sides {
			for _, member := range m.Sides[i].Members {
				if !yield(member) {
					return
				}
			}
		}
	}
}

// Rename replaces a member with another.
func (m *Match) Rename(member, to string) {
	for _, side := range m.Sides {
		if i := slices.Index(side.Members, member); i >= 0 {
			side.Members[i] = to
		}
	}
}

// An erased member's matches must go on giving their opponents the same ratings, so an alias takes their place in
// all of them. It is random, begins with a control character as no member does, and has no entries.
const aliasPrefix = "\x01"

// Alias makes an alias of some random text. With no text it stands for an alias that is not known yet.
func Alias(random string) string { return aliasPrefix + random }

// IsAlias reports whether a side's member is one who has been erased.
func IsAlias(member string) bool { return strings.HasPrefix(member, aliasPrefix) }

// Content is the match as it is stored: its position, and then its other fields in order.
func (m *Match) Content() store.Content {
	w := append(make(compact.Writer, 0, 128), m.Position()...)
	w.Count(len(m.Sides))
	for _, side := range m.Sides {
		w.Texts(side.Members)
		w.Texts(side.Segments)
		w.Count(int(side.Kind))
		w.Float(side.Value)
		w.Float(side.Advantage)
		w.Float(side.Deviation)
	}
	w.Float(m.Weight)
	w.Texts(m.Segments)
	w.Text(m.Data)
	w.Count(len(m.LeftOut))
	for _, scope := range m.LeftOut {
		w.Text(string(scope.Period))
		w.Text(scope.Segment)
	}
	return store.Listing(string(w))
}

// Decode reads a row of [layout.Matches]. It returns nil for one that is absent.
func Decode(row store.Row) (*Match, error) {
	if !row.Exists() {
		return nil, nil
	}
	if len(row.Value) < layout.MatchPositionSize {
		return nil, ErrDamaged
	}
	m := &Match{ID: row.Key, At: sortkey.Int(row.Value), Serial: sortkey.Int(row.Value[sortkey.IntSize:])}
	r := compact.Read(row.Value[layout.MatchPositionSize:])
	m.Sides = make([]Side, r.Length())
	for i := range m.Sides {
		m.Sides[i] = Side{Members: r.Texts(), Segments: r.Texts(), Kind: Kind(r.Count()), Value: r.Float(), Advantage: r.Float(), Deviation: r.Float()}
		if len(m.Sides[i].Members) == 0 || m.Sides[i].Kind > Adjusted {
			return nil, ErrDamaged
		}
	}
	m.Weight, m.Segments, m.Data = r.Float(), r.Texts(), r.Text()
	for range r.Length() {
		m.LeftOut = append(m.LeftOut, Scope{layout.Period(r.Text()), r.Text()})
	}
	if !r.IsDone() || len(m.Sides) == 0 || len(m.Sides) == 1 && !m.IsAdjustment() {
		return nil, ErrDamaged
	}
	return m, nil
}
