package plan

import (
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/laureltype"
)

// Terms are what is stored of a ban besides its member: a JSON object, or nothing for a ban of an older release. They
// are in the ban's own row, so no failover or backup can part a ban from its end.
type Terms string

// storedBan is a [laureltype.Ban] whose member is the key of its row.
type storedBan struct {
	Member string    `json:"-"`
	At     time.Time `json:"at"`
	By     string    `json:"by,omitzero"`
	Reason string    `json:"reason,omitzero"`
	Until  time.Time `json:"until,omitzero"`
}

// NewTerms returns the terms of a ban that is set now.
func NewTerms(terms laureltype.BanTerms, now time.Time) (Terms, error) {
	ban := storedBan{At: now.UTC().Truncate(time.Microsecond), By: terms.By, Reason: terms.Reason, Until: terms.Until.UTC()}
	text, err := json.Marshal(ban)
	return Terms(text), err
}

// Ban returns a member's ban on these terms.
func (t Terms) Ban(member string) laureltype.Ban {
	ban := storedBan{Member: member}
	_ = json.Unmarshal([]byte(t), &ban) // a ban holds, and can be lifted, without terms that can be read
	return laureltype.Ban(ban)
}

// Until is when the ban ends, or zero if it does not.
func (t Terms) Until() time.Time { return t.Ban("").Until }

// HaveEnded reports whether the ban's time is up.
func (t Terms) HaveEnded(now time.Time) bool {
	until := t.Until()
	return !until.IsZero() && !until.After(now)
}
