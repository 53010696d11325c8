package lists

import (
	"iter"

	"github.com/laurelrank/laurel/laureltype"
)

const pageSize = 1000

// Walk yields the items of every page that read gives, following the cursors to the end. It yields an error only
// last, and can be ranged over more than once.
func Walk[T any](read func(laureltype.Paging) (laureltype.List[T], error)) iter.Seq2[T, error] {
	return WalkFrom(laureltype.Paging{}, read)
}

// WalkFrom is [Walk] from a cursor, or with pages of another size than the largest.
func WalkFrom[T any](start laureltype.Paging, read func(laureltype.Paging) (laureltype.List[T], error)) iter.Seq2[T, error] {
	if start.Limit == 0 {
		start.Limit = pageSize
	}
	return func(yield func(T, error) bool) {
		for paging := start; ; {
			page, err := read(paging)
			if err != nil {
				yield(*new(T), err)
				return
			}
			for _, item := range page.Items {
				if !yield(item, nil) {
					return
				}
			}
			if page.NextCursor == "" {
				return
			}
			paging.Cursor = page.NextCursor
		}
	}
}

// WalkEntries yields the entries that a query selects. Its Offset applies once.
func WalkEntries(q laureltype.PageQuery, read func(laureltype.PageQuery) (laureltype.Page, error)) iter.Seq2[laureltype.Entry, error] {
	start := laureltype.Paging{Limit: q.Limit, Cursor: q.Cursor}
	return WalkFrom(start, func(paging laureltype.Paging) (laureltype.List[laureltype.Entry], error) {
		next := q
		next.Limit, next.Cursor = paging.Limit, paging.Cursor
		if paging.Cursor != start.Cursor {
			next.Offset = 0
		}
		page, err := read(next)
		return laureltype.List[laureltype.Entry]{Items: page.Entries, NextCursor: page.NextCursor}, err
	})
}
