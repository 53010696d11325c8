package layout

import (
	"encoding/hex"
	"strconv"
	"testing"
)

// Stores hold these names and hashes. If one changes, data that exists is no longer found.
func TestStoredNames(t *testing.T) {
	day := PeriodOf("day", "2026-03-27")
	for _, test := range [][2]string{
		{Board("arcade", "GEN", 3).Name, "board/arcade/GEN"},
		{day.RankingName(""), "period/day/2026-03-27/rank"},
		{day.RankingName("city:seoul"), "period/day/2026-03-27/rank/city:seoul"},
		{day.Likes().Forward.Name, "period/day/2026-03-27/likes"},
		{day.Actors().Backward.Name, "period/day/2026-03-27/actors-back"},
		{day.SegmentIndex().Name, "period/day/2026-03-27/segments"},
		{Pair("ana", "bo"), "ana\x00bo"},
		{hex.EncodeToString([]byte(Digest("ana", "match-81"))), "0b5717e13eeecd836bfd236d177726f2"},
		{strconv.Itoa(Shard("a", 64)), strconv.Itoa(0xd24ec4f1a98c6e5b % 64)}, // XXH64 of "a"
	} {
		if got, want := test[0], test[1]; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASegmentsTextCannotPassForAnotherTable(t *testing.T) {
	season := PeriodOf("season", "season:rank")
	for _, segment := range []string{"", "rank:rank", "a:/", "a:x/likes", "a:period/day/2026-03-27/rank"} {
		period, got, ok := ParseRanking(season.RankingName(segment))
		if !ok || period != season || period.ID() != "season:rank" || got != segment {
			t.Errorf("segment %q came back as %q of %q, %v", segment, got, period, ok)
		}
	}
	for _, other := range []string{season.Likes().Forward.Name, season.Actors().Backward.Name, Statuses.Name, "period/day/rank"} {
		if _, _, ok := ParseRanking(other); ok {
			t.Errorf("%q passed for a ranking", other)
		}
	}
}

func TestARelationsSpanHoldsOneIDsPairs(t *testing.T) {
	span := Friends.From("a", 1).Span
	for from, want := range map[string]bool{"a": true, "a b": false, "ab": false, "A": false} {
		if key := Pair(from, "\U0010ffff"); (span.From <= key && key < span.To) != want {
			t.Errorf("a pair from %q: in the span should be %v", from, want)
		}
	}
}
