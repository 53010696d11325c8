package plan

import (
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// movement remembers how each ranking stood when the running interval began, without a snapshot. A member's first move
// in the interval copies their old place to one table, and every move keeps their new place in another. So the ranking
// as it stood is the ranking as it stands, less the second table, plus the first.
type movement struct{}

func newMovement(set *rules.Set) follower {
	if set.Rules.Movement == "" {
		return nil
	}
	return movement{}
}

func (m movement) follow(w *Writer, u update) error {
	if u.Was == u.Is || !w.HasMovement(u.Ranking) {
		return nil
	}
	interval, isFollowed := w.Interval(w.Now)
	if isFollowed {
		if err := m.note(w, layout.MovesIn(interval.ID, u.Table), u); err != nil {
			return err
		}
	}
	// A change that arrived just before the turn can be stored after one that arrived just after it.
	next, isFollowed := w.Interval(w.Now.Add(rules.MaxAhead))
	if !isFollowed || next.ID == interval.ID {
		return nil
	}
	moves := layout.MovesIn(next.ID, u.Table)
	if !w.Rows.Get(moves.After, w.Codec.Key(u.Member)).Exists() {
		return nil
	}
	return m.note(w, moves, u)
}

func (movement) note(w *Writer, moves layout.Moves, u update) error {
	key := w.Codec.Key(u.Member)
	after := w.Rows.Get(moves.After, key)
	hasStayed := u.Was.Exists() && u.Is.Exists() && w.Codec.SamePlace(u.Was.Value, u.Is.Value)
	var earlier string
	switch {
	case after.Exists():
		earlier = moves.Earlier(after)
	case hasStayed:
		return nil // a ban takes the member out of both orders alike
	case u.Was.Exists() && !w.IsProvisional(u.Was):
		was, err := w.Codec.Decode(u.Was.Value)
		if err != nil {
			return err
		}
		place := sortkey.Entry{Columns: was.Columns, At: was.At, Seen: was.At}
		if w.Codec.MaxParts != 0 {
			place.Extra = was.Extra
		}
		earlier = w.Codec.Encode(&place)
	}

	// The rows of a member who has been removed stay, hidden, in case they enter again.
	now := store.Content{Value: u.Was.Value, State: store.Hidden}
	if u.Is.Exists() {
		now = u.Is
	}
	size := moves.After.SortSize
	w.Rows.Set(moves.After, key, store.Content{Value: now.Value[:size] + earlier, State: now.State})
	if earlier != "" && now.State != after.State {
		w.Rows.Set(moves.Before, key, store.Content{Value: earlier[:size], State: now.State})
	}
	return nil
}
