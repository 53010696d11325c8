package httpapi

import "github.com/laurelrank/laurel/internal/server/httpapi/auth"

// rights tells the console which controls to offer. Its lib/rights.js explains the fields.
type rights struct {
	May struct {
		Moderate   bool `json:"moderate"`
		Write      bool `json:"write"`
		Administer bool `json:"administer"`
		Share      bool `json:"share"`
		Oversee    bool `json:"oversee"`
	} `json:"may"`
	Caller struct {
		Name    string `json:"name"`
		Boards  string `json:"boards"`
		Keyless bool   `json:"keyless"`
	} `json:"caller"`
}

func getRights(c *call) error {
	writesAs := func(role auth.Role) bool { return c.caller.Role >= role && !c.server.cfg.ReadOnly }
	var r rights
	r.May.Moderate, r.May.Write, r.May.Administer = writesAs(auth.Moderator), writesAs(auth.Server), writesAs(auth.Admin)
	r.May.Share = c.caller.Boards == ""
	r.May.Oversee = r.May.Share && c.caller.Role == auth.Admin
	r.Caller.Name, r.Caller.Boards, r.Caller.Keyless = c.caller.Name(), c.caller.Boards, c.server.keys.Keyless()
	return c.reply(r, nil)
}
