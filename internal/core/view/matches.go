package view

import (
	"cmp"
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

const (
	// membersPerPage ends a page of matches early, once they have so many members between them.
	membersPerPage = 10_000

	queriesPerRead = 1000
)

// Match returns one of a board's matches.
func (v *Views) Match(ctx context.Context, board, id string, asked laureltype.MatchView) (laureltype.StoredMatch, error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.StoredMatch, _ error) {
		if err := b.CheckMatchID(id); err != nil {
			return none, err
		}
		results, err := b.Read(ctx, 0, []store.Query{{Op: store.Get, Table: layout.Matches, Key: id}})
		if err != nil {
			return none, err
		}
		m, err := match.Decode(results[0].Row)
		if err != nil || m == nil {
			return none, cmp.Or(err, rules.ErrNoMatch(id))
		}
		shown, err := showMatches(ctx, b, []*match.Match{m}, asked)
		if err != nil {
			return none, err
		}
		return shown[0], nil
	})
}

// Matches lists a board's matches, or a member's, newest first.
func (v *Views) Matches(ctx context.Context, board string, q laureltype.MatchQuery) (laureltype.List[laureltype.StoredMatch], error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (page laureltype.List[laureltype.StoredMatch], _ error) {
		list, listErr := cursor.Open(scope(b, "matches", q.Member, ""), q.Paging, cursor.DefaultLimit)
		if err := cmp.Or(b.CheckMatches(), listErr); err != nil {
			return page, err
		}
		page.Items = []laureltype.StoredMatch{}
		if q.Member != "" {
			if err := input.Member("member", q.Member); err != nil {
				return page, err
			}
			if hidden, err := hiddenAmong(ctx, b, []string{q.Member}, q.MatchView); err != nil || hidden[q.Member] {
				return page, err
			}
		}
		matches, more, err := findMatches(ctx, b, q.Member, list)
		if err != nil {
			return page, err
		}
		if more {
			page.NextCursor = cursor.Cursor{Position: matches[len(matches)-1].Position()}.Encode(list.Scope)
		}
		page.Items, err = showMatches(ctx, b, matches, q.MatchView)
		return page, err
	})
}

// findMatches reads a few at a time, since it cannot tell beforehand how many will fill the page.
func findMatches(ctx context.Context, b *catalog.Board, member string, list cursor.List) (matches []*match.Match, more bool, _ error) {
	members := 0
	for before := list.After.Position; ; {
		limit := min(list.Limit+1-len(matches), b.MatchesPerRead())
		rows, last, err := matchesBefore(ctx, b, member, before, limit)
		if err != nil {
			return nil, false, err
		}
		for _, row := range rows {
			if len(matches) == list.Limit || members >= membersPerPage {
				return matches, true, nil
			}
			m, err := match.Decode(row)
			if err != nil {
				return nil, false, err
			}
			matches, members = append(matches, m), members+len(slices.Collect(m.Members()))
		}
		if before = last; last == "" {
			return matches, false, nil
		}
	}
}

// matchesBefore returns the rows of the latest matches before a position, and the last one's position if more may follow.
func matchesBefore(ctx context.Context, b *catalog.Board, member, before string, limit int) (rows []store.Row, last string, _ error) {
	query := store.Query{Op: store.Range, Table: layout.Matches, Span: store.Span{To: before, Limit: limit, Reverse: true}}
	if member != "" {
		query = store.Query{Op: store.Range, Table: layout.MatchIndex, Span: layout.LatestSteps(member, "", before, limit)}
	}
	results, err := b.Read(ctx, 0, []store.Query{query})
	if err != nil {
		return nil, "", err
	}
	positions := lists.Map(results[0].Rows, func(row store.Row) string {
		if member == "" {
			return row.Value[:layout.MatchPositionSize]
		}
		name, _ := layout.ParseStepKey(row.Key)
		return name.Position
	})
	if len(positions) == limit {
		last = positions[limit-1]
	}
	if member == "" {
		return results[0].Rows, last, nil
	}
	results, err = readAll(ctx, b, lists.Map(positions, func(position string) store.Query {
		return store.Query{Op: store.Range, Table: layout.Matches, Span: store.Prefixed(position, 1)}
	}))
	for _, result := range results {
		rows = append(rows, result.Rows...) // none if the match has just been deleted
	}
	return rows, last, err
}

// readAll answers any number of queries of a board with one shard, without holding up its store.
func readAll(ctx context.Context, b *catalog.Board, queries []store.Query) (all []store.Result, _ error) {
	for some := range slices.Chunk(queries, queriesPerRead) {
		results, err := b.Read(ctx, 0, some)
		if err != nil {
			return nil, err
		}
		all = append(all, results...)
	}
	return all, nil
}

// hiddenAmong returns the members that a view must not name.
func hiddenAmong(ctx context.Context, b *catalog.Board, members []string, asked laureltype.MatchView) (map[string]bool, error) {
	if !asked.HideBanned {
		return nil, nil
	}
	statuses, err := readAll(ctx, b, lists.Map(members, func(member string) store.Query {
		return store.Query{Op: store.Get, Table: layout.Statuses, Key: member}
	}))
	hidden := map[string]bool{}
	for i := range statuses {
		hidden[members[i]] = plan.DecodeStatus(statuses[i].Row.Content).Banned()
	}
	return hidden, err
}

func showMatches(ctx context.Context, b *catalog.Board, matches []*match.Match, asked laureltype.MatchView) ([]laureltype.StoredMatch, error) {
	var members []string
	for _, m := range matches {
		members = slices.AppendSeq(members, m.Members())
	}
	hidden, err := hiddenAmong(ctx, b, members, asked)
	if err != nil {
		return nil, err
	}
	isUnnamed := func(member string) bool { return hidden[member] || match.IsAlias(member) }

	shown := make([]laureltype.StoredMatch, len(matches))
	var queries []store.Query
	var owners []*laureltype.StoredMatch // by query
	for i, m := range matches {
		shown[i] = laureltype.StoredMatch{ID: m.ID, Match: rules.ShowMatch(m, isUnnamed), Results: []laureltype.MatchResult{}}
		periods := b.PeriodsOf(m)
		if len(periods) == 0 {
			continue
		}
		shown[i].Period = b.ShowPeriod(periods[0], b.Catalog.Now())
		for member := range m.Members() {
			if !isUnnamed(member) {
				queries = append(queries, store.Query{Op: store.Get, Table: periods[0].Tables.Steps(), Key: layout.StepKey(member, "", m.Position())})
				owners = append(owners, &shown[i])
			}
		}
	}

	steps, err := readAll(ctx, b, queries)
	for i := range steps {
		if !steps[i].Row.Exists() {
			continue // the match is being amended
		}
		step, err := match.DecodeStep(steps[i].Row)
		if err != nil {
			return nil, err
		}
		owners[i].Results = append(owners[i].Results, laureltype.MatchResult{Member: step.Member, MatchOutcome: b.ShowStep(&step)})
	}
	return shown, err
}
