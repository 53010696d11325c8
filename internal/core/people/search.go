package people

import (
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/names"
	"github.com/laurelrank/laurel/laureltype"
)

const defaultSearchLimit = 20

// match is a profile that a search has found, and the key in the index that it is listed at.
type match struct {
	key     string
	profile laureltype.MemberProfile
}

// Search lists the profiles in whose name a word begins with some text, in order of that word.
func (p *People) Search(ctx context.Context, name string, paging laureltype.Paging) (laureltype.List[laureltype.MemberProfile], error) {
	var none laureltype.List[laureltype.MemberProfile]
	if err := input.Text("name", name, input.MaxTitleBytes); err != nil {
		return none, err
	}
	folded := names.Fold(name)
	if folded == "" {
		return none, fault.Invalid("name", "name %s has nothing to search for; send the start of a word", fault.Quote(name))
	}
	list, err := cursor.Open("names\x00"+folded, paging, defaultSearchLimit)
	if err != nil {
		return none, err
	}
	matches, err := p.matches(ctx, folded, list)
	if err != nil {
		return none, fault.Public(err)
	}
	page := cursor.Page(list, matches, func(last match) cursor.Cursor { return cursor.Cursor{Position: last.key} })
	profiles := lists.Map(page.Items, func(m match) laureltype.MemberProfile { return m.profile })
	return laureltype.List[laureltype.MemberProfile]{Items: profiles, NextCursor: page.NextCursor}, nil
}

// matches returns more than a page of them, if there are that many.
func (p *People) matches(ctx context.Context, folded string, list cursor.List) (found []match, _ error) {
	span := store.Prefixed(names.Term(folded), 0)
	span.From = max(span.From, list.From())
	for more := span.From < span.To; more && len(found) <= list.Limit; {
		var keys []string
		var err error
		if keys, more, err = p.firstKeys(ctx, span, list.Limit+1); err != nil {
			return nil, err
		}
		if found, err = p.appendMatches(ctx, found, keys, folded); err != nil {
			return nil, err
		}
		if more {
			span.From = store.After(keys[len(keys)-1])
		}
	}
	return found, nil
}

// firstKeys returns up to count of the first keys in a span of the index, over all shards, and whether more may follow.
func (p *People) firstKeys(ctx context.Context, span store.Span, count int) (keys []string, more bool, _ error) {
	span.Limit = 2*count/p.Shards() + 4 // members are spread by a hash, so a shard seldom has more of the first than this
	answers, err := ranking.Ask(ctx, p, func(int) []store.Query {
		return []store.Query{{Op: store.Range, Table: layout.Names, Span: span}}
	})
	if err != nil {
		return nil, false, err
	}
	known := span.To // every key before this one has been read
	for _, results := range answers {
		rows := results[0].Rows
		keys = append(keys, lists.Map(rows, func(row store.Row) string { return row.Key })...)
		if len(rows) == span.Limit {
			known = min(known, store.After(rows[len(rows)-1].Key))
		}
	}
	slices.Sort(keys)
	end, _ := slices.BinarySearch(keys, known)
	end = min(end, count)
	return keys[:end], end < len(keys) || known != span.To, nil
}

// appendMatches lists a member only at the first of their terms that matches, so that they appear on one page only.
func (p *People) appendMatches(ctx context.Context, found []match, keys []string, folded string) ([]match, error) {
	members := lists.Map(keys, func(key string) string {
		_, member := layout.SplitPair(key)
		return member
	})
	rows, err := ranking.GetMembers(ctx, p, layout.Profiles, members, func(member string) string { return member })
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		profile, _ := DecodeProfile(row) // a damaged profile fails alone, when it is asked for
		if profile == nil {
			continue
		}
		term, matches := names.FirstMatch(profile.Name, folded)
		if matches && layout.Pair(term, members[i]) == keys[i] {
			found = append(found, match{keys[i], laureltype.MemberProfile{Member: members[i], Profile: *profile}})
		}
	}
	return found, nil
}
