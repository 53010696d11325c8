package laureltype

import (
	"encoding/json"
	"time"
)

// OperatorSet marks a correction in a [Log]. No board or submission can have it.
const OperatorSet Operator = "set"

// Log is one page of a member's submissions and corrections, newest first.
type Log struct {
	Items      []LogItem `json:"log"`
	NextCursor string    `json:"next_cursor,omitzero"` // set while more items follow
}

// LogItem is a submission that a board accepted, or a correction.
type LogItem struct {
	Ref        string    `json:"ref"` // opaque; names it in a [VoidQuery]
	ReceivedAt time.Time `json:"received_at"`
	Score      Number    `json:"score"`
	At         time.Time `json:"at"`

	// These are set only if they were sent.
	ID        string            `json:"id,omitzero"`
	Tiebreaks map[string]Number `json:"tiebreaks,omitzero"`
	Segments  Segments          `json:"segments,omitzero"`
	Period    Period            `json:"period,omitzero"`
	Operator  Operator          `json:"operator,omitzero"` // OperatorSet for a correction
	Data      json.RawMessage   `json:"data,omitzero"`

	Voided bool `json:"voided,omitzero"`
}

// VoidQuery selects items of a member's log for Board.Void. Exactly one field is set.
type VoidQuery struct {
	Refs  []string  `json:"refs,omitzero"`  // up to 1,000, from receipts or the log
	IDs   []string  `json:"ids,omitzero"`   // up to 1,000 of the submissions' own
	Since time.Time `json:"since,omitzero"` // all that arrived at this instant or later
}

// Correction is what an entry should hold. Only Score is required, and what is left out is kept.
type Correction struct {
	// Score is, under OperatorDecay, what the entry was worth at At, or without At what it is worth now.
	Score     Number            `json:"score"`
	Tiebreaks map[string]Number `json:"tiebreaks,omitempty"`
	At        time.Time         `json:"at,omitzero"`
	Data      json.RawMessage   `json:"data,omitzero"`

	// IfScore makes the correction fail with [ErrPreconditionFailed] if the entry has another score, as when points
	// have arrived since it was read. Under OperatorDecay, any score that it has had since its last change will do.
	IfScore Number `json:"if_score,omitzero"`
}
