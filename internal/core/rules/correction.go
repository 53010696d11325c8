package rules

import (
	"cmp"
	"time"

	"github.com/laurelrank/laurel/internal/core/logitem"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/merge"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// Correction is a valid correction of a member's entry in one ranking.
type Correction struct {
	Ranking
	Member string
	Offer  merge.Offer
	Sent   logitem.Sent

	ifScore *int64 // that the entry must have
}

// ValidateCorrection checks what a caller sent for the ranking that a view picks. The board's bounds do not apply.
func (s *Set) ValidateCorrection(member string, view laureltype.View, sent *laureltype.Correction, now time.Time) (*Correction, error) {
	if err := cmp.Or(s.RefuseOnMatches("a correction"), input.Member("member", member)); err != nil {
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
	if !sent.IfScore.IsZero() {
		score, err := s.Parse("if_score", 0, sent.IfScore)
		if err != nil {
			return nil, err
		}
		valid.ifScore = &score
	}
	return valid, s.parseCorrection(&valid.Offer, sent, now)
}

// CheckIfScore refuses a correction that was meant for an entry with another score. A decaying score has sunk since the
// caller read it, so any score passes that the entry has had since it last changed.
func (s *Set) CheckIfScore(c *Correction, stored *sortkey.Entry, now time.Time) error {
	if c.ifScore == nil {
		return nil
	}
	current, atLastChange := s.ScoreNow(stored, now), s.ScoreNow(stored, time.UnixMicro(stored.At))
	if min(current, atLastChange) <= *c.ifScore && *c.ifScore <= max(current, atLastChange) {
		return nil
	}
	return fault.In("if_score", laureltype.ErrPreconditionFailed, "if_score is %s, but the entry has %s; read it again, and redo the correction",
		s.Number(0, *c.ifScore), s.Number(0, current))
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
