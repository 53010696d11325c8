package sample

import (
	"fmt"
	"strings"

	"github.com/laurelrank/laurel"
)

// Second adds a board for every rule that the second release added. The first release cannot compile this file.
var Second = Edition{boards: secondBoards, announcements: 1, fill: fillSecond, read: readSecond, probe: probeSecond}

var secondBoards = []board{{
	id: "clans",
	rules: `{"operator": "sum", "segments": ["clan"], "segments_per_member": 1, "log": "720h", "movement": "day",
		"teams": {"clan": {"best": 2, "min_members": 2}},
		"tiers": [{"name": "gold", "rank": 1}, {"name": "silver", "percent": 50}, {"name": "bronze", "score": 5}]}`,
	scores: []string{
		`{"member": "ana", "score": 10, "id": "a1", "segments": {"clan": "owls"}}`,
		`{"member": "ana", "score": 7, "id": "a2", "segments": {"clan": "owls"}}`,
		`{"member": "bo", "score": 12, "id": "b1", "segments": {"clan": "owls"}}`,
		`{"member": "cy", "score": 1, "segments": {"clan": "owls"}}`,
		`{"member": "di", "score": 9, "segments": {"clan": "foxes"}}`,
		`{"member": "eve", "score": 8, "segments": {"clan": "foxes"}}`,
		`{"member": "fay", "score": 50, "segments": {"clan": "loners"}}`,
		`{"member": "outlaw", "score": 900, "segments": {"clan": "foxes"}}`,
	},
	probes: []string{
		`{"member": "cy", "score": 30, "segments": {"clan": "owls"}}`,
		`{"member": "di", "score": 1, "segments": {"clan": "owls"}}`, // a second clan
	},
}, {
	id:    "relay",
	rules: `{"order": "asc", "segments": ["club"], "shards": 1, "teams": {"club": {"score": "average"}}}`,
	scores: []string{
		`{"member": "ana", "score": 60, "segments": {"club": "north"}}`,
		`{"member": "bo", "score": 71, "segments": {"club": "north"}}`,
		`{"member": "cy", "score": 64, "segments": {"club": "south"}}`,
	},
	probes: []string{`{"member": "bo", "score": 62, "segments": {"club": "north"}}`},
}, {
	id:    "tour",
	rules: `{"order": "asc", "segments": ["stage"], "total_of": "stage", "shards": 2}`,
	scores: []string{
		`{"member": "ana", "score": 100, "segments": {"stage": "1"}}`,
		`{"member": "ana", "score": 110, "segments": {"stage": "2"}}`,
		`{"member": "bo", "score": 105, "segments": {"stage": "1"}}`,
	},
	probes: []string{`{"member": "ana", "score": 90, "segments": {"stage": "2"}}`},
}, {
	id:    "lately",
	rules: `{"operator": "sum", "periods": ["day", "last:3d"]}`,
	scores: []string{
		`{"member": "ana", "score": 1, "at": "2026-03-25T12:00:00Z"}`,
		`{"member": "ana", "score": 2}`,
		`{"member": "bo", "score": 4}`,
	},
	probes: []string{`{"member": "ana", "score": 8}`},
}, {
	id: "ladder", // its first week ends before the sample is complete
	rules: `{"periods": ["week"], "week_start": "friday", "leagues": {"size": 3, "idle": "demote",
		"divisions": [{"name": "low", "promote": 1}, {"name": "high", "demote": 1}]}}`,
	scores: []string{`{"member": "ana", "score": 3}`, `{"member": "bo", "score": 2}`},
	probes: []string{`{"member": "ana", "score": 1}`, `{"member": "bo", "score": 1}`, `{"member": "cy", "score": 2}`},
}, {
	id:     "cleared",
	rules:  `{"segments": ["city"]}`,
	scores: []string{`{"member": "ana", "score": 1, "segments": {"city": ["lima", "oslo"]}}`},
}, {
	id:     "crowd",
	rules:  `{}`,
	scores: crowd(),
	probes: []string{`{"member": "m7", "score": 1}`, `{"member": "m50", "score": 1}`, `{"member": "m149", "score": 999}`},
}}

// crowd is enough entries for the second release to pack them in Redis. It kept long values apart.
func crowd() []string {
	var scores []string
	for i := range 150 {
		data := ""
		if i%50 == 0 {
			data = fmt.Sprintf(`, "data": {"text": %q}`, strings.Repeat("long ", 20))
		}
		scores = append(scores, fmt.Sprintf(`{"member": "m%d", "score": %d%s}`, i, 200-i, data))
	}
	return scores
}

func fillSecond(s *session) {
	s.must(s.Member("outlaw").Ban(s.ctx))
	s.must(s.Board("ladder").SetDivision(s.ctx, "cy", "high"))
	s.must(s.Board("cleared").Clear(s.ctx, laurel.Scope{Segment: "city:lima"}))
	_, err := s.Board("clans").Correct(s.ctx, "fay", laurel.Correction{Score: laurel.Int(40)}, laurel.View{})
	s.must(err)
}

func readSecond(v *interview) {
	clans := v.Board("clans")
	v.note("clans teams")(clans.Entries(v.ctx, laurel.PageQuery{View: laurel.View{By: "clan"}}))
	v.note("relay teams")(v.Board("relay").Entries(v.ctx, laurel.PageQuery{View: laurel.View{By: "club"}}))
	v.note("clans tiers")(clans.Tiers(v.ctx, laurel.View{}))
	v.note("clans ana's log")(clans.Log(v.ctx, "ana", laurel.Paging{}))
	v.note("lately window")(v.Board("lately").Entries(v.ctx, laurel.PageQuery{View: laurel.View{Period: "last:3d"}}))
	for _, member := range []string{"ana", "bo", "cy"} {
		v.note("ladder league of", member)(v.Board("ladder").League(v.ctx, member, laurel.LeagueQuery{}))
	}
	v.note("crowd look-up")(v.Board("crowd").Lookup(v.ctx, []string{"m100", "m128", "m149"}, laurel.View{}))
	v.note("global bans")(v.Bans(v.ctx, laurel.Paging{}))
	v.note("a search")(v.SearchMembers(v.ctx, "an", laurel.Paging{}))
}

func probeSecond(v *interview) {
	v.note("a void")(v.Board("clans").Void(v.ctx, "ana", laurel.VoidQuery{IDs: []string{"a1"}}))
	v.must(v.Member("outlaw").Unban(v.ctx))
}
