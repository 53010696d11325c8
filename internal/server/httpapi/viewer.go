package httpapi

import (
	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
)

// The parameters that fit a read to the person who is looking.
var (
	timezoneParam = &param{name: "timezone", example: "Asia/Seoul",
		about: "The reader's own IANA zone, which picks the day, week, month or year that a kind of period means."}
	likedByParam = &param{name: "liked_by", example: "bo",
		about: "Add `liked` to the entries that this member likes. Needs a key, or that member's own token."}
)

func (c *call) mayNameLiker() error {
	switch {
	case c.caller.HasKey() || c.query.text("liked_by") == "":
		return nil
	case c.caller.Role == auth.Anonymous:
		return errNoCredential
	}
	return c.mustBe("liked_by", c.query.text("liked_by"))
}

// periodInZone serves the lists whose methods take a period and no zone: a page of one entry says which period is meant.
func (c *call) periodInZone() (string, error) {
	view := laurel.View{Period: c.query.text("period"), Timezone: c.query.text("timezone")}
	if view.Timezone == "" || c.query.text("cursor") != "" { // a cursor stays in its own period
		return view.Period, nil
	}
	page, err := c.board().Entries(c.ctx(), laurel.PageQuery{View: view, Limit: 1})
	return page.Period.ID, err
}
