package plan

import (
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/logitem"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// A member's log is their items and one head row. Every change to the items reads the head first and rewrites it. So a
// guard on the head covers all the items, however many there are.

// maxLogLead is how far an item's arrival may be put ahead of the clock to keep it after the item before. If the serial
// is further ahead, a clock has been wrong, and the arrival is the real time.
const maxLogLead = time.Second

// prunedPerWrite keeps one write from holding up the store.
const prunedPerWrite = 500

// logHead is a member's row in [layout.LogHeads]. It is zero while they have no items.
type logHead struct{ oldest, last int64 }

func (w *Writer) logHead(member string) logHead {
	value := w.Rows.Get(layout.LogHeads, member).Value
	if len(value) < 2*sortkey.IntSize {
		return logHead{}
	}
	return logHead{sortkey.Int(value), sortkey.Int(value[sortkey.IntSize:])}
}

// advanceLog uses up a member's next serial, and returns it.
func (w *Writer) advanceLog(member string, head logHead) (serial int64) {
	serial = max(w.Now.UnixMicro(), head.last+1)
	if head.oldest == 0 {
		head.oldest = serial
	}
	w.Rows.Set(layout.LogHeads, member, store.Listing(sortkey.IntString(head.oldest)+sortkey.IntString(serial)))
	return serial
}

// appendToLog stores an item as the member's newest, and fills in its serial and arrival.
func (w *Writer) appendToLog(member string, item *logitem.Item) {
	head := w.logHead(member)
	if w.Rows.Missing() {
		return
	}
	item.Serial = w.advanceLog(member, head)
	item.Arrival = item.Serial
	if now := w.Now.UnixMicro(); item.Serial-now > maxLogLead.Microseconds() {
		item.Arrival = now
	}
	w.storeItem(member, item)
}

func (w *Writer) storeItem(member string, item *logitem.Item) {
	w.Rows.Set(layout.Log, layout.LogKey(member, item.Serial), store.Listing(item.Encode()))
}

var logStep = step{used: (*rules.Set).HasLog, onDuplicate: (*Writer).findItemOfFirstTry, after: (*Writer).logSubmission}

func (w *Writer) logSubmission(s *Submit) {
	item := logitem.Item{Sent: *s.Sent, Offer: s.Offer, Counted: make([]logitem.Count, 0, 4)}
	for i := range s.Results {
		if result := &s.Results[i]; result.counted {
			item.Counted = append(item.Counted, w.countIn(result.Ranking, result.Was))
		}
	}
	w.appendToLog(s.Member, &item)
	s.Serial, s.arrival = item.Serial, item.Arrival
}

// countIn notes a row without its number of parts, since only totals have any, and no item counts in a total.
func (w *Writer) countIn(r rules.Ranking, found store.Content) logitem.Count {
	count := logitem.Count{Period: r.Period.ID, Segment: r.Segment}
	if found.Exists() {
		count.Found = found.Value[w.Codec.PartsSize():]
	}
	return count
}

// findItemOfFirstTry gives a duplicate the serial of the item that it repeats, if the log has it.
func (w *Writer) findItemOfFirstTry(s *Submit) error {
	arrival, _ := w.firstTry(s)
	key := layout.LogKey(s.Member, arrival)
	s.Serial = 0
	if item, err := logitem.Decode(store.Row{Key: key, Content: w.Rows.Get(layout.Log, key)}); err == nil && item.ID == s.ID {
		s.Serial = item.Serial
	}
	return nil
}

// PruneLog deletes some of a member's items whose serials come before one, and reports whether more may remain. It
// takes the oldest first, so what is left can always be replayed.
func (w *Writer) PruneLog(member string, before int64) (more bool) {
	head := w.logHead(member)
	rows, _ := w.Rows.Range(layout.Log, layout.PairsFrom(member, prunedPerWrite+1))
	for i, row := range rows {
		serial := layout.LogSerial(row.Key)
		if serial >= before || i == prunedPerWrite {
			w.advanceLog(member, logHead{oldest: serial, last: head.last})
			return serial < before
		}
		w.Rows.Known(layout.Log, row)
		w.Rows.Set(layout.Log, row.Key, store.Content{})
	}
	w.Rows.Set(layout.LogHeads, member, store.Content{})
	return false
}
