package view

import (
	"cmp"
	"context"
	"iter"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// maxPrefixBytes is as long as a board's id can be.
const maxPrefixBytes = 64

// Boards lists, in order of id, the boards whose ids begin with a prefix.
func (v *Views) Boards(ctx context.Context, prefix string, paging laureltype.Paging) (laureltype.List[laureltype.BoardInfo], error) {
	var none laureltype.List[laureltype.BoardInfo]
	list, listErr := cursor.Open("boards", paging, cursor.DefaultLimit)
	if err := cmp.Or(listErr, checkPrefix(prefix)); err != nil {
		return none, err
	}
	var boards []laureltype.BoardInfo
	for b, err := range v.readableBoards(ctx, prefix, list.From()) {
		if err != nil {
			return none, fault.Public(err)
		}
		boards = append(boards, b.Info())
		if len(boards) > list.Limit {
			break
		}
	}
	return cursor.Page(list, boards, func(b laureltype.BoardInfo) cursor.Cursor { return cursor.Cursor{Position: b.ID} }), nil
}

// checkPrefix accepts characters that no id has, so that whatever is typed into a search box simply finds nothing.
func checkPrefix(prefix string) error { return input.Text("prefix", prefix, maxPrefixBytes) }

// readableBoards yields the boards with a prefix, from an id on. One whose rules cannot be read is left out, with a
// warning. An error ends the sequence.
func (v *Views) readableBoards(ctx context.Context, prefix, from string) iter.Seq2[*catalog.Board, error] {
	return func(yield func(*catalog.Board, error) bool) {
		ids := store.Prefixed(prefix, 0)
		ids.From = max(ids.From, from)
		if ids.To != "" && ids.From >= ids.To {
			return
		}
		for listing, err := range v.Catalog.List(ctx, ids) {
			if err == nil && listing.Board == nil {
				v.warnOfUnreadable(listing)
				continue
			}
			if !yield(listing.Board, err) {
				return
			}
		}
	}
}

func (v *Views) warnOfUnreadable(listing catalog.Listing) {
	v.Catalog.Logger.Warn("a board is left out of the list of boards", "board", listing.Ref.ID, "error", listing.Err)
}
