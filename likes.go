package laurel

import (
	"cmp"
	"context"
	"errors"

	"github.com/laurelrank/laurel/internal/cursor"
	"github.com/laurelrank/laurel/internal/lane"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// The number of an entry's likes is in its whole-board row, so it goes in the very write that removes the entry.
// The likers, who may be many, are deleted afterwards. Until then they are orphans, known by the count being zero:
// no read shows them, and the first new like clears them.

var errOrphans = errors.New("the likers of an earlier entry are still there")

// Like has liker like a member's entry in a period, once, and returns its likes. The segments of a period share them.
func (b Board) Like(ctx context.Context, member, liker, period string) (likes int, err error) {
	return b.setLike(ctx, member, liker, period, true)
}

// Unlike takes a like back, if there is one, and returns the entry's likes.
func (b Board) Unlike(ctx context.Context, member, liker, period string) (likes int, err error) {
	return b.setLike(ctx, member, liker, period, false)
}

// Likes lists who likes a member's entry in a period.
func (b Board) Likes(ctx context.Context, member, period string, paging Paging) (Likes, error) {
	return attempt(ctx, b, func(b *board) (Likes, error) {
		list, err := paging.open(b.scope("likes", member, ""), defaultListLimit)
		if err = cmp.Or(checkMember("member", member), err); err != nil {
			return Likes{}, err
		}
		p, err := list.readable(b, period)
		if err != nil {
			return Likes{}, err
		}
		likers := p.tables.Likes().From(member, list.limit+1)
		likers.Span.From += list.from()
		results, err := b.Read(ctx, b.shardOf(member), []store.Query{{Op: store.Get, Table: p.whole, Key: b.Codec.Key(member)}, likers})
		if err != nil {
			return Likes{}, err
		}
		if results[0].Row.State != store.Listed {
			return Likes{}, b.errNoEntry(member, p, "")
		}
		count, members := b.likesOf(results[0].Row.Content), layout.Targets(results[1].Rows)
		if count == 0 {
			members = nil
		}
		page := pageOf(list, members, func(liker string) cursor.Cursor { return cursor.Cursor{Period: p.ID, Position: liker} })
		return Likes{count, page.Items, page.NextCursor}, nil
	})
}

func (b Board) setLike(ctx context.Context, member, liker, period string, liked bool) (int, error) {
	return attemptWrite(ctx, b, func(b *board) (int, error) {
		p, err := b.readable(period, b.db.now())
		if err = cmp.Or(checkMember("member", member), checkMember("liker", liker), err); err != nil {
			return 0, err
		}
		for {
			likes, err := b.like(ctx, likedEntry{p.tables, member}, liker, liked)
			switch {
			case errors.Is(err, ErrEntryNotFound):
				return 0, b.errNoEntry(member, p, "")
			case !errors.Is(err, errOrphans):
				return likes, err
			}
			if err := b.clearOrphans(ctx, likedEntry{p.tables, member}); err != nil {
				return 0, err
			}
		}
	})
}

// likedEntry is what likes belong to.
type likedEntry struct {
	period layout.Period
	member string
}

func (b *board) planLiked(tx *lane.Tx, e likedEntry) *lane.Cell {
	return tx.Row(b.tableNamed(e.period.RankingName("")), b.Codec.Key(e.member), 0)
}

func (b *board) like(ctx context.Context, e likedEntry, liker string, liked bool) (int, error) {
	return transact(ctx, b.laneOf(e.member).DoOne, e.member, func(tx *lane.Tx) func() (int, error) {
		row := b.planLiked(tx, e)
		like, anyLiker := planLink(tx, e.period.Likes(), e.member, liker), tx.Read(e.period.Likes().From(e.member, 1))
		return func() (int, error) {
			content := row.Content()
			switch orphaned := b.likesOf(content) == 0; {
			case liked && content.State != store.Listed:
				return 0, ErrEntryNotFound
			case liked && orphaned && len(anyLiker.Result().Rows) > 0:
				return 0, errOrphans
			case !liked && orphaned:
				like.set(false)
				return 0, nil
			}
			entry, err := b.Codec.Decode(content.Value)
			if err != nil {
				return 0, err
			}
			entry.Likes += int64(like.set(liked))
			row.Set(store.Content{Value: b.Codec.Encode(&entry), State: content.State})
			return int(entry.Likes), nil
		}
	})
}

// clearOrphans deletes the likers of an entry that is gone, unless a new one has been liked since.
func (b *board) clearOrphans(ctx context.Context, e likedEntry) error {
	for {
		more, err := transact(ctx, b.laneOf(e.member).DoAlone, e.member, func(tx *lane.Tx) func() (bool, error) {
			row, likers := b.planLiked(tx, e), tx.Read(e.period.Likes().From(e.member, sweepPage))
			return func() (bool, error) {
				if b.likesOf(row.Content()) > 0 {
					return false, nil
				}
				for _, liker := range layout.Targets(likers.Result().Rows) {
					knownLink(tx, e.period.Likes(), e.member, liker, true).set(false)
				}
				return len(likers.Result().Rows) == sweepPage, nil
			}
		})
		if !more {
			return err
		}
	}
}

// appendLiked notes a row that has left a ranking, if it leaves likers behind.
func (b *board) appendLiked(liked []likedEntry, ranking store.Table, gone store.Row) []likedEntry {
	if b.likesOf(gone.Content) == 0 {
		return liked
	}
	period, _ := layout.ParsePeriod(ranking.Name)
	return append(liked, likedEntry{period, b.Codec.Member(gone.Key)})
}

// forgetLikes tidies up after a write that has succeeded, so a failure here is not the caller's.
func (b *board) forgetLikes(ctx context.Context, gone []likedEntry) {
	for _, e := range gone {
		ctx := context.WithoutCancel(ctx)
		if err := unlessGone(b.db.boardAt(b.ref()).do(ctx, func(b *board) error { return b.clearOrphans(ctx, e) })); err != nil {
			b.db.options.Logger.Warn("the likers of a removed entry stay stored, unseen, until the member is next liked or removed", "board", b.id, "error", err)
			return
		}
	}
}

func (r *ruleset) likesOf(c store.Content) int {
	if c.State == store.Absent {
		return 0
	}
	entry, _ := r.Codec.Decode(c.Value) // damage is reported wherever the entry itself is read
	return int(entry.Likes)
}
