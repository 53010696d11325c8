package view

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// extras each add something to entries, if the view or the board's rules ask for it. Rows are what the entries were
// made from.
var extras = []func(r *Reader, ctx context.Context, rows []ranking.Ranked, entries []laureltype.Entry) error{
	(*Reader).addLikes,
	(*Reader).addLiked,
	(*Reader).addProfiles,
	(*Reader).addZones,
	(*Reader).addPrevious,
	(*Reader).addMatches,
	(*Reader).prepareTiers,
}

func (r *Reader) addProfiles(ctx context.Context, _ []ranking.Ranked, entries []laureltype.Entry) error {
	if !r.asked.Profiles {
		return nil
	}
	profiles, err := r.views.People.Profiles(ctx, membersOf(entries))
	for i, profile := range profiles {
		entries[i].Profile = profile
	}
	return err
}

func membersOf(entries []laureltype.Entry) []string {
	return lists.Map(entries, func(e laureltype.Entry) string { return e.Member })
}
