package suite

import (
	"fmt"
	"strings"

	"github.com/laurelrank/laurel"
)

const threeDivisions = `"divisions": [
	{"name": "bronze", "promote": 1}, {"name": "silver", "promote": 1, "demote": 1}, {"name": "gold", "demote": 1}]`

// dailyLeagues are rules with groups of three, and any further rules, each followed by a comma.
func dailyLeagues(further string) string {
	return `{` + further + ` "operator": "sum", "periods": ["day"], "leagues": {"size": 3, ` + threeDivisions + `}}`
}

func (b board) league(member string) laurel.League {
	b.t.Helper()
	return must(b.League(b.t.Context(), member, laurel.LeagueQuery{}))(b.t)
}

func (b board) place(division string, members ...string) {
	b.t.Helper()
	for _, member := range members {
		succeed(b.t, b.SetDivision(b.t.Context(), member, division))
	}
}

// finish has members score so that they rank in the order given.
func (b board) finish(members ...string) {
	b.t.Helper()
	for i, member := range members {
		b.add(member, len(members)-i)
	}
}

// careers writes each member's division and last result, as "ana silver (1 promoted), new bronze".
func (b board) careers(members ...string) string {
	b.t.Helper()
	texts := make([]string, len(members))
	for i, member := range members {
		league := b.league(member)
		texts[i] = member + " " + league.Division
		if league.Last != nil {
			texts[i] += fmt.Sprintf(" (%d %s)", league.Last.Rank, league.Last.Outcome)
		}
	}
	return strings.Join(texts, ", ")
}

// groups writes the groups of a period, as "bronze-1: ana bo, silver-1: cy".
func (b board) groups(period string) string {
	b.t.Helper()
	var texts []string
	for _, s := range must(b.Segments(b.t.Context(), period, laurel.Paging{Limit: 1000}))(b.t).Items {
		if name, isGroup := strings.CutPrefix(s.Segment, "league:"); isGroup {
			texts = append(texts, name+": "+zones(b.page(laurel.View{Period: period, Segment: s.Segment}).Entries))
		}
	}
	return strings.Join(texts, ", ")
}

// zones writes entries as "ana+ bo cy-", with a sign for the zone.
func zones(entries []laurel.Entry) string {
	signs := map[laurel.Zone]string{laurel.ZonePromote: "+", laurel.ZoneDemote: "-"}
	texts := make([]string, len(entries))
	for i, e := range entries {
		texts[i] = e.Member + signs[e.Zone]
	}
	return strings.Join(texts, " ")
}

// groupOf returns the group that a receipt has a result for, if any.
func groupOf(r laurel.Receipt) string {
	for _, result := range r.Results {
		if name, isGroup := strings.CutPrefix(result.Segment, "league:"); isGroup {
			return name
		}
	}
	return ""
}
