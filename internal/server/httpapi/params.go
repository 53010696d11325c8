package httpapi

import (
	"strconv"
	"strings"

	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

// The query parameters that several features share. The others stand beside their routes.
var (
	periodParam = &param{name: "period", tidy: wire.Period, example: "day-1",
		about: "An id (`all`, `2026-03-27T14Z`, `2026-03-27`, `2026-W13`, `2026-03`, `2026`, `season:winter`), a kind for " +
			"the current period (`day`), a kind and a step back (`day-1`), or one of the board's rolling windows (`last:7d`). " +
			"By default, the current period of the board's first kind."}
	segmentParam = &param{name: "segment", example: "city:seoul",
		about: "One slice of the board, as `name:value`. By default, the whole board."}
	includeParam = &param{name: "include", kind: someOf, choices: []string{"profile", "likes", "matches"},
		about: "What to add to each entry, separated by commas. It may also be repeated."}

	cursorParam = &param{name: "cursor",
		about: "The `next_cursor` of the page before, sent with an otherwise equal query."}
	offsetParam = &param{name: "offset", kind: wholeNumber, most: unbounded,
		about: "Entries to skip, counted within the score bounds. Not with `cursor`."}
	fromParam = &param{name: "from", kind: oneOf, choices: []string{"top", "bottom"}, fallback: "top",
		about: "The end of the ranking to start from."}

	viewParams     = []*param{periodParam, segmentParam, includeParam, compareParam, timezoneParam, likedByParam}
	teamViewParams = with(viewParams, byParam) // of the routes that also read teams
	pageParams     = with(teamViewParams, tierParam, limitParam(10), offsetParam, cursorParam, fromParam,
		boundParam("gte", "at or above"), boundParam("gt", "above"), boundParam("lte", "at or below"), boundParam("lt", "below"))
	listParams = []*param{limitParam(100), cursorParam}
)

func limitParam(fallback int) *param {
	return &param{name: "limit", kind: wholeNumber, least: 1, most: wire.MaxItems, fallback: strconv.Itoa(fallback),
		about: "The most items to return."}
}

func boundParam(name, relation string) *param {
	return &param{name: name, tidy: restorePlus, example: "1000", about: "Only scores " + relation + " this. Any bound adds `matched` to the page."}
}

// restorePlus mends a number such as 1e+21, whose sign a query reads as a space unless it is escaped.
func restorePlus(number string) string {
	if !strings.Contains(number, " ") {
		return number
	}
	return strings.NewReplacer("e ", "e+", "E ", "E+").Replace(number)
}

func with(shared []*param, more ...*param) []*param {
	return append(shared[:len(shared):len(shared)], more...)
}
