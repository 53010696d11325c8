package main

import (
	"strings"
	"testing"
)

func TestASubmissionIsFoundInTheLogAndVoided(t *testing.T) {
	t.Parallel()
	server := launchServer(t)
	server.must("board", "put", "b", "--operator", "sum", "--segments", "city", "--log", "1h")
	server.must("submit", "b", "ana", "1")
	server.must("submit", "b", "ana", "20", "--id", "a,b")
	server.must("submit", "b", "ana", "300", "--segment", "city:lima")
	server.must("submit", "b", "ana", "4000")
	scoreIs := func(want string) {
		t.Helper()
		if got := server.must("rank", "b", "ana", "--json"); !strings.Contains(got, `"score": `+want+",") {
			t.Errorf("want the score %s in %s", want, got)
		}
	}

	page := server.try("log", "b", "ana", "--limit", "1")
	newest := strings.Fields(strings.Split(page.succeeds(t), "\n")[1])
	_, cursor, _ := strings.Cut(strings.TrimSpace(page.log), "--cursor ")
	next := strings.Fields(strings.Split(server.must("log", "b", "ana", "--cursor", cursor), "\n")[1])
	wantText(t, strings.Join(next[2:], " "), "300 city:lima")

	wantText(t, server.must("void", "b", "ana", "--id", "a,b"), "1 voided\n")
	scoreIs("4301")
	wantText(t, server.must("void", "b", "ana", "--ref", newest[0], "--json"), "{\n  \"voided\": 1\n}\n")
	scoreIs("301")
	wantText(t, server.must("void", "b", "ana", "--since", next[1]), "1 voided\n")
	scoreIs("1")
	if got := server.must("log", "b", "ana", "--json"); strings.Count(got, `"voided": true`) != 3 || !strings.Contains(got, `"city": "lima"`) {
		t.Errorf("the log is %s", got)
	}

	server.try("void", "b", "ana").failsWith(t, "one of --ref, --id and --since")
	server.try("void", "b", "ana", "--id", "x", "--ref", "y").failsWith(t, "one of --ref, --id and --since")
	server.try("void", "b", "ana", "--since", "noon").failsWith(t, "--since")
}

func TestCorrectAndClear(t *testing.T) {
	t.Parallel()
	server := launchServer(t)
	server.must("board", "put", "b", "--segments", "city", "--tiebreaks", "wins")
	server.must("submit", "b", "ana", "9", "--segment", "city:lima", "--tiebreak", "wins=1", "--at", "2026-03-27T10:00:00Z")
	wantText(t, server.must("correct", "b", "ana", "-5", "--segment", "city:lima", "--tiebreak", "wins=2"), `
RANK  MEMBER  SCORE  WINS  AT
   1  ana        -5     2  2026-03-27T10:00:00Z
`)
	server.must("ban", "b", "ana")
	wantText(t, server.must("correct", "b", "ana", "7", "--at", "2026-03-26T10:00:00Z"), `
MEMBER  SCORE  WINS  AT
ana         7     1  2026-03-26T10:00:00Z
`)
	if got := server.must("correct", "b", "ana", "7", "--json"); strings.Contains(got, "rank") {
		t.Errorf("a banned member has a rank in %s", got)
	}
	server.must("unban", "b", "ana")

	server.try("clear", "b", "--segment", "").failsWith(t, "--segment is empty")
	server.must("clear", "b", "--segment", "city:lima")
	server.try("rank", "b", "ana", "--segment", "city:lima").failsWith(t, "no entry")
	server.must("rank", "b", "ana")
	server.must("clear", "b")
	server.try("rank", "b", "ana").failsWith(t, "no entry")
}

func TestCorrectNamesTheRankingsThatStillHoldTheScore(t *testing.T) {
	t.Parallel()
	server := launchServer(t)
	server.must("board", "put", "b", "--periods", "day,week,all", "--segments", "clan", "--teams", "clan")
	server.must("submit", "b", "mal", "90000", "--segment", "clan:owls", "--at", "2020-03-10T10:00:00Z")
	server.must("submit", "b", "mal", "5", "--segment", "clan:bats", "--at", "2020-03-10T11:00:00Z")
	server.must("submit", "b", "mal", "7")
	server.must("ban", "b", "mal")

	server.try("correct", "b", "mal", "5", "--period", "2020-03-10", "--if-score", "9").failsWith(t, "the entry has 90000")
	corrected := server.try("correct", "b", "mal", "5", "--period", "2020-03-10", "--if-score", "90000")
	corrected.succeeds(t)
	wantText(t, corrected.log, `
These rankings still hold the old 90000. Correct each with its --period and --segment:
PERIOD      SEGMENT    SCORE  COUNTS FOR TEAM
2020-03-10  clan:owls  90000  owls
2020-W11               90000
2020-W11    clan:owls  90000  owls
all                    90000
all         clan:owls  90000  owls
`)

	alone := server.try("correct", "b", "mal", "6", "--period", "2020-03-10")
	alone.succeeds(t)
	if strings.Contains(alone.log, "90000") {
		t.Errorf("a ranking with another score is named: %s", alone.log)
	}
}

func TestAnEmptyVariableDoesNotWidenAClear(t *testing.T) {
	t.Setenv("LAUREL_CLEAR_PERIOD", "")
	launchServer(t).try("clear", "b").failsWith(t, "--period is empty")
}
