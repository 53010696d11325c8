package laureltype

import "time"

// BanTerms say why a member is banned, until when, and by whom. Each may be left out.
type BanTerms struct {
	Reason string    `json:"reason,omitzero"` // up to 1 KiB
	Until  time.Time `json:"until,omitzero"`  // when the ban lifts itself; it must be ahead
	By     string    `json:"-"`               // up to 256 bytes; a server ignores it, and notes the name of the caller's key
}

// Ban is a ban that is in force. One from a release that kept no terms has only its Member.
type Ban struct {
	Member string    `json:"member"`
	At     time.Time `json:"at,omitzero"` // when it was last set
	By     string    `json:"by,omitzero"`
	Reason string    `json:"reason,omitzero"`
	Until  time.Time `json:"until,omitzero"`
}
