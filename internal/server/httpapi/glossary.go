package httpapi

// note describes a JSON field in the OpenAPI description.
type note struct {
	about   string
	choices []string
	pattern string
}

func about(text string, choices ...string) note { return note{about: text, choices: choices} }

// embeds names the schemas that have all the fields of another, and share its notes.
var embeds = map[string]string{
	"BoardInfo":       "Rules",
	"BoardSubmission": "Submission",
	"BoardReceipt":    "Receipt",
	"BoardStanding":   "Standing",
	"ImportReceipt":   "BatchReceipt",
	"StoredMatch":     "Match",
	"EntryMatch":      "MatchResult",
	"FinalsPage":      "Finals",
	"Final":           "Entry",
	"BoardFinal":      "Entry",
	"MemberProfile":   "Profile",
	"Key":             "KeyTerms",
	"NewKey":          "KeyTerms",
}

// noteOn prefers a note on the field of that schema to one on every field of that name.
func noteOn(schema, field string) note {
	for _, key := range []string{schema + "." + field, embeds[schema] + "." + field} {
		if particular, ok := glossary[key]; ok {
			return particular
		}
	}
	return glossary[field]
}

var (
	orders      = []string{"desc", "asc"}
	numberTypes = []string{"integer", "decimal", "float"}
)

var periodsNote = note{
	about: "Grows only. The kinds of period in which each score counts: any of `all` (the default), `hour`, `day`, `week`, `month`, " +
		"`year` and `season`, and up to 3 rolling windows, `last:2d` to `last:90d` or `last:2h` to `last:72h`. A window is the running " +
		"day or hour and those before it, which the board must have and keep. It holds their sum under `sum` or `rollup`, and their " +
		"best under `best`. It can only be read, and while it is being built a read gets `unavailable`.",
	pattern: `^(all|hour|day|week|month|year|season|last:[1-9][0-9]?[dh])$`,
}

