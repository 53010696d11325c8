package rules

import (
	"time"

	"github.com/laurelrank/laurel/internal/core/logitem"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/merge"
	"github.com/laurelrank/laurel/laureltype"
)

// Correction is a valid correction of a member's entry in one ranking.
type Correction struct {
	Ranking
	Member string
	Offer  merge.Offer
	Sent   logitem.Sent
}

// ValidateCorrection checks what a caller sent for the ranking that a view picks. The board's bounds do not apply.
func (s *Set) ValidateCorrection(member string, view laureltype.View, sent *laureltype.Correction, now time.Time) (*Correction, error) {
	if err := input.Member("member", member); err != nil {
		return nil, err
	}
	if view.By != "" {
		return nil, fault.Invalid("by", "a team is worked out from its members; leave by out and correct a member in the team's segment")
	}
	if err := s.CheckSegment(view.Segment); err != nil {
		return nil, err
	}
	if err := s.CheckNotWindow(view.Period, "a correction"); err != nil {
		return nil, err
	}
	p, err := s.Viewed(view, now)
	if err != nil {
		return nil, err
	}
	valid := &Correction{Ranking: s.Ranking(p, view.Segment), Member: member}
	valid.Sent = logitem.Sent{Given: s.given(sent.Tiebreaks), IsCorrection: true}
	if view.Period != "" {
		valid.Sent.Period = p.ID
	}
	if view.Segment != "" {
		valid.Sent.Segments = []string{view.Segment}
	}
	return valid, s.parseCorrection(&valid.Offer, sent, now)
}

func (s *Set) parseCorrection(offer *merge.Offer, sent *laureltype.Correction, now time.Time) (err error) {
	offer.Operator = merge.Sum // under which a tiebreak may be left out
	if err := s.parseColumns(offer, &laureltype.Submission{Score: sent.Score, Tiebreaks: sent.Tiebreaks}); err != nil {
		return err
	}
	if s.HalfLife != 0 && offer.Entry.Columns[0] <= 0 {
		return fault.Invalid("score", `score is %s; a "decay" board holds only scores above zero, so remove the entry instead`, sent.Score)
	}
	offer.Entry.At, offer.Timed = now.UnixMicro(), !sent.At.IsZero()
	if offer.Timed {
		if offer.Entry.At, err = ParseAt(sent.At, now); err != nil {
			return err
		}
	}
	offer.Entry.Data, err = input.Data(sent.Data)
	return err
}
