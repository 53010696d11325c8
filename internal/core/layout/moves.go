package layout

import (
	"strings"

	"github.com/laurelrank/laurel/internal/store"
)

// AllMoves is the prefix of the tables of every [Moves].
const AllMoves = "moves/"

// Moves are the tables that hold, for one ranking, the members who have moved in it during one interval. Both are
// sorted as the ranking is, and a member's rows are listed only while their entry is.
type Moves struct {
	Before store.Table // member → [their place when the interval began], if they had one
	After  store.Table // member → [their place now][the entry that they had then, without its data]
}

// MovesPrefix begins the names of all tables of an interval, which is named as a period of its kind is.
func MovesPrefix(interval string) string { return AllMoves + interval + "/" }

// IntervalOf returns the interval that a table under [AllMoves] belongs to.
func IntervalOf(t store.Table) string {
	interval, _, _ := strings.Cut(strings.TrimPrefix(t.Name, AllMoves), "/")
	return interval
}

// RankingMovedIn returns the name of the ranking that a table under [AllMoves] belongs to.
func RankingMovedIn(t store.Table) string {
	_, name, _ := strings.Cut(strings.TrimPrefix(t.Name, MovesPrefix(IntervalOf(t))), "/")
	return name
}

// MovesIn returns the moves in a ranking during an interval.
func MovesIn(interval string, ranking store.Table) Moves {
	moves := Moves{Before: ranking, After: ranking}
	moves.Before.Name = MovesPrefix(interval) + "before/" + ranking.Name
	moves.After.Name = MovesPrefix(interval) + "after/" + ranking.Name
	return moves
}

// Earlier returns, from a row of After, the entry that the member had when the interval began, or "" if they had none.
func (m Moves) Earlier(after store.Content) string { return after.Value[m.After.SortSize:] }
