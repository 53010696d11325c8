package main

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
)

func decoded(t *testing.T, text string) (object map[string]any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &object); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return object
}

// wantFields compares the fields of want with the same fields of got.
func wantFields(t *testing.T, got, want string) {
	t.Helper()
	for name, value := range decoded(t, want) {
		if diff := cmp.Diff(value, decoded(t, got)[name]); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestRulesFromFlags(t *testing.T) {
	server := launchServer(t)
	wantFields(t, server.must(strings.Fields(`board put all --title Cup --order asc --operator latest --type decimal
		--decimals 1 --format time --tiebreaks wins,gap:asc:decimal:3 --ties member --ranks dense --segment city
		--segment car --capacity 50 --min-score -5 --max-score 1:00 --periods day,season --timezone Asia/Seoul
		--day-start 04:00 --week-start sunday --season s1=2126-01-01T00:00:00Z/2126-02-01T00:00:00Z --keep day=0,season=2
		--close-after 0s --rate-limit 10/1m --retry-window 2h --read public --write players`)...),
		`{"title": "Cup", "order": "asc", "operator": "latest", "type": "decimal", "decimals": 1, "format": "time",
		"tiebreaks": [{"name": "wins", "order": "desc", "type": "integer"},
			{"name": "gap", "order": "asc", "type": "decimal", "decimals": 3}],
		"ties": "member", "ranks": "dense", "segments": ["city", "car"], "capacity": 50, "min_score": -5, "max_score": 60,
		"periods": ["day", "season"], "timezone": "Asia/Seoul", "day_start": "04:00", "week_start": "sunday",
		"seasons": [{"name": "s1", "starts_at": "2126-01-01T00:00:00Z", "ends_at": "2126-02-01T00:00:00Z"}],
		"keep": {"day": 0, "season": 2}, "close_after": "0s", "rate_limit": {"count": 10, "per": "1m"},
		"retry_window": "2h", "access": {"read": "public", "write": "players"}}`)
	wantFields(t, server.must("board", "put", "hot", "--operator=decay", "--half-life=6h", "--shards=4"), `{"half_life": "6h", "shards": 4}`)
	wantFields(t, server.must("board", "put", "steps", "--periods=day,week", "--rollup"), `{"rollup": true}`)

	server.try("board", "put", "b", "--shards", "0").failsWith(t, "shards")
	server.try("board", "put", "b", "--order", "up").failsWith(t, "order")
}

func TestRulesFromAFile(t *testing.T) {
	server := launchServer(t)
	file := fileWith(t, "\ufeff"+`{"title": "Old", "max_score": 9007199254740993, "access": {"write": "players"}}`+"\r\n")
	printed := server.must("board", "put", "b", file, "--title", "New", "--read", "public")
	wantFields(t, printed, `{"title": "New", "access": {"read": "public", "write": "players"}}`)
	if !strings.Contains(printed, "9007199254740993") {
		t.Errorf("the bound lost digits:\n%s", printed)
	}
	wantText(t, invoke(t, server.must("board", "get", "b"), "board", "put", "b", "-", "--url", server.url).succeeds(t), printed)

	for content, want := range map[string]string{
		`{"titel": "x"}`: "titel", `{"title": "a", "title": "b"}`: "duplicate", `[]`: "not a JSON object", ``: "not a JSON object",
		strings.Repeat(" ", maxJSONFile+1): "4 MiB",
	} {
		server.try("board", "put", "c", fileWith(t, content)).failsWith(t, want)
	}
}

func TestListingAndDeletingBoards(t *testing.T) {
	server := launchServer(t)
	wantFields(t, server.must("board", "list", "--json"), `{"boards": []}`)
	server.must("board", "put", "laps", "--format", "time", "--title", "Laps", "--periods", "day,all")
	server.must("board", "put", "arcade")
	wantText(t, server.must("board", "list"), `
BOARD   TITLE  OPERATOR  ORDER  TYPE     PERIODS
arcade         best      desc   integer  all
laps    Laps   best      asc    decimal  day,all
`)
	server.must("board", "delete", "laps")
	server.try("board", "get", "laps").failsWith(t, "laps")
}

func TestPutResetsNoRuleThatItWasNotGiven(t *testing.T) {
	server := launchServer(t)
	first := strings.Fields("board put b --format time --max-score 9 --read public --write players")
	server.must(first...)
	server.must(first...)
	server.try("board", "put", "b", "--format", "time", "--title", "Hi").failsWith(t, "reset its access, max_score;")
	server.try("board", "put", "b", "--format", "time", "--max-score", "8", "--read", "players").failsWith(t, "reset its access.write;")
	wantFields(t, server.must("board", "get", "b"), `{"title": null, "max_score": 9}`)

	wantFields(t, server.must("board", "put", "b", "--format", "time", "--title", "Hi", "--replace"), `{"title": "Hi", "max_score": null}`)
	server.try("board", "put", "b", "--format", "time").failsWith(t, "reset its title;")
	wantFields(t, server.must("board", "put", "b", fileWith(t, `{"title": null}`), "--format", "time"), `{"title": null}`)
}

func TestSetChangesOnlyTheRulesNamed(t *testing.T) {
	server := launchServer(t)
	server.try("board", "set", "b", "--title", "Hi").failsWith(t, `"b"`)
	server.must("board", "put", "b", "--log", "24h", "--max-score", "9", "--min-score", "1", "--write", "players")
	wantFields(t, server.must("board", "set", "b", "--title", "Hi", "--read", "public"),
		`{"title": "Hi", "log": "24h", "max_score": 9, "access": {"read": "public", "write": "players"}}`)

	server.try("board", "put", "b", "--replace").failsWith(t, "--unset log")
	wantFields(t, server.must("board", "set", "b", fileWith(t, `{"title": null}`), "--unset", "log,max-score"),
		`{"title": null, "log": null, "max_score": null, "min_score": 1}`)

	server.try("board", "set", "b").failsWith(t, "name a rule")
	server.try("board", "set", "b", "--unset", "titel").failsWith(t, "titel")
	server.try("board", "set", "b", "--title", "Hi", "--unset", "title").failsWith(t, "choose one")
	server.try("board", "set", "b", "--order", "asc").failsWith(t, "--rebuild")
	wantFields(t, server.must("board", "set", "b", "--order", "asc", "--rebuild"), `{"order": "asc", "min_score": 1}`)
}
