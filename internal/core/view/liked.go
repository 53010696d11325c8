package view

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

func checkLikedBy(liker string) error {
	if liker == "" {
		return nil
	}
	return input.Member("liked_by", liker)
}

// addLiked marks the entries that the view's liker likes.
func (r *Reader) addLiked(ctx context.Context, _ []ranking.Ranked, entries []laureltype.Entry) error {
	period := r.Ranking.Period
	pairWithLiker := func(member string) string { return layout.Pair(member, r.asked.LikedBy) }
	likes, err := ranking.GetMembers(ctx, r.Rows.Source, period.Tables.Likes().Forward, membersOf(entries), pairWithLiker)
	if err != nil {
		return err
	}
	var liked []*laureltype.Entry
	var members []string
	for i, like := range likes {
		if like.Exists() {
			liked, members = append(liked, &entries[i]), append(members, entries[i].Member)
		}
	}

	// A like of an entry that counts none was for an earlier entry, and is about to be deleted.
	rows, err := ranking.GetMembers(ctx, r.Rows.Source, period.Whole, members, r.Codec.Key)
	for i, row := range rows {
		liked[i].Liked = r.Likes(row.Content) > 0
	}
	return err
}
