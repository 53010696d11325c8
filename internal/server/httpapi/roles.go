package httpapi

import (
	"strings"

	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
)

// A route's policy names the least role that may call it:
//
//	who: anyKey      it only reads
//	who: monitors    it shows how the server is doing, which is no moderator's business
//	who: moderators  it bans, corrects, voids, removes or renames
//	who: servers     it submits, erases, or writes anything else
//	who: admins      it changes a board, or concerns keys, the audit or backups
//
// A key with a prefix of boards reaches a route that has {board} in its path only for those boards. Any other route
// wraps its policy in [shared], [filtered] or [boardless] to say what such a key may do there, or a test fails.
var (
	anyKey     = &policy{role: auth.Reader, about: "Needs a key of any role."}
	monitors   = &policy{role: auth.Reader, barsModerators: true, about: "Needs an admin, server or reader key."}
	moderators = &policy{role: auth.Moderator, about: "Needs an admin, server or moderator key."}
	servers    = &policy{role: auth.Server, about: "Needs an admin or server key."}
	admins     = &policy{role: auth.Admin, about: "Needs an admin key."}
)

// reach says what a key with a prefix of boards may do on a route.
type reach int

const (
	reachPath      reach = iota // only the board in the path, so nothing if the path names none
	reachShared                 // nothing
	reachFiltered               // the handler keeps it to its boards
	reachBoardless              // as much as any key of its role
)

// shared is for a route that concerns all boards, or changes what they share.
func shared(p *policy) *policy { return p.with(reachShared, " A key with `boards` is refused.") }

// filtered is for a route whose handler keeps a key to its boards, with [call.mayReach] or [call.narrowPrefix].
func filtered(p *policy) *policy {
	return p.with(reachFiltered, " A key with `boards` reaches only those.")
}

// boardless is for a route that changes nothing and shows no board.
func boardless(p *policy) *policy { return p.with(reachBoardless, "") }

func (p *policy) with(r reach, about string) *policy {
	wrapped := *p
	wrapped.reach, wrapped.about = r, p.about+about
	return &wrapped
}

// judgeKey decides for a caller who has a key.
func (p *policy) judgeKey(c *call) error {
	switch {
	case c.caller.Role < p.role && p.role == auth.Admin:
		return forbidden("only an admin key may do this")
	case c.caller.Role < p.role:
		return forbidden("this needs the role %s or a higher one, and this key's is %s", p.role, c.caller.Role)
	case c.caller.Role == auth.Moderator && p.barsModerators:
		return forbidden("a moderator's key may not do this; use a reader's")
	case c.caller.Boards == "" || p.reach == reachFiltered || p.reach == reachBoardless:
		return nil
	case p.reach == reachPath && c.path.board != "":
		return c.mayReach(c.path.board)
	}
	return forbidden("this concerns all boards, and this key reaches only those whose id begins with %q", c.caller.Boards)
}

// mayReach refuses a board that is beyond the caller's key, in the same words whether or not it exists.
func (c *call) mayReach(board string) error {
	if !strings.HasPrefix(board, c.caller.Boards) {
		return forbidden("this key reaches only the boards whose id begins with %q", c.caller.Boards)
	}
	return nil
}

// narrowPrefix returns the prefix of the boards that both the query asks for and the caller reaches, if there are any.
func (c *call) narrowPrefix() (prefix string, overlaps bool) {
	asked, own := c.query.text("prefix"), c.caller.Boards
	if strings.HasPrefix(asked, own) {
		return asked, true
	}
	return own, strings.HasPrefix(own, asked)
}
