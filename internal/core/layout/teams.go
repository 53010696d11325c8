package layout

import "strings"

const teamRanking = "teams/"

// TeamsName names the table that ranks the values of a segment name. Its keys are those values, and not members.
func (p Period) TeamsName(by string) string { return string(p) + teamRanking + by }

// ParseTeams is the inverse of TeamsName.
func ParseTeams(table string) (period Period, by string, ok bool) {
	if period, ok = ParsePeriod(table); !ok {
		return "", "", false
	}
	by, ok = strings.CutPrefix(table[len(period):], teamRanking)
	return period, by, ok
}
