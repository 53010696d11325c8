package lists_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

func TestEntriesFollowCursorsAsFarAsTheyAreWanted(t *testing.T) {
	pages := map[string]laureltype.Page{
		"":  {Entries: []laureltype.Entry{{Member: "ana"}, {Member: "bo"}}, NextCursor: "a"},
		"a": {NextCursor: "b"}, // an empty page is not the end
		"b": {Entries: []laureltype.Entry{{Member: "cy"}}, NextCursor: "broken"},
	}
	var seen string
	entries := lists.WalkEntries(laureltype.PageQuery{Offset: 3}, func(q laureltype.PageQuery) (laureltype.Page, error) {
		seen += fmt.Sprintf("(%d+%d)", q.Offset, q.Limit)
		if q.Cursor == "broken" {
			return laureltype.Page{}, errors.New("failed")
		}
		return pages[q.Cursor], nil
	})
	for stopAt, want := range map[string]string{
		"bo":     "(3+1000)ana bo ",
		"nobody": "(3+1000)ana bo (0+1000)(0+1000)cy (0+1000)failed",
	} {
		seen = ""
		for entry, err := range entries {
			if err != nil {
				seen += err.Error()
				continue
			}
			if seen += entry.Member + " "; entry.Member == stopAt {
				break
			}
		}
		if seen != want {
			t.Errorf("got %s, want %s", seen, want)
		}
	}
}
