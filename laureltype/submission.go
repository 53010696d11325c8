package laureltype

import (
	"encoding/json"
	"time"
)

// Submission is one score for one member. Only Member and Score are required.
type Submission struct {
	// Member is 1 to 128 bytes of UTF-8, with no control characters and no space at either end, and not "." or "..".
	Member string `json:"member"`
	Score  Number `json:"score"`

	// Tiebreaks are by name. A missing one is 0 under OperatorSum, and refused otherwise.
	Tiebreaks map[string]Number `json:"tiebreaks,omitempty"`

	// Segments are the slices of the board in which the score counts, besides the whole board.
	Segments Segments `json:"segments,omitempty"`

	// At is when it happened, to the microsecond. It picks the periods and settles ties. The default is now, and
	// more than 5 minutes ahead is refused.
	At time.Time `json:"at,omitzero"`

	// Timezone is the member's own zone, which picks the day, week, month and year in place of the board's.
	Timezone string `json:"timezone,omitzero"`

	// Period writes to that period alone, whatever At says. The operator still applies, so OperatorLatest ignores an
	// At older than the newest that the entry has seen. To overwrite a score, use Board.Correct.
	Period string `json:"period,omitzero"`

	// ID, up to 128 bytes, makes a retry safe: a member's submissions with one ID are applied once within the
	// board's RetryWindow.
	ID string `json:"id,omitzero"`

	// RetryWindow has the ID remembered for less time than the board's, which saves memory. Such an ID is not
	// remembered at all if its submission wrote nothing. A longer window than the board's has no effect.
	RetryWindow Duration `json:"retry_window,omitzero"`

	// Operator overrides the board's for this submission.
	Operator Operator `json:"operator,omitzero"`

	// OnlyExisting touches only the rankings in which the member already has an entry.
	OnlyExisting bool `json:"only_existing,omitzero"`

	// Actor, under OperatorSum and OperatorDecay, counts once per member and period.
	Actor string `json:"actor,omitzero"`

	// Source, up to 128 bytes, names the counter that was read, on a board with the rule Counter. A member may have 16.
	Source string `json:"source,omitzero"`

	// Data is a JSON object of up to 2 KiB, kept with the row that wins.
	Data json.RawMessage `json:"data,omitzero"`

	// SkipRanks leaves ranks and totals, and their cost, out of the receipt.
	SkipRanks bool `json:"-"`

	// Passed, up to 10, is how many of those whom the member overtakes each result should name.
	Passed int `json:"-"`

	// ByPlayer says that the member sent this themselves, to a board that players may write to. Where the board has no
	// limit of its own, they are held to 120 submissions a minute and 256 segments in a period, and while they are banned
	// they start no ranking and take no seat in a league. Their Data may not have a "name". Over HTTP, the server sets it
	// for a player token.
	ByPlayer bool `json:"-"`
}

// Segments maps each segment name to the values under which a score counts.
type Segments map[string][]string

// UnmarshalJSON takes a string or a list of strings for each name.
func (s *Segments) UnmarshalJSON(raw []byte) error {
	var byName map[string]json.RawMessage
	if json.Unmarshal(raw, &byName) != nil {
		return invalid(`segments must be an object, such as {"city": "seoul"}`)
	}
	*s = make(Segments, len(byName))
	for name, given := range byName {
		values := make([]string, 1)
		var into any = &values
		if given[0] == '"' {
			into = &values[0]
		}
		if json.Unmarshal(given, into) != nil {
			return invalid("segment %.80q is %.80q; send a string or a list of strings", name, given)
		}
		(*s)[name] = values
	}
	return nil
}

// Receipt tells what a submission did.
type Receipt struct {
	Member    string `json:"member"`
	Duplicate bool   `json:"duplicate"` // the ID had been used, and nothing was applied

	// Ref names the submission in a void, on a board with the rule Log. A duplicate has the original's.
	Ref string `json:"ref,omitzero"`

	// AttemptsLeft is what the member has left in the period, on a board whose [Tournament] limits attempts.
	AttemptsLeft *int `json:"attempts_left,omitzero"`

	// Results has one item per ranking: periods in the board's order, and in each the whole board, then segments.
	Results []Result `json:"results"`
}

// Result is a member's state in one ranking after a submission. Ranks may already reflect concurrent submissions.
type Result struct {
	Period        Period `json:"period"`
	Segment       string `json:"segment,omitzero"`
	Changed       bool   `json:"changed"`                 // the entry is new, or its columns or time changed
	Score         Number `json:"score,omitzero"`          // zero if nothing is stored
	PreviousScore Number `json:"previous_score,omitzero"` // zero if nothing was stored
	Rank          int    `json:"rank,omitzero"`           // 0 if the member is not listed
	PreviousRank  int    `json:"previous_rank,omitzero"`  // 0 if the member was not listed
	Total         *int   `json:"total,omitzero"`          // nil with SkipRanks
	Tier          string `json:"tier,omitzero"`           // if the member has a Rank, and is in any

	// Passed, with Submission.Passed, has members who were ahead and are now behind, nearest first.
	Passed []string `json:"passed,omitzero"`
}

// BatchReceipt tells what became of a batch.
type BatchReceipt struct {
	Accepted   int         `json:"accepted"`
	Duplicates int         `json:"duplicates"`
	Unchanged  int         `json:"unchanged,omitzero"` // those of the accepted that changed no entry
	Rejected   []Rejection `json:"rejected"`
}

// Rejection is a submission of a batch that was refused, with the code and detail of its [Error].
type Rejection struct {
	Index  int    `json:"index"`
	Code   string `json:"code"`
	Detail string `json:"detail"`
}