var glossary = map[string]note{
	"Rules.id":    about("The board's id. In a request it may be left out, and must otherwise match the path."),
	"Rules.title": about("A name for people, up to 256 bytes."),
	"Rules.order": about("Locked. `desc`, the default, puts the highest score first.", orders...),
	"Rules.operator": about("Locked. Which row a member keeps: their `best` (the default), their `latest`, their `first`, the `sum` "+
		"of all, or a sum that halves every `half_life` (`decay`).", "best", "latest", "first", "sum", "decay"),
	"Rules.type":      about("Locked. `integer`, the default, holds all of int64; `decimal` is exact; `float` is any finite double.", numberTypes...),
	"Rules.format":    about("With `time`, scores are seconds and may be sent as `\"1:23.456\"`; the defaults become `asc`, `decimal` and 3 places.", "number", "time"),
	"Rules.tiebreaks": about("Locked. Up to 7 more columns, compared in turn when scores are equal."),
	"Rules.ties":      about("Locked. The order of entries that are equal in every column. The default is `earliest`.", "earliest", "member", "member_desc"),
	"Rules.ranks":     about("Locked. How equal entries are numbered: 1 2 3 4 (the default), 1 2 2 4, or 1 2 2 3.", "ordinal", "competition", "dense"),
	"Rules.segments":  about("Grows only. Up to 8 names by which submissions may slice the board."),
	"Rules.capacity":  about("Keep only this many of the best in each ranking, and forget the rest."),
	"Rules.min_score": about("The lowest score that may be submitted."),
	"Rules.max_score": about("The highest score that may be submitted."),
	"Rules.periods":   periodsNote,
	"Rules.rollup":    about("Locked. The periods after the first, which must be `day`, hold the sum of their days."),
	"Rules.timezone":  about("Locked. The IANA zone of days, weeks, months and years. The default is `UTC`."),
	"Rules.day_start": about("Locked. The local time at which a day begins. The default is `00:00`."),
	"Rules.week_start": about("Locked. The day on which a week begins. The default is `monday`.",
		"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"),
	"Rules.seasons":             about("Grows only. Named periods that do not overlap. One that has closed is locked."),
	"Rules.keep":                about("For each kind of period, how many past ones to keep. Older ones are deleted."),
	"Rules.close_after":         about("This long after its end, a period stops taking scores for good and `period.closed` is sent."),
	"Rules.half_life":           about("Locked. With `decay`, the time in which a score halves: a minute or more."),
	"Rules.rate_limit":          about("A cap on each member's accepted submissions. Without it, a player's own are held to 120 a minute."),
	"Rules.retry_window":        about("How long the `id` of a submission or a pop is remembered. The default is `24h`."),
	"Rules.shards":              about("Locked. Spreads each ranking over 1 to 64 Redis slots. Not with `capacity` or `dense`."),
	"Rules.segments_per_member": about("Refuses a submission that would add its member to more segments of one period than this. Without it, a player's own are held to 256."),
	"Rules.access":              about("Who may use the board without a key."),
	"decimals":                  about("Locked. With `decimal`, the number of places: 1 to 9, and 2 by default."),
	"Tiebreak.name":             about("The column's name in submissions and entries."),
	"Tiebreak.order":            about("`desc`, the default, puts the highest value first.", orders...),
	"Tiebreak.type":             about("The default is `integer`.", numberTypes...),
	"Season.name":               about("The season's period has the id `season:` and this name."),
	"RateLimit.count":           about("Submissions allowed in any one window."),
	"RateLimit.per":             about("The length of the sliding window."),
	"Access.read":               about("The default, `server`, needs a key. With `friends`, players see only their own entry, history and friends board.", "server", "friends", "players", "public"),
	"Access.write":              about("With `players`, a player token may submit its own member's scores.", "server", "players"),

	"Submission.member":        about("Whoever is ranked: 1 to 128 bytes, with no control character and no space at either end. An integer stands for its digits."),
	"Submission.score":         about("A number or a numeric string. One that the board's type cannot hold is refused, never rounded."),
	"Submission.tiebreaks":     about("A value for each of the board's tiebreaks. Under `sum`, a missing one is 0."),
	"Submission.segments":      about("For each segment name, the value or values under which the score also counts. An integer stands for its digits."),
	"Submission.at":            about("When it happened, which picks the periods and settles ties. The default is now; at most 5 minutes ahead."),
	"Submission.timezone":      about("The member's own IANA zone, which picks the day, week, month and year."),
	"Submission.period":        about("Write to this period alone, whatever `at` says."),
	"Submission.id":            about("Up to 128 bytes. Sent again for the same member within `retry_window`, it is not applied again. An integer stands for its digits."),
	"Submission.retry_window":  about("Remember the `id` for less time than the board's `retry_window`, and not at all if the submission writes nothing. A longer one has no effect."),
	"Submission.operator":      about("Replaces the board's operator for this submission.", "best", "latest", "first", "sum", "decay"),
	"Submission.only_existing": about("Change only the rankings in which the member already has an entry."),
	"Submission.actor":         about("Under `sum` and `decay`, this actor counts once for the member in each period. An integer stands for its digits."),
	"Batch.scores":             about("Up to 1,000 submissions."),

	"Receipt.duplicate":       about("The `id` had been used before, and nothing was applied."),
	"Receipt.results":         about("One for each ranking: by period, and in each the whole board and then its segments."),
	"Result.changed":          about("The entry is new, or its columns or its `at` are."),
	"Result.score":            about("The score now stored, if there is one."),
	"Result.previous_score":   about("The score that was stored before, if there was one."),
	"Result.rank":             about("Absent if the member is not listed, being banned or beyond `capacity`."),
	"Result.previous_rank":    about("Absent if the member was not listed before."),
	"BatchReceipt.accepted":   about("How many were applied."),
	"BatchReceipt.unchanged":  about("How many of the accepted changed no entry. Left out if none."),
	"BatchReceipt.duplicates": about("How many had an `id` that had been used."),
	"BatchReceipt.rejected":   about("Those that were refused."),
	"Rejection.index":         about("Its place in `scores`, from 0."),

	"rank":                 about("The place in the ranking, from 1."),
	"overall_rank":         about("The place among everyone, where `rank` counts among a list of members."),
	"member":               about("Whoever is ranked."),
	"score":                about("A JSON number, digit for digit; with `Prefer: scores=strings`, a string."),
	"at":                   about("When the score was made."),
	"tiebreaks":            about("The further columns, by name."),
	"data":                 about("Your own JSON object, up to 2 KiB."),
	"profile":              about("With `include=profile`, if the member has one."),
	"likes":                about("How many members like the entry."),
	"liked":                about("With `liked_by`, present if that member likes the entry."),
	"total":                about("How many entries are ranked."),
	"Standing.top_percent": about("100 × rank / total, and on a `dense` board by competition rank. Absent on a board with `capacity`."),
	"board":                about("The board's id."),
	"period":               about("The stretch of time that is ranked."),
	"segment":              about("A slice of the board, as `name:value`."),
	"next_cursor":          about("Present while more follow. Send it as `cursor`, with the same query."),
	"Page.matched":         about("How many entries are within the score bounds, if there are any."),
	"Page.entries":         about("In the order asked for."),
	"Page.me":              about("On a friends board, the member's own entry, even beyond `limit`."),
	"Page.missing":         about("In a lookup, the members without an entry, in the order asked. On a friends board, such friends in byte order, up to `limit`."),
	"Period.id":            about("Names the period in the `period` parameter."),
	"starts_at":            about("The first instant that is included."),
	"ends_at":              about("The first instant that is not included."),
	"Period.closed":        about("Present once the period takes no more scores."),
	"ScoreRank.rank":       about("1 more than the number of entries, or on a `dense` board of distinct rows, with a better score."),
	"Stats.best":           about("The score in first place."),
	"Stats.worst":          about("The score in last place."),
	"Stats.median":         about("The score at place ⌈n/2⌉."),
	"Stats.histogram":      about("From the lowest scores to the highest."),
	"Bucket.from":          about("The lowest score that is counted."),
	"Bucket.to":            about("The upper bound, which only the last bucket includes."),
	"Bucket.count":         about("How many entries have such a score."),

	"BoardList.boards":     about("In order of id."),
	"History.history":      about("Newest first."),
	"PeriodList.periods":   about("Newest first."),
	"SegmentList.segments": about("In byte order."),
	"members":              about("In byte order."),
	"Lookup.members":       about("Up to 1,000 members. An integer stands for its digits."),
	"FriendList.friends":   about("Up to 10,000 members; in a reply, in byte order. An integer stands for its digits."),
	"Removal.removed":      about("How many rankings the member left."),
	"Pop.count":            about("How many entries to take: 1, the default, to 1,000."),
	"Pop.offset":           about("How many to leave before them."),
	"Pop.id":               about("Up to 128 bytes. Sent again within `retry_window`, it gives the same entries and takes no more. An integer stands for its digits."),
	"Pop.retry_window":     about("Remember the `id` for less time than the board's `retry_window`, and not at all if nothing is taken. A longer one has no effect."),
	"Pop.from":             about("The end to count from. The default is `top`.", fromParam.choices...),
	"Profile.name":         about("A name for people, up to 256 bytes."),
	"Profile.avatar_url":   about("The http or https address of a picture."),
	"Profile.url":          about("The http or https address of a page about the member."),
	"Health.status":        about("Always `ok`; a failure is a problem."),

	"Problem.title":  about("The name of the HTTP status."),
	"Problem.field":  about("The path in the request of the one field that is at fault, such as `rate_limit.count`."),
	"Problem.status": about("The HTTP status."),
	"code":           about("The kind of failure, for programs. Codes do not change."),
	"detail":         about("What was wrong and how to mend it, for people."),
}

