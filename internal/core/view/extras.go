package view

import (
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// extra adds something to entries, for which it may read more than the rows that they were made from.
type extra struct {
	isWanted func(*Reader) bool
	add      func(r *Reader, ctx context.Context, rows []ranking.Ranked, entries []laureltype.Entry) error
}

var extras = []extra{
	{func(r *Reader) bool { return r.asked.Likes }, (*Reader).addLikes},
	{func(r *Reader) bool { return r.asked.LikedBy != "" }, (*Reader).addLiked},
	{func(r *Reader) bool { return r.asked.Profiles }, (*Reader).addProfiles},
	{(*Reader).isLeagueGroup, (*Reader).addZones},
	{func(r *Reader) bool { return r.asked.Compare != "" }, (*Reader).addPrevious},
	{func(r *Reader) bool { return r.asked.Matches && r.Scoring != nil }, (*Reader).addMatches},
	{(*Reader).TiersNeedParts, (*Reader).prepareTiers},
}

func (r *Reader) hasExtras() bool {
	return slices.ContainsFunc(extras, func(e extra) bool { return e.isWanted(r) })
}

func (r *Reader) addExtras(ctx context.Context, rows []ranking.Ranked, entries []laureltype.Entry) error {
	for _, e := range extras {
		if !e.isWanted(r) {
			continue
		}
		if err := e.add(r, ctx, rows, entries); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reader) addProfiles(ctx context.Context, _ []ranking.Ranked, entries []laureltype.Entry) error {
	profiles, err := r.views.People.Profiles(ctx, membersOf(entries))
	for i, profile := range profiles {
		entries[i].Profile = profile
	}
	return err
}

func membersOf(entries []laureltype.Entry) []string {
	return lists.Map(entries, func(e laureltype.Entry) string { return e.Member })
}
