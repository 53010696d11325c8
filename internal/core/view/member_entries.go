package view

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// No index says which boards a member is on, since every submission would pay for it. The boards are asked, many at
// a time, and one that the member is not on costs one read.

const (
	maxNamedBoards = 100
	boardsPerPage  = 1000 // a page ends after asking this many, however few entries it has
	boardsPerWave  = 128  // the most that are asked together
	leastWave      = 16   // and the fewest, however little room the page has left
)

// audiences go from the narrowest to the widest.
var audiences = []laureltype.Audience{
	laureltype.AudienceServer, laureltype.AudienceFriends, laureltype.AudiencePlayers, laureltype.AudiencePublic,
}

// memberSearch looks for one member's entry on many boards.
type memberSearch struct {
	views  *Views
	member string
	query  laureltype.MemberEntriesQuery
	list   cursor.List
}

// MemberEntries lists a member's entry on each board, in order of the boards' ids.
func (v *Views) MemberEntries(ctx context.Context, member string, q laureltype.MemberEntriesQuery) (laureltype.List[laureltype.BoardStanding], error) {
	var none laureltype.List[laureltype.BoardStanding]
	list, listErr := cursor.Open("member entries\x00"+member, q.Paging, cursor.DefaultLimit)
	if err := cmp.Or(input.Member("member", member), listErr, checkMemberEntries(q)); err != nil {
		return none, err
	}
	search := &memberSearch{views: v, member: member, query: q, list: list}
	page, err := search.page(ctx)
	if err != nil || !q.Profiles || len(page.Items) == 0 {
		return page, fault.Public(err)
	}
	profiles, err := v.People.Profiles(ctx, []string{member})
	if err != nil {
		return none, fault.Public(err)
	}
	for i := range page.Items {
		page.Items[i].Profile = profiles[0]
	}
	return page, nil
}

// checkMemberEntries refuses what no board could take.
func checkMemberEntries(q laureltype.MemberEntriesQuery) error {
	if err := input.Length("boards", len(q.Boards), maxNamedBoards); err != nil {
		return err
	}
	for _, id := range q.Boards {
		if err := input.BoardID(id); err != nil {
			return fault.Invalid("boards", "boards: %v", err)
		}
	}
	if _, wellFormed := calendar.KindOf(q.Period); q.Period != "" && !wellFormed {
		return fault.Invalid("period", "period %s is not a period; write an id such as 2026-W13, a kind such as week, or a step back such as week-1",
			fault.Quote(q.Period))
	}
	if q.Timezone != "" {
		if _, err := rules.LoadZone(q.Timezone); err != nil {
			return err
		}
	}
	return cmp.Or(checkPrefix(q.Prefix), checkLikedBy(q.LikedBy), input.Choice("OpenTo", cmp.Or(q.OpenTo, audiences[0]), audiences...))
}

func (s *memberSearch) page(ctx context.Context) (none laureltype.List[laureltype.BoardStanding], _ error) {
	var found []laureltype.BoardStanding
	var wave []string
	asked := 0
	for id, err := range s.boards(ctx) {
		if err != nil {
			return none, err
		}
		isFull := len(wave) == min(max(s.list.Limit+1-len(found), leastWave), boardsPerWave)
		if isFull || asked == boardsPerPage {
			if found, err = s.ask(ctx, wave, found); err != nil {
				return none, err
			}
			if len(found) > s.list.Limit {
				return s.cut(found), nil
			}
			if asked == boardsPerPage {
				page := s.cut(found)
				page.NextCursor = cursor.Cursor{Position: wave[len(wave)-1]}.Encode(s.list.Scope)
				return page, nil
			}
			wave = nil
		}
		wave = append(wave, id)
		asked++
	}
	found, err := s.ask(ctx, wave, found)
	if err != nil {
		return none, err
	}
	return s.cut(found), nil
}

func (s *memberSearch) cut(found []laureltype.BoardStanding) laureltype.List[laureltype.BoardStanding] {
	return cursor.Page(s.list, found, func(last laureltype.BoardStanding) cursor.Cursor { return cursor.Cursor{Position: last.Board} })
}

// boards yields the ids to ask, in order. It passes over the catalog's boards that the caller may not read, or a
// cursor could name one.
func (s *memberSearch) boards(ctx context.Context) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		if len(s.query.Boards) > 0 {
			for _, id := range slices.Compact(slices.Sorted(slices.Values(s.query.Boards))) {
				isWanted := id >= s.list.From() && strings.HasPrefix(id, s.query.Prefix)
				if isWanted && !yield(id, nil) {
					return
				}
			}
			return
		}
		for b, err := range s.views.readableBoards(ctx, s.query.Prefix, s.list.From()) {
			if err != nil {
				yield("", err)
				return
			}
			if s.mayRead(b) && !yield(b.ID, nil) {
				return
			}
		}
	}
}

func (s *memberSearch) mayRead(b *catalog.Board) bool {
	return slices.Index(audiences, b.Rules.Access.Read) >= slices.Index(audiences, s.query.OpenTo)
}

// ask asks some boards at once, and appends the entries that they have.
func (s *memberSearch) ask(ctx context.Context, boards []string, found []laureltype.BoardStanding) ([]laureltype.BoardStanding, error) {
	answers := make([]*laureltype.BoardStanding, len(boards))
	var asking errgroup.Group
	for i, id := range boards {
		asking.Go(func() (err error) {
			answers[i], err = s.entryOn(ctx, id)
			return err
		})
	}
	if err := asking.Wait(); err != nil {
		return nil, err
	}
	for _, answer := range answers {
		if answer != nil {
			found = append(found, *answer)
		}
	}
	return found, nil
}

// entryOn returns nil for a board that has nothing to show.
func (s *memberSearch) entryOn(ctx context.Context, board string) (*laureltype.BoardStanding, error) {
	q := &s.query
	asked := laureltype.View{Period: q.Period, Timezone: q.Timezone, Likes: q.Likes, LikedBy: q.LikedBy}
	found, err := catalog.With(ctx, s.views.Catalog.Handle(board), func(b *catalog.Board) (*laureltype.BoardStanding, error) {
		if !s.mayRead(b) {
			return nil, nil
		}
		r, err := s.views.Reader(b, asked)
		if err != nil {
			return nil, err
		}
		standing, err := r.Standing(ctx, s.member)
		return &laureltype.BoardStanding{Board: b.ID, Period: b.ShowPeriod(r.Ranking.Period, r.now), Standing: standing}, err
	})
	if !errors.Is(err, laureltype.ErrUnavailable) {
		return found, nil // any other refusal says that there is no such board, period or entry
	}
	if listing, findErr := s.views.Catalog.Find(ctx, board); findErr == nil && listing.Board == nil {
		s.views.warnOfUnreadable(listing)
		return nil, nil
	}
	return nil, err
}
