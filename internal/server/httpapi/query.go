package httpapi

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

// param declares a query parameter.
type param struct {
	name, about string
	kind        paramKind
	least, most int      // of a wholeNumber
	choices     []string // of a oneOf or a someOf
	fallback    string   // its value when it is left out
	example     string
	required    bool
	tidy        func(string) string // respells what is plainly meant; may be nil
}

type paramKind int

const (
	freeText paramKind = iota // judged by the library
	wholeNumber
	trueOrFalse
	oneOf
	someOf     // separated by commas
	repeatable // free text that may be given several times
)

// unbounded is the most for a wholeNumber with no limit of its own.
const unbounded = math.MaxInt

func (p *param) check(value string) error {
	switch p.kind {
	case freeText, repeatable:
		// An unset variable must not turn "remove from this segment" into "remove from all". An empty cursor is
		// how many clients ask for the first page.
		if value == "" && p.name != "cursor" {
			return wire.InvalidField(p.name, "%s is empty; give it a value, or leave it out", p.name)
		}
	case wholeNumber:
		if n, err := strconv.Atoi(value); err == nil && n >= p.least && n <= p.most {
			return nil
		}
		if p.most == unbounded {
			return wire.InvalidField(p.name, "%s is %.80q; send a whole number, %d or more", p.name, value, p.least)
		}
		return wire.InvalidField(p.name, "%s is %.80q; send a whole number from %d to %d", p.name, value, p.least, p.most)
	case trueOrFalse:
		if !strings.EqualFold(value, "true") && !strings.EqualFold(value, "false") { // Python writes True
			return wire.InvalidField(p.name, "%s is %.80q; send true or false", p.name, value)
		}
	case oneOf:
		if !slices.Contains(p.choices, value) {
			return wire.InvalidField(p.name, "%s is %.80q; send %s", p.name, value, strings.Join(p.choices, " or "))
		}
	case someOf:
		for item := range strings.SplitSeq(value, ",") {
			if !slices.Contains(p.choices, strings.TrimSpace(item)) {
				return wire.InvalidField(p.name, "%s has %.80q; choose from %s", p.name, item, strings.Join(p.choices, ","))
			}
		}
	}
	return nil
}

// query is a request's parameters, checked against those of its route.
type query struct {
	params []*param
	values [32]string // in the order of params
	given  [32]bool
	lists  url.Values // of the repeatable ones
}

// parse returns the first fault, but reads on: the credential is judged first, and may be further along.
func (q *query) parse(raw string, params []*param) (fault error) {
	q.params = params
	for pair := range strings.SplitSeq(raw, "&") {
		if pair != "" {
			fault = cmp.Or(fault, q.add(pair))
		}
	}
	for i, p := range params {
		if p.required && !q.given[i] {
			fault = cmp.Or(fault, wire.InvalidField(p.name, "%s is missing; add it to the query, as in ?%[1]s=%s", p.name, p.example))
		}
	}
	return fault
}

func (q *query) add(pair string) error {
	rawName, rawValue, _ := strings.Cut(pair, "=")
	name, nameErr := url.QueryUnescape(rawName)
	value, valueErr := url.QueryUnescape(rawValue)
	if cmp.Or(nameErr, valueErr) != nil {
		return wire.InvalidField(fmt.Sprintf("%.80s", rawName), "query parameter %.80q has a broken escape; write a percent sign as %%25", rawName)
	}
	i := q.index(name)
	switch {
	case i < 0:
		return wire.InvalidField(fmt.Sprintf("%.80s", name), "unknown query parameter %.80q; this route takes %s", name, q.names())
	case q.params[i].kind == repeatable:
		if q.lists == nil {
			q.lists = url.Values{}
		}
		q.lists.Add(name, value)
	case q.given[i] && q.params[i].kind == someOf:
		return q.addChoices(i, value)
	case q.given[i]:
		return wire.InvalidField(name, "query parameter %s is given twice; send it once", name)
	case q.params[i].tidy != nil:
		value = q.params[i].tidy(value)
	}
	q.values[i], q.given[i] = value, true
	return q.params[i].check(value)
}

// addChoices takes a list that is sent as a repeated parameter.
func (q *query) addChoices(i int, value string) error {
	err := q.params[i].check(value)
	if err == nil && !strings.Contains(q.values[i], value) {
		q.values[i] += "," + value
	}
	return err
}

func (q *query) index(name string) int {
	return slices.IndexFunc(q.params, func(p *param) bool { return p.name == name })
}

func (q *query) names() string {
	names := make([]string, len(q.params))
	for i, p := range q.params {
		names[i] = p.name
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

func (q *query) has(name string) bool {
	i := q.index(name)
	return i >= 0 && q.given[i]
}

// text returns a parameter's value, its fallback, or "" if the route does not take it.
func (q *query) text(name string) string {
	i := q.index(name)
	switch {
	case i < 0:
		return ""
	case q.given[i]:
		return q.values[i]
	}
	return q.params[i].fallback
}

func (q *query) number(name string) int {
	n, _ := strconv.Atoi(cmp.Or(q.text(name), "0")) // parse has checked it
	return n
}

func (q *query) flag(name string) bool           { return strings.EqualFold(q.text(name), "true") }
func (q *query) includes(extra string) bool      { return strings.Contains(q.text("include"), extra) }
func (q *query) score(name string) laurel.Number { return laurel.Text(q.text(name)) }

func (q *query) list(name string) []string { return q.lists[name] }

func (q *query) paging() laurel.Paging {
	return laurel.Paging{Limit: q.number("limit"), Cursor: q.text("cursor")}
}

func (q *query) view() laurel.View {
	return laurel.View{
		Period:   q.text("period"),
		Segment:  q.text("segment"),
		Timezone: q.text("timezone"),
		Compare:  q.text("compare"),
		By:       q.text("by"),
		LikedBy:  q.text("liked_by"),
		Profiles: q.includes("profile"),
		Likes:    q.includes("likes"),
		Matches:  q.includes("matches"),
	}
}

func (q *query) page() (laurel.PageQuery, error) {
	page := laurel.PageQuery{
		View:       q.view(),
		Limit:      q.number("limit"),
		Offset:     q.number("offset"),
		FromBottom: q.text("from") == "bottom",
		Cursor:     q.text("cursor"),
		GTE:        q.score("gte"),
		GT:         q.score("gt"),
		LTE:        q.score("lte"),
		LT:         q.score("lt"),
		Tier:       q.text("tier"),
	}
	if page.Cursor != "" && q.has("offset") { // the library cannot tell offset=0 from none
		return page, wire.InvalidField("offset", "offset is %.80s and there is a cursor too; send one of the two", q.text("offset"))
	}
	return page, nil
}
