package sample

// board is a board of the sample. Its probes are sent to the opened fixture, to bring out what no read shows.
type board struct {
	id, rules      string
	scores, probes []string
}

var boards = []board{{
	id: "arcade",
	rules: `{"title": "Arcade ★", "segments": ["city", "tag"], "ranks": "competition", "retry_window": "72h",
		"min_score": -9223372036854775808, "access": {"read": "public", "write": "players"}}`,
	scores: []string{
		`{"member": "ana", "score": 1500, "id": "m1", "segments": {"city": "seoul", "tag": ["go", "a:b"]}, "data": {"replay": "r1"}}`,
		`{"member": "bo", "score": 1500, "segments": {"city": "seoul"}}`,
		`{"member": "다온", "score": 9223372036854775807, "segments": {"city": "서울"}}`,
		`{"member": "{a/b} c", "score": -9223372036854775808}`,
		`{"member": "cheat", "score": 99999, "segments": {"city": "seoul"}}`,
		`{"member": "erased", "score": 7, "segments": {"city": "lima"}}`,
		`{"member": "removed", "score": 8}`,
	},
	probes: []string{
		`{"member": "ana", "score": 2000, "id": "m1"}`,
		`{"member": "bo", "score": 1600, "id": "m1", "segments": {"city": "seoul"}}`,
		`{"member": "cheat", "score": 5}`,
		`{"member": "newcomer", "score": 5}`, // banned before their first score
	},
}, {
	id: "laps",
	rules: `{"format": "time", "ties": "member", "max_score": 9000, "tiebreaks": [{"name": "pits", "order": "asc"},
		{"name": "fuel", "type": "decimal", "decimals": 1}, {"name": "speed", "type": "float"}]}`,
	scores: []string{
		`{"member": "bo", "score": "1:23.456", "tiebreaks": {"pits": 1, "fuel": 2.5, "speed": 301.25}}`,
		`{"member": "ana", "score": "1:23.456", "tiebreaks": {"pits": 1, "fuel": 2.5, "speed": 301.25}}`,
		`{"member": "cy", "score": "1:23.456", "tiebreaks": {"pits": 0, "fuel": -0.1, "speed": 1e-300}}`,
		`{"member": "di", "score": "2:09:43", "tiebreaks": {"pits": 9, "fuel": 0, "speed": -1}}`,
	},
	probes: []string{
		`{"member": "bo", "score": 83.456, "tiebreaks": {"pits": 1, "fuel": 2.5, "speed": 301.5}}`,
		`{"member": "di", "score": 9001, "tiebreaks": {"pits": 0, "fuel": 0, "speed": 0}}`,
	},
}, {
	id:    "ratings",
	rules: `{"operator": "latest", "type": "float", "ties": "member_desc"}`,
	scores: []string{
		`{"member": "ana", "score": 0.1, "at": "2026-03-20T00:00:00.000001Z"}`,
		`{"member": "ana", "score": 0.1, "at": "2026-03-22T00:00:00Z"}`,
		`{"member": "bo", "score": 0.1}`,
		`{"member": "cy", "score": -1.7976931348623157e308}`,
	},
	probes: []string{
		`{"member": "ana", "score": 9, "at": "2026-03-21T00:00:00Z"}`, // older than the newest that the entry has seen
		`{"member": "cy", "score": 5e-324}`,
	},
}, {
	id:    "finishers",
	rules: `{"operator": "first", "type": "decimal", "decimals": 9, "order": "asc", "rate_limit": {"count": 2, "per": "48h"}}`,
	scores: []string{
		`{"member": "ana", "score": 0.000000001}`,
		`{"member": "ana", "score": 3}`,
		`{"member": "bo", "score": -12.5}`,
	},
	probes: []string{
		`{"member": "ana", "score": 1}`,
		`{"member": "bo", "score": 4, "at": "1969-12-31T00:00:00Z"}`,
		`{"member": "bo", "score": 5}`,
	},
}, {
	id: "votes",
	rules: `{"operator": "sum", "shards": 4, "periods": ["all", "month"], "segments": ["topic"], "retry_window": "72h",
		"tiebreaks": [{"name": "stars"}], "rate_limit": {"count": 3, "per": "48h"}}`,
	scores: []string{
		`{"member": "ana", "score": 1, "actor": "bo", "segments": {"topic": "go"}, "tiebreaks": {"stars": 2}}`,
		`{"member": "ana", "score": 1, "actor": "cy", "segments": {"topic": "go"}}`,
		`{"member": "bo", "score": 2, "id": "v1", "data": {"note": "é"}}`,
		`{"member": "cy", "score": -3, "at": "2026-02-01T00:00:00Z"}`,
		`{"member": "di", "score": 2, "segments": {"topic": "go"}}`,
		`{"member": "eve", "score": 5}`,
		`{"member": "다온", "score": 4, "actor": "erased"}`,
		`{"member": "cheat", "score": 50}`,
	},
	probes: []string{
		`{"member": "ana", "score": 1, "actor": "bo"}`,
		`{"member": "ana", "score": 1}`,
		`{"member": "bo", "score": 2, "id": "v1"}`,
		`{"member": "다온", "score": 1, "actor": "erased"}`,
		`{"member": "cheat", "score": 1}`,
	},
}, {
	id:    "podium",
	rules: `{"capacity": 3, "ranks": "dense"}`,
	scores: []string{
		`{"member": "di", "score": 10}`,
		`{"member": "ana", "score": 30}`,
		`{"member": "bo", "score": 30}`,
		`{"member": "cy", "score": 20}`,
	},
	probes: []string{`{"member": "eve", "score": 15}`, `{"member": "eve", "score": 25}`},
}, {
	id:    "trending",
	rules: `{"operator": "decay", "half_life": "6h", "periods": ["all", "hour"]}`,
	scores: []string{
		`{"member": "go", "score": 64, "actor": "ana", "at": "2026-03-25T22:00:00Z"}`,
		`{"member": "go", "score": 8}`,
		`{"member": "redis", "score": 20.5, "actor": "다온"}`,
	},
	probes: []string{`{"member": "go", "score": 100, "actor": "ana"}`, `{"member": "redis", "score": 1}`},
}, {
	id: "steps",
	rules: `{"operator": "latest", "rollup": true, "periods": ["day", "week", "month", "year", "season", "all"], "shards": 2,
		"segments": ["club"], "timezone": "Europe/Berlin", "day_start": "04:00", "week_start": "sunday",
		"access": {"read": "friends"}, "seasons": [
		{"name": "winter", "starts_at": "2026-01-01T00:00:00Z", "ends_at": "2026-03-20T00:00:00Z"},
		{"name": "spring", "starts_at": "2026-03-20T00:00:00Z", "ends_at": "2026-06-21T00:00:00Z"}]}`,
	scores: []string{
		`{"member": "ana", "score": 4000, "at": "2026-03-19T12:00:00Z"}`,
		`{"member": "ana", "score": 9000, "at": "2026-03-24T12:00:00Z", "segments": {"club": "north"}}`,
		`{"member": "ana", "score": 100, "segments": {"club": "north"}}`,
		`{"member": "ana", "score": 700, "segments": {"club": "north"}}`,
		`{"member": "bo", "score": 5000, "at": "2026-03-24T23:00:00Z", "timezone": "Asia/Seoul"}`,
	},
	probes: []string{ // each replaces a day that the totals already hold
		`{"member": "ana", "score": 1000, "at": "2026-03-24T13:00:00Z", "segments": {"club": "north"}}`,
		`{"member": "ana", "score": 4500, "at": "2026-03-19T13:00:00Z"}`,
	},
}, {
	id:    "daily",
	rules: `{"periods": ["day"], "close_after": "1h", "keep": {"day": 1}}`,
	scores: []string{
		`{"member": "ana", "score": 3, "data": {"level": 2}}`,
		`{"member": "bo", "score": 4}`,
		`{"member": "erased", "score": 5}`,
	},
	probes: []string{`{"member": "ana", "score": 9, "at": "2026-03-26T12:00:00Z"}`, `{"member": "cy", "score": 6}`},
}, {
	id:     "recent",
	rules:  `{"periods": ["day"], "keep": {"day": 1}}`,
	scores: []string{`{"member": "ana", "score": 1, "at": "2026-03-25T12:00:00Z"}`, `{"member": "ana", "score": 2}`},
	probes: []string{`{"member": "ana", "score": 3, "at": "2026-03-25T13:00:00Z"}`},
}, {
	id:     "empty",
	rules:  `{}`,
	probes: []string{`{"member": "ana", "score": 0}`},
}}

// bans are the banned members, by board.
var bans = map[string][]string{"arcade": {"cheat", "newcomer"}, "votes": {"cheat"}, "podium": {"cheat"}}

// people are the members who are asked about.
var people = []string{"ana", "bo", "cy", "다온", "erased"}