// examples are by the name of their schema.
var examples = map[string]string{
	"Rules":      `{"title": "Arcade", "periods": ["all", "day"], "segments": ["city"], "log": "168h", "access": {"read": "players"}}`,
	"RulesPatch": `{"title": "Arcade, second season", "capacity": null, "access": {"read": "public"}}`,
	"Submission": `{"member": "ana", "score": 4200, "segments": {"city": "lima"}, "id": "game-7"}`,
	"Batch":      `{"scores": [{"member": "ana", "score": 4200}, {"member": "bo", "score": 3900}]}`,
	"Lookup":     `{"members": ["ana", "bo"]}`,
	"Pop":        `{"count": 2}`,
	"Profile":    `{"name": "Ana", "avatar_url": "https://example.com/ana.png"}`,
	"FriendList": `{"friends": ["bo", "cy"]}`,

	"ProfilePatch": `{"name": "Ana B.", "avatar_url": null}`,

	"Receipt": `{"member": "ana", "duplicate": false, "results": [
		{"period": {"id": "all"}, "changed": true, "score": 4200, "rank": 1, "previous_rank": 2, "total": 2}]}`,
	"BatchReceipt": `{"accepted": 2, "duplicates": 0, "rejected": []}`,
	"Standing":     `{"rank": 1, "member": "ana", "score": 4200, "at": "2026-05-04T18:30:00Z", "total": 2, "top_percent": 50}`,
	"Page": `{"board": "arcade", "period": {"id": "all"}, "total": 2, "entries": [
		{"rank": 1, "member": "ana", "score": 4200, "at": "2026-05-04T18:30:00Z"},
		{"rank": 2, "member": "bo", "score": 3900, "at": "2026-05-04T17:05:00Z"}]}`,
	"ScoreRank": `{"rank": 2, "total": 2}`,
}
