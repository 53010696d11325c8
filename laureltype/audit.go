package laureltype

import "time"

// AuditItem says who did something that changes rules or keys, or that overrides what was submitted.
type AuditItem struct {
	At     time.Time `json:"at"`
	By     string    `json:"by"`
	Action string    `json:"action"` // such as "ban" or "delete_board"; later releases may add more
	Board  string    `json:"board,omitzero"`
	Member string    `json:"member,omitzero"` // gone, with the detail, once the member is erased
	Detail string    `json:"detail,omitzero"` // for people
}

// AuditQuery selects items of the audit.
type AuditQuery struct {
	Paging
	Board  string
	Member string
}
