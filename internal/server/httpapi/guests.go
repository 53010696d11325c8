package httpapi

import (
	"cmp"
	"net/http"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
	"github.com/laurelrank/laurel/internal/server/token"
)

const (
	// DefaultGuestRate is the default [Config.GuestRate].
	DefaultGuestRate = 60

	guestTokenLife = time.Hour

	// An address may be wrong so often in a minute about one guest's secret. It locks out no other address or guest.
	wrongSecretsPerMinute = 60
)

var guestRoutes = feature{tag: "Guests", about: "Players without an account, for a game with no server of its own.", routes: []route{
	{method: http.MethodPost, path: "/v1/guests", who: anyone, body: guestRequest{}, optionalBody: true,
		reply: newGuest{}, creates: true, handle: makeGuest,
		id: "makeGuest", summary: "Make a guest", about: "Keep the `secret`: it is shown once, and is the only way to another token.",
		statuses: map[int]string{
			403: noGuests,
			429: "`rate_limited`: the address has reached `--guest-rate`. Wait for `Retry-After` seconds."}},

	{method: http.MethodPost, path: "/v1/guests/{member}/token", who: anyone, body: guestSecret{}, reply: guestToken{}, handle: renewGuestToken,
		id: "renewGuestToken", summary: "Give a guest a new token",
		statuses: map[int]string{
			401: "`unauthorized`: the secret is wrong, or the guest has been erased.",
			403: noGuests,
			429: "`rate_limited`: the address has sent too many wrong secrets for this guest. Wait for `Retry-After` seconds."}},
}, notes: map[string]note{
	"GuestRequest.name":  about("The name in the guest's profile: 1 to 32 characters, none of them a control or invisible."),
	"NewGuest.secret":    about("Proves who the guest is. Only its hash is stored."),
	"GuestSecret.secret": about("As it was given when the guest was made."),
	"token":              about("A player token for the guest."),
	"expires_at":         about("When the token stops being good."),
}, examples: map[string]string{
	"GuestRequest": `{"name": "Zoë"}`,
	"GuestSecret":  `{"secret": "` + exampleSecret + `"}`,
}}

const (
	noGuests      = "`forbidden`: the server was started without `--guests`, or takes no such write."
	exampleSecret = "ZQ4V7KJ2M6XW3TBN5RHC2YDPLA"
)

var errNoGuests = forbidden("this server has no guests; start it with --guests")

type (
	guestRequest struct {
		Name *string `json:"name,omitzero"`
	}
	guestSecret struct {
		Secret string `json:"secret"`
	}
	guestToken struct {
		Token     string    `json:"token"`
		ExpiresAt time.Time `json:"expires_at"`
	}
	newGuest struct {
		laurel.Guest
		Token     string    `json:"token"`
		ExpiresAt time.Time `json:"expires_at"`
	}
)

func makeGuest(c *call) error {
	if !c.server.cfg.Guests {
		return errNoGuests
	}
	name, err := firstName(c)
	if err != nil {
		return err
	}
	perHour := cmp.Or(c.server.cfg.GuestRate, DefaultGuestRate)
	guest, err := c.server.db.NewGuest(c.ctx(), laurel.GuestOptions{Name: name, From: senderOf(c.r), PerHour: perHour})
	if err != nil {
		return err
	}
	signed, err := c.server.signFor(guest.Member)
	if err != nil {
		return err
	}
	return c.replyWith(http.StatusCreated, newGuest{guest, signed.Token, signed.ExpiresAt})
}

// firstName returns the name that a new guest asks for, or "" for none.
func firstName(c *call) (string, error) {
	var request guestRequest
	if len(c.body) > 0 {
		if err := wire.Decode(c.body, &request); err != nil {
			return "", err
		}
	}
	switch {
	case request.Name == nil:
		return "", nil
	case *request.Name == "": // which the library would take for none
		return "", wire.InvalidField("name", "name is empty; choose one, or leave it out")
	}
	return *request.Name, c.server.cfg.allows(EditName)
}

func renewGuestToken(c *call) error {
	if !c.server.cfg.Guests {
		return errNoGuests
	}
	var request guestSecret
	if err := wire.Decode(c.body, &request); err != nil {
		return err
	}
	guesser := networkOf(c.r) + " " + c.path.member
	isRight, err := c.member().HasSecret(c.ctx(), request.Secret)
	if err != nil {
		return err
	}
	// Judged after the read, so that guesses which are sent at once cannot all pass before the first is counted.
	if wait := c.server.wrongSecrets.wait(guesser, !isRight); wait > 0 {
		return tooSoon(wait, "this address has sent too many wrong secrets for this guest; wait, and try again")
	}
	if !isRight {
		return unauthorized("the secret is wrong, or the guest has been erased; make a new guest")
	}
	return c.reply(c.server.signFor(c.path.member))
}

// signFor makes a token that this server's own settings accept.
func (s *Server) signFor(guest string) (guestToken, error) {
	life := min(guestTokenLife, cmp.Or(s.cfg.Tokens.MaxAge, guestTokenLife))
	expires := s.cfg.Now().Add(life).UTC().Truncate(time.Second)
	signed, err := token.SignGuest(s.cfg.TokenSecret, guest, expires, s.cfg.Tokens.Audiences...)
	return guestToken{signed, expires}, err
}

// refuseErasedGuest keeps a token that outlives its guest from writing them back. It may still read, as a new guest
// could, and repeat an erasure whose reply was lost.
func (c *call) refuseErasedGuest() error {
	if !c.caller.IsGuest || c.endpoint.method == http.MethodGet || c.endpoint.who == selfErasers {
		return nil
	}
	exists, err := c.server.db.Member(c.caller.Member).IsGuest(c.ctx())
	if err == nil && !exists {
		return unauthorized("the token's guest has been erased; make a new guest")
	}
	return err
}
