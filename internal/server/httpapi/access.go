package httpapi

import (
	"errors"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/server/token"
	"github.com/laurelrank/laurel/internal/value/fault"
)

// policy says who may call a route.
type policy struct {
	about string    // for the OpenAPI description
	role  auth.Role // callers of this role or a higher one always may
	reach reach     // what a key with a prefix of boards may do

	barsModerators bool // although their role is high enough

	// player judges a player; if nil, none may. The access is the board's, on a route that names one.
	player func(*call, laurel.Access) error

	ifPublic bool // callers without a credential may, on a board that is public
}

// The policies of the routes that a caller without a key may reach. roles.go has the others.
var (
	anyone = &policy{role: auth.Anonymous, about: "Needs no credential."}

	readers = &policy{role: auth.Reader, player: mayRead, ifPublic: true,
		about: "Needs a key; or a player token, where `access.read` is `players`; or nothing, where it is `public`."}
	readersOrSelf = &policy{role: auth.Reader, player: mayReadEntry, ifPublic: true,
		about: readers.about + " Where it is `friends`, players may read their own."}
	selfAmongFriends = &policy{role: auth.Reader, player: mayReadFriendsBoard,
		about: "Needs a key, or the member's own token where `access.read` is not `server`."}
	likers = &policy{role: auth.Server, player: mayLike,
		about: "Needs an admin or server key, or the liker's own token where `access.read` is not `server`. Where it is `friends`, " +
			"the member must be in the liker's list."}
	writers = &policy{role: auth.Server, player: mayWrite,
		about: "Needs an admin or server key, or the member's own token where `access.write` is `players`. A player may leave out `member`, and may not send `at`, " +
			"`timezone`, `period`, `operator` or `actor`."}
	self = &policy{role: auth.Reader, player: mayReadMember, about: "Needs a key, or the member's own token."}
)

var errNoCredential = unauthorized(`this needs a credential; send the header "Authorization: Bearer" with a key or a player token`)

// authorize identifies the caller and applies the route's policy.
func (c *call) authorize() (err error) {
	who := c.endpoint.who
	if who == anyone {
		return nil
	}
	switch authorization := c.r.Header["Authorization"]; {
	case c.r.Header[anonymousHeader] != nil:
		c.caller = auth.Caller{Role: auth.Anonymous}
	case authorization == nil && c.query.has("access_token"):
		c.caller, err = c.server.keys.IdentifyPlayer(c.query.text("access_token"))
	default:
		c.caller, err = c.identify(authorization)
	}
	if errors.Is(err, token.ErrIssuerAway) {
		return refusal("unavailable", "%v", err)
	}
	if errors.Is(err, laurel.ErrUnavailable) {
		return err
	}
	if err != nil {
		return unauthorized("%v", err)
	}

	var board laurel.BoardInfo
	if c.path.board != "" && who.dependsOnBoard(c.caller.Role) {
		board, err = c.board().Info(c.ctx())
		// A caller without a credential cannot tell a missing board from a private one.
		if err != nil && (c.caller.Role == auth.Player || errors.Is(err, laurel.ErrUnavailable)) {
			return err
		}
	}
	return who.judge(c, board.Access)
}

func (p *policy) dependsOnBoard(role auth.Role) bool {
	return (role == auth.Player && p.player != nil) || (role == auth.Anonymous && p.ifPublic)
}

func (p *policy) judge(c *call, access laurel.Access) error {
	switch role := c.caller.Role; {
	case c.caller.HasKey():
		return p.judgeKey(c)
	case role >= p.role:
		return nil
	case role == auth.Anonymous && p.ifPublic && access.Read == laurel.AudiencePublic:
		return nil
	case role == auth.Anonymous:
		return errNoCredential
	case p.role == auth.Admin:
		return forbidden("only an admin key may do this")
	case p.player == nil:
		return forbidden("a player token may not do this; call it from your server, with a key")
	}
	return p.player(c, access)
}

// leftToHandler is for a route whose path names no board, and whose handler judges a player on each that it comes to.
func leftToHandler(*call, laurel.Access) error { return nil }

func mayRead(_ *call, access laurel.Access) error {
	switch access.Read {
	case laurel.AudiencePlayers, laurel.AudiencePublic:
		return nil
	case laurel.AudienceFriends:
		return forbidden(`this board's access.read is "friends": a player reads only their own entry, history and friends board`)
	}
	return forbidden(`this board's access.read is "server"; use a key, or open the board to "players"`)
}

func mayReadEntry(c *call, access laurel.Access) error {
	isOwn := c.path.member == c.caller.Member && !c.query.has("by") // a team with their id is not theirs
	if access.Read == laurel.AudienceFriends && isOwn {
		return nil
	}
	return mayRead(c, access)
}

func mayReadFriendsBoard(c *call, access laurel.Access) error {
	if err := c.mustBe("member", c.path.member); err != nil {
		return err
	}
	return mayReadEntry(c, access)
}

func mayLike(c *call, access laurel.Access) error {
	if err := c.mustBe("liker", c.path.other); err != nil {
		return err
	}
	if access.Read != laurel.AudienceFriends {
		return mayRead(c, access)
	}
	isFriend, err := c.server.db.Member(c.caller.Member).HasFriend(c.ctx(), c.path.member)
	if err == nil && !isFriend {
		return forbidden(`this board's access.read is "friends", and %q is not in your list; like only your friends`, c.path.member)
	}
	return err
}

// mayWrite lets a player as far as the body, which admitFromPlayer judges.
func mayWrite(c *call, access laurel.Access) error {
	if access.Write != laurel.AudiencePlayers {
		return forbidden(`this board's access.write is "server"; submit with a key, or open the board to "players"`)
	}
	return mayAskPassed(c, access)
}

// admitFromPlayer judges a player's submission, and marks it so that the limits on players apply.
func admitFromPlayer(c *call, s *laurel.Submission) error {
	s.ByPlayer = true
	var field string
	switch {
	case !s.At.IsZero():
		field = "at"
	case s.Timezone != "":
		field = "timezone"
	case s.Period != "":
		field = "period"
	case s.Operator != "":
		field = "operator"
	case s.Actor != "":
		field = "actor"
	case s.Member == "":
		s.Member = c.caller.Member
		return nil
	default:
		return c.mustBe("member", s.Member)
	}
	return fault.In(field, laurel.ErrForbidden, "a player may not send %s; leave it out, or submit with a key", field)
}

func mayReadMember(c *call, _ laurel.Access) error {
	if c.query.has("mutual_with") {
		return forbidden("a player may not use mutual_with, which would show another member's friends; use a key")
	}
	return c.mustBe("member", c.path.member)
}

func (c *call) mustBe(field, member string) error {
	if member != c.caller.Member {
		return fault.In(field, laurel.ErrForbidden, "%s is %.140q but the token is for %q; a player acts only as themselves", field, member, c.caller.Member)
	}
	return nil
}
