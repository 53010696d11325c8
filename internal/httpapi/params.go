package httpapi

import (
	"strconv"

	"github.com/laurelrank/laurel/internal/httpapi/wire"
)

// The query parameters of the routes.
var (
	periodParam = &param{name: "period", example: "day-1",
		about: "An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for " +
			"the current period (`day`), or a kind and a step back (`day-1`). By default, the current period of the board's first kind."}
	segmentParam = &param{name: "segment", example: "city:seoul",
		about: "One slice of the board, as `name:value`. By default, the whole board."}
	includeParam = &param{name: "include", kind: someOf, choices: []string{"profile", "likes"},
		about: "What to add to each entry, separated by commas."}
	kindParam = &param{name: "kind", example: "day",
		about: "One of the board's kinds of period. By default, its first."}

	cursorParam = &param{name: "cursor",
		about: "The `next_cursor` of the page before, sent with an otherwise equal query."}
	offsetParam = &param{name: "offset", kind: wholeNumber, most: unbounded, fallback: "0",
		about: "Entries to skip, counted within the score bounds. Not with `cursor`."}
	fromParam = &param{name: "from", kind: oneOf, choices: []string{"top", "bottom"}, fallback: "top",
		about: "The end of the ranking to start from."}
	maxAgeParam = &param{name: "max_age", kind: wholeNumber, most: 60, fallback: "0",
		about: "Accept a cached page up to this many seconds old."}

	radiusParam = &param{name: "radius", kind: wholeNumber, most: 100, fallback: "5",
		about: "Entries on each side of the member."}
	fillParam = &param{name: "fill", kind: trueOrFalse, fallback: "false",
		about: "Near an end of the ranking, take more from the other side so that the page keeps its size."}
	scoreParam = &param{name: "score", required: true, example: "1500",
		about: "The score to place."}
	bucketsParam = &param{name: "buckets", kind: wholeNumber, least: 1, most: wire.MaxItems, fallback: "20",
		about: "The most buckets that the histogram may have."}
	ranksParam = &param{name: "ranks", kind: trueOrFalse, fallback: "true",
		about: "With `false`, the reply has no ranks or totals, and costs less."}

	removePeriodParam = &param{name: "period", example: "2026-03-27",
		about: "Remove from this period only, its segments included. By default, from every period."}
	removeSegmentParam = &param{name: "segment", example: "city:seoul",
		about: "Remove from this segment only. By default, from the whole board and every segment."}
	mutualWithParam = &param{name: "mutual_with", example: "bo",
		about: "List only the friends that this other member has too. Needs a key."}
	accessTokenParam = &param{name: "access_token",
		about: "A player token, for `EventSource`, which cannot set headers. A key is not accepted here."}
	themeParam = &param{name: "theme", kind: oneOf, choices: []string{"light", "dark", "auto"}, fallback: "auto",
		about: "The page's colours. `auto` follows the viewer's system."}

	viewParams = []*param{periodParam, segmentParam, includeParam}
	pageParams = with(viewParams, limitParam(10), offsetParam, cursorParam, fromParam,
		boundParam("gte", "at or above"), boundParam("gt", "above"), boundParam("lte", "at or below"), boundParam("lt", "below"))
	listParams = []*param{limitParam(100), cursorParam}
)

func limitParam(fallback int) *param {
	return &param{name: "limit", kind: wholeNumber, least: 1, most: wire.MaxItems, fallback: strconv.Itoa(fallback),
		about: "The most items to return."}
}

func boundParam(name, relation string) *param {
	return &param{name: name, example: "1000", about: "Only scores " + relation + " this. Any bound adds `matched` to the page."}
}

func with(shared []*param, more ...*param) []*param {
	return append(shared[:len(shared):len(shared)], more...)
}
