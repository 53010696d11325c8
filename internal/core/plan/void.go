package plan

import (
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/logitem"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
)

// Limits on how much of a member's log one void replays, from the earliest voided item to the newest item. A void is
// one write, and holds up the store meanwhile.
const (
	MaxReplayedItems = 100_000
	MaxReplayedBytes = 64 << 20
)

// The items are read in pages that double in length, within these bounds and what is left of MaxReplayedBytes.
const (
	shortestReplayPage = 128
	longestReplayPage  = 8192
)

// Void selects items of a member's log.
type Void struct {
	Member string
	From   int64 // no earlier serial is picked
	Picks  func(*logitem.Item) bool
	Field  string // of the request, for errors

	// Ask reads the store without a guard. It returns nil, and the plan is run again, until the answer is there.
	Ask func(store.Query) *store.Result
}

// Void marks items as voided, and leaves each ranking that they counted in as the other items alone would have. It
// returns how many it has marked.
func (w *Writer) Void(v Void) (voided int, _ error) {
	w.cause = byVoid
	head := w.logHead(v.Member)
	if err := w.Status(v.Member).checkNotRemoving(v.Member, w.Now); err != nil {
		return 0, err
	}
	pages, err := v.read()
	if err != nil || w.Rows.Missing() {
		return 0, err
	}

	replay := replay{Writer: w, member: v.Member, byRanking: map[rankingName]*replayed{}}
	for _, rows := range pages {
		for _, row := range rows {
			item, err := logitem.Decode(row)
			if err != nil {
				return 0, err
			}
			voids := !item.Voided && v.Picks(&item)
			if voids {
				voided++
			}
			if err := replay.step(&item, voids); err != nil {
				return 0, err
			}
		}
	}
	if voided == 0 {
		return 0, nil
	}
	w.advanceLog(v.Member, head)
	return voided, replay.putEntries()
}

// read returns the member's items from v.From on, or nothing while some are still unread.
func (v Void) read() (pages [][]store.Row, _ error) {
	items, bytes := 0, 0
	query := layout.LogFrom(v.Member, v.From, shortestReplayPage)
	for {
		page := v.Ask(query)
		if page == nil {
			return nil, nil
		}
		largest := 1
		for _, row := range page.Rows {
			items, bytes, largest = items+1, bytes+len(row.Value), max(largest, len(row.Value))
		}
		if items > MaxReplayedItems || bytes > MaxReplayedBytes {
			return nil, fault.Invalid(v.Field, "%s reaches too far back: a void replays all of the member's later submissions, and the limit is "+
				"%d of them or %d MiB; correct the entries instead", v.Field, MaxReplayedItems, MaxReplayedBytes>>20)
		}
		pages = append(pages, page.Rows)
		if len(page.Rows) < query.Span.Limit {
			return pages, nil
		}
		query.Span.From = store.After(page.Rows[len(page.Rows)-1].Key)
		query.Span.Limit = max(shortestReplayPage, min(items, longestReplayPage, (MaxReplayedBytes-bytes)/largest))
	}
}
