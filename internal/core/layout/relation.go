package layout

import (
	"strings"

	"github.com/laurelrank/laurel/internal/store"
)

// Relation is a set of pairs of ids, kept in both directions so that erasure finds a member at either end.
// Both tables are in the partition of the pair's first id.
type Relation struct {
	Forward  store.Table // Pair(from, to)
	Backward store.Table // Pair(to, from)
}

const pairSeparator = "\x00"

const backwardSuffix = "-back"

func relation(name string) Relation {
	return Relation{Forward: store.Table{Name: name}, Backward: store.Table{Name: name + backwardSuffix}}
}

// RelationFrom returns the relation in which one of its two tables leads forward.
func RelationFrom(t store.Table) Relation {
	if name, isBackward := strings.CutSuffix(t.Name, backwardSuffix); isBackward {
		return relation(name).Inverse()
	}
	return relation(t.Name)
}

// Inverse is the relation read from the other end.
func (r Relation) Inverse() Relation { return Relation{Forward: r.Backward, Backward: r.Forward} }

// From reads the first limit pairs that start at an id, in byte order of their other end.
func (r Relation) From(id string, limit int) store.Query {
	return store.Query{Op: store.Range, Table: r.Forward, Span: PairsFrom(id, limit)}
}

// PairsFrom is the span of the keys that [Pair] makes of an id and any other.
func PairsFrom(id string, limit int) store.Span { return store.Prefixed(id+pairSeparator, limit) }

// Pair is the key of a pair.
func Pair(from, to string) string { return from + pairSeparator + to }

// SplitPair is the inverse of Pair.
func SplitPair(key string) (from, to string) {
	from, to, _ = strings.Cut(key, pairSeparator)
	return from, to
}

// Targets are the other ends of the rows that [Relation.From] found.
func Targets(rows []store.Row) []string {
	targets := make([]string, len(rows))
	for i, row := range rows {
		_, targets[i] = SplitPair(row.Key)
	}
	return targets
}
