package plan

import (
	"github.com/laurelrank/laurel/internal/core/logitem"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// CheckSource refuses the correction of a derived ranking, and says which one to correct instead.
func (p *Planner) CheckSource(r rules.Ranking) error {
	switch {
	case !p.IsDerived(r):
		return nil
	case r.Segment == "" && !p.IsDerived(p.Ranking(r.Period, "any:segment")):
		return fault.Invalid("segment", "the whole board is worked out from its segments; name the segment to correct, and it will follow")
	}
	return fault.Invalid("period", "period %s is worked out from shorter ones; name the day or hour to correct, and it will follow", fault.Quote(r.Period.ID))
}

// Correct sets an entry that exists, and returns its row.
func (w *Writer) Correct(c *rules.Correction) (store.Content, error) {
	w.cause = byCorrection
	if err := w.Status(c.Member).checkNotRemoving(c.Member, w.Now); err != nil {
		return store.Content{}, err
	}
	was := w.Row(c.Ranking, c.Member)
	stored, err := w.entryIn(was)
	if err != nil {
		return store.Content{}, err
	}
	if stored == nil {
		return store.Content{}, laureltype.ErrEntryNotFound
	}
	if err := w.CheckIfScore(c, stored, w.Now); err != nil {
		return store.Content{}, err
	}
	next := w.Corrected(stored, &c.Offer, c.Sent.Given)
	if err := w.PutEntry(c.Ranking, c.Member, &next); err != nil {
		return store.Content{}, err
	}
	if w.HasLog() {
		w.logCorrection(c, was, &next)
	}
	return w.Row(c.Ranking, c.Member), nil
}

// logCorrection logs the entry's whole new value, not only the columns that were sent. The correction must still stand
// if every submission before it is voided.
func (w *Writer) logCorrection(c *rules.Correction, found store.Content, next *sortkey.Entry) {
	item := logitem.Item{Sent: c.Sent, Offer: c.Offer, Counted: []logitem.Count{w.countIn(c.Ranking, found)}}
	if w.HalfLife == 0 { // under decay the offer keeps its own time, at which the entry was worth the score
		item.Offer.Entry.Columns, item.Offer.Entry.At = next.Columns, next.At
	}
	w.appendToLog(c.Member, &item)
}
