package view_test

import (
	"fmt"
	"testing"

	"github.com/laurelrank/laurel/laureltype"
)

func previousPlace(e laureltype.Entry) string {
	if e.Previous == nil {
		return e.Member + " is new"
	}
	return fmt.Sprintf("%s was %d with %s", e.Member, e.Previous.Rank, e.Previous.Score)
}

func TestEntriesAreComparedWithAnotherPeriod(t *testing.T) {
	onShards(t, `"periods": ["day"]`, func(t *testing.T, f *fixture) {
		f.submit("gone 9, ana 5, bo 3")
		f.advance(day)
		f.submit("bo 8, cy 7, ana 1")
		page := f.page(laureltype.PageQuery{View: laureltype.View{Compare: "day-1"}})
		equal(t, each(page.Entries, previousPlace), "bo was 3 with 3, cy is new, ana was 2 with 5")
		for _, bad := range []string{"week", "start"} {
			refused(t, errOf(f.Entry(t.Context(), "b", "bo", laureltype.View{Compare: bad})), laureltype.ErrInvalid, "compare")
		}
	})
}

func TestEntriesAreComparedWithTheStartOfTheInterval(t *testing.T) {
	onShards(t, `"movement": "day"`, func(t *testing.T, f *fixture) {
		sinceStart := laureltype.PageQuery{View: laureltype.View{Compare: "start"}}
		f.submit("ana 5, bo 3")
		equal(t, each(f.page(sinceStart).Entries, previousPlace), "ana is new, bo is new") // the rule is younger than the day
		f.advance(day)
		f.submit("bo 6, bo 8, cy 7")
		equal(t, each(f.page(sinceStart).Entries, previousPlace), "bo was 2 with 3, cy is new, ana was 1 with 5")
	})
}
