package view

import (
	"context"
	"errors"
	"strings"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// checkCompare refuses a comparison that cannot be made, and finds the ranking of another period if it is with one.
func (r *Reader) checkCompare() (err error) {
	switch r.asked.Compare {
	case "":
		return nil
	case laureltype.CompareStart:
		return r.checkMovement()
	}
	other := r.asked
	other.Period, other.Compare = r.asked.Compare, ""
	r.compared, err = r.views.Reader(r.Board, other)
	if refusal, isRefused := errors.AsType[*laureltype.Error](err); isRefused && refusal.Field == "period" {
		aboutCompare := *refusal
		aboutCompare.Field, aboutCompare.Detail = "compare", "compare: "+strings.TrimPrefix(refusal.Detail, "period: ")
		return &aboutCompare
	}
	return err
}

func (r *Reader) checkMovement() error {
	switch {
	case r.Board.Rules.Movement == "":
		return fault.Invalid("compare", `compare is "start", which needs the rule movement; set that, or compare with a period such as "day-1"`)
	case !r.Board.HasMovement(r.Ranking):
		return fault.Invalid("compare", `compare is "start", which is not kept for windows and teams; compare with a period instead`)
	}
	return nil
}

// addPrevious adds to each entry where it stood in another period, or when the running interval began.
func (r *Reader) addPrevious(ctx context.Context, rows []ranking.Ranked, entries []laureltype.Entry) error {
	switch {
	case len(rows) == 0:
		return nil
	case r.compared != nil:
		return r.compared.fillPreviousPlaces(ctx, entries)
	}
	return r.addPlacesAtStart(ctx, rows, entries)
}

// fillPreviousPlaces sets the previous rank and score of some entries from where their members stand in this ranking.
func (r *Reader) fillPreviousPlaces(ctx context.Context, entries []laureltype.Entry) error {
	members := membersOf(entries)
	keys := ranking.ByShard(members, r.Rows.Source.Shards(), func(i int) string { return r.Codec.Key(members[i]) })
	peers, _, err := r.Rows.Among(ctx, keys, func(int, string) bool { return true })
	if err != nil {
		return err
	}
	places := make(map[string]*laureltype.Previous, len(peers))
	for _, peer := range peers {
		if places[r.Codec.Member(peer.Key)], err = r.previous(peer.Row, peer.Overall); err != nil {
			return err
		}
	}
	for i := range entries {
		entries[i].Previous = places[entries[i].Member]
	}
	return nil
}

func (r *Reader) addPlacesAtStart(ctx context.Context, rows []ranking.Ranked, entries []laureltype.Entry) error {
	// The clock is read again: the rows may hold moves of an interval that has begun since the call did.
	interval, isFollowed := r.Board.Interval(r.views.Catalog.Now())
	if !isFollowed {
		return nil
	}
	moves := layout.MovesIn(interval.ID, r.Ranking.Table)
	moved, err := ranking.GetMembers(ctx, r.Rows.Source, moves.After, membersOf(entries), r.Codec.Key)
	if err != nil {
		return err
	}
	var earlier []store.Row
	var owners []*laureltype.Entry
	for i, row := range rows {
		if moved[i].Exists() {
			row.Value = moves.Earlier(moved[i].Content)
		}
		if row.Value != "" {
			earlier, owners = append(earlier, row.Row), append(owners, &entries[i])
		}
	}
	ranks, err := r.Rows.RanksBefore(ctx, moves, earlier)
	if err != nil {
		return err
	}
	for i, entry := range owners {
		if entry.Previous, err = r.previous(earlier[i], ranks[i]); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reader) previous(row store.Row, rank int) (*laureltype.Previous, error) {
	stored, err := r.Codec.Decode(row.Value)
	if err != nil {
		return nil, err
	}
	return &laureltype.Previous{Rank: rank, Score: r.Number(0, r.ScoreNow(&stored, r.now))}, nil
}
