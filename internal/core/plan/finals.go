package plan

import (
	"cmp"
	"errors"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// Finals are stored as callers see them, in JSON. They then mean the same whatever becomes of the board's rules.

// Summary is the row of [layout.Period.FinalsSummary].
type Summary struct {
	MadeAt     time.Time              `json:"made_at"`
	Total      int                    `json:"total"`
	Tiers      []laureltype.TierCount `json:"tiers,omitempty"`
	IsComplete bool                   `json:"complete"` // every entry has been copied
}

// Content is the summary as it is stored.
func (s Summary) Content() store.Content {
	value, _ := json.Marshal(s) // its fields always encode
	return store.Content{Value: string(value), State: store.Hidden}
}

// DecodeSummary gives the zero Summary for an absent row.
func DecodeSummary(row store.Content) (s Summary, _ error) {
	if row.Exists() && json.Unmarshal([]byte(row.Value), &s) != nil {
		return Summary{}, errors.New("the summary of a period's finals cannot be read")
	}
	return s, nil
}

// TierAt names the tier that holds a place, if any does.
func (s Summary) TierAt(place int) string {
	for _, tier := range s.Tiers {
		if place < tier.Count {
			return tier.Name
		}
		place -= tier.Count
	}
	return ""
}

// PlacesOf returns the span of [layout.Period.Finals] that a tier fills.
func (s Summary) PlacesOf(name string) (_ store.Span, found bool) {
	start := 0
	for _, tier := range s.Tiers {
		if tier.Name == name {
			return store.Span{From: sortkey.IntString(int64(start)), To: sortkey.IntString(int64(start + tier.Count))}, true
		}
		start += tier.Count
	}
	return store.Span{}, false
}

// Final is a member's row in [layout.Period.Finals]: [place][JSON].
type Final struct {
	laureltype.Final
	Place int    `json:"-"`              // from 0; unlike a rank, it is never shared
	Claim []byte `json:"claim,omitzero"` // the digest of the id that claimed it
}

// storedFinal leaves out the member, who is the row's key.
type storedFinal struct {
	*Final
	Member struct{} `json:"member,omitzero"`
}

// Content is the final entry as it is stored.
func (f *Final) Content() (store.Content, error) {
	value, err := json.Marshal(storedFinal{Final: f}, json.Deterministic(true))
	return store.Listing(sortkey.IntString(int64(f.Place)) + string(value)), err
}

// DecodeFinal reads a row that exists.
func DecodeFinal(row store.Row) (f Final, _ error) {
	if len(row.Value) < sortkey.IntSize || json.Unmarshal([]byte(row.Value[sortkey.IntSize:]), &f) != nil {
		return Final{}, errors.New("the final entry of " + fault.Quote(row.Key) + " cannot be read")
	}
	f.Member, f.Place = row.Key, int(sortkey.Int(row.Value))
	return f, nil
}

// Claim gives a member's final entry to the first id that asks for it, each time that it does.
func (w *Writer) Claim(p *rules.Period, member, id string) (Final, error) {
	final, err := w.final(p, member)
	if err != nil {
		return final, err
	}
	digest := layout.Digest(id)
	switch string(final.Claim) {
	case digest:
		return final, nil
	case "":
		final.Claim, final.ClaimedAt = []byte(digest), w.Now.UTC().Truncate(time.Microsecond)
		return final, w.setFinal(p, &final)
	}
	return Final{}, fault.New(laureltype.ErrAlreadyClaimed, "the entry of %s in period %s was claimed at %s, with another id",
		fault.Quote(member), fault.Quote(p.ID), final.ClaimedAt.Format(time.RFC3339))
}

// AddLeague notes on a member's final entry, if they have one, how they finished in their group.
func (w *Writer) AddLeague(p *rules.Period, member string, league laureltype.FinalLeague) error {
	career, careerErr := w.career(member)
	final, err := w.final(p, member)
	if errors.Is(err, laureltype.ErrEntryNotFound) {
		return nil
	}
	if err = cmp.Or(err, careerErr); err != nil || final.League != nil {
		return err
	}
	// The group may have lost a cheat since it was settled. The career has the rank that the outcome came from.
	switch p.ID {
	case career.Last.Period:
		league.Rank = career.LastRank
	case career.Seat.Period: // they were not listed then
		league.Rank = 0
	}
	final.League = &league
	return w.setFinal(p, &final)
}

func (w *Writer) final(p *rules.Period, member string) (Final, error) {
	row := w.Rows.Get(p.Tables.Finals(), member)
	if w.Rows.Missing() {
		return Final{}, laureltype.ErrEntryNotFound // it is thrown away, so it need not say more
	}
	if !row.Exists() {
		return Final{}, fault.New(laureltype.ErrEntryNotFound, "member %s is not in the finals of period %s", fault.Quote(member), fault.Quote(p.ID))
	}
	return DecodeFinal(store.Row{Key: member, Content: row})
}

func (w *Writer) setFinal(p *rules.Period, final *Final) error {
	row, err := final.Content()
	w.Rows.Set(p.Tables.Finals(), final.Member, row)
	return err
}

// stillness holds back a ban, a removal, a correction or any other change to the period whose finals are being made.
// A board has it only meanwhile.
type stillness struct{}

func newStillness(set *rules.Set) follower {
	if set.Progress.Finalizing == "" {
		return nil
	}
	return stillness{}
}

func (stillness) follow(w *Writer, u update) error {
	if u.Was == u.Is || u.Period.ID != w.Progress.Finalizing || w.cause.isUnderWay {
		return nil
	}
	return w.AwaitFinals()
}

var summaryVerifier = rowVerifier(layout.SummaryValue, DecodeSummary)

var finalVerifier = verifier{checkRow: func(_ *Planner, value layout.Value, _ store.Table, row store.Row) (err error) {
	if value == layout.FinalValue {
		_, err = DecodeFinal(row)
	}
	return err
}}
