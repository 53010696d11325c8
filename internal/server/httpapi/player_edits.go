package httpapi

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
	"github.com/laurelrank/laurel/internal/value/fault"
)

// Edit is something that players may be allowed to change of their own.
type Edit string

// The edits.
const (
	EditName    Edit = "name"
	EditFriends Edit = "friends"
	EditErase   Edit = "erase"
)

// AllEdits returns every [Edit].
func AllEdits() []Edit { return []Edit{EditName, EditFriends, EditErase} }

// An erasure looks into every board, so it is the dearest call that a player can make.
const (
	erasuresPerHour = 10               // for each player
	erasureWait     = 10 * time.Second // for other players' erasures
)

// The policies of the routes with which players change what is their own.
var (
	selfNamers  = selfIfAllowed(EditName, moderators)
	selfFriends = selfIfAllowed(EditFriends, servers)
	selfErasers = selfIfAllowed(EditErase, servers)
)

func selfIfAllowed(edit Edit, keys *policy) *policy {
	return shared(&policy{role: keys.role,
		about: fmt.Sprintf("%s The member's own token will do where `--player-edits` has `%s`.", keys.about, edit),
		player: func(c *call, _ laurel.Access) error {
			if err := c.server.cfg.allows(edit); err != nil {
				return err
			}
			return c.mustBe("member", c.path.member)
		}})
}

func (cfg *Config) allows(edit Edit) error {
	if slices.Contains(cfg.PlayerEdits, edit) {
		return nil
	}
	return forbidden("a player may not do this here; call it from your server with a key, or start Laurel with --player-edits %s", edit)
}

// checkPlayers refuses settings that would let no player in.
func (cfg *Config) checkPlayers() error {
	switch {
	case cfg.Guests && cfg.TokenSecret == "":
		return errors.New("--guests needs a --token-secret, to sign their tokens; set it to what `openssl rand -hex 32` prints")
	case len(cfg.PlayerEdits) > 0 && cfg.TokenSecret == "" && cfg.Tokens.JWKSURL == "":
		return errors.New("--player-edits needs player tokens; set --token-secret or --token-jwks-url")
	}
	return nil
}

// onlyFields refuses a body with a field that the caller may not send, as the rule says. It returns how many it has.
func onlyFields(body []byte, rule string, allowed ...string) (int, error) {
	var fields map[string]jsontext.Value
	if err := wire.Decode(body, &fields); err != nil {
		return 0, err
	}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(allowed, field) {
			return 0, fault.In(fmt.Sprintf("%.80s", field), laurel.ErrForbidden, "%s, and not %s", rule, fault.Quote(field))
		}
	}
	return len(fields), nil
}

// renameSelf is a player's PATCH of their profile.
func renameSelf(c *call) error {
	fields, err := onlyFields(c.body, "a player may change only their name", "name")
	if err != nil {
		return err
	}
	if fields == 0 {
		return c.reply(profileOrNone(c))
	}
	var patch laurel.Profile
	if err := wire.Decode(c.body, &patch); err != nil {
		return err
	}
	return c.reply(c.member().Rename(c.ctx(), patch.Name))
}

func profileOrNone(c *call) (laurel.Profile, error) {
	profile, err := c.member().Profile(c.ctx())
	if errors.Is(err, laurel.ErrMemberNotFound) {
		return laurel.Profile{}, nil
	}
	return profile, err
}

// eraseSelf runs players' erasures one at a time, and to their end, so that a flood of them leaves the store to others.
func eraseSelf(c *call) error {
	if wait := c.server.erasures.wait(c.caller.Member, true); wait > 0 {
		return tooSoon(wait, fmt.Sprintf("a player may erase themselves %d times in an hour; wait, and try again", erasuresPerHour))
	}
	waiting, stopWaiting := context.WithTimeout(c.ctx(), erasureWait)
	defer stopWaiting()
	if c.server.erasing.Acquire(waiting, 1) != nil {
		return refusal("unavailable", "too many players are erasing themselves just now; try again")
	}
	defer c.server.erasing.Release(1)
	return erase(context.WithoutCancel(c.ctx()), c)
}
