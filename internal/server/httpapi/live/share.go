package live

import (
	"fmt"
	"time"

	"github.com/laurelrank/laurel/internal/server/httpapi/budget"
)

const (
	maxStreams       = 10_000
	maxPlayerStreams = 100
	maxViews         = 1_000 // distinct, among those streams

	viewBytes       = 1 << 10 // what a view costs besides its page, to keep or to read
	usualEntryBytes = 100     // to size a page that has not been read yet
	copiesOfAPage   = 2       // a slow subscriber still holds the one before

	pollInterval = 250 * time.Millisecond // the least pause between reads, so a stream has at most 4 pages a second
)

// bytesPerPoll is how much of a caller's pages is read in each pollInterval. A caller who watches more sees its
// changes later, so the work of polling does not grow with what it asks for.
var bytesPerPoll = map[budget.Kind]int{budget.Player: 256 << 10, budget.Address: 1 << 20, budget.Key: 2 << 20}

// usage is what a caller watches, or all callers do. A view counts in full for each caller, and once for all.
type usage struct{ streams, views, bytes int }

var (
	streamsName = fmt.Sprintf("%d streams", maxStreams)
	viewsName   = fmt.Sprintf("%d distinct views for streams", maxViews)
	bytesName   = "memory for streams"
)

// The methods below need Hub.mu.

// admit judges one more stream. Joining a view that is already read costs nothing else.
func (h *Hub) admit(caller budget.Caller, f *feed) error {
	own := h.callers[caller]
	if caller.Kind == budget.Player && own.streams >= maxPlayerStreams {
		return caller.OverShare(streamsName)
	}
	if err := fits(caller, streamsName, own.streams, h.all.streams, 1, maxStreams); err != nil || len(f.watchers) > 0 {
		return err
	}
	if err := fits(caller, viewsName, own.views, h.all.views, 1, maxViews); err != nil {
		return err
	}
	return h.admitBytes(caller, f.bytes, own.views == 0)
}

// admitBytes lets a caller's only view exceed its share.
func (h *Hub) admitBytes(caller budget.Caller, more int, onlyView bool) error {
	own := h.callers[caller].bytes
	if onlyView {
		own = 0
	}
	return fits(caller, bytesName, own, h.all.bytes, more, h.maxBytes/copiesOfAPage)
}

func fits(caller budget.Caller, what string, own, all, more, most int) error {
	switch {
	case all+more > most:
		return budget.Full(what)
	case own > 0 && own+more > caller.Share(most-all+own):
		return caller.OverShare(what)
	}
	return nil
}

// count adds a stream to the tallies or, with -1, takes one off.
func (h *Hub) count(caller budget.Caller, f *feed, step int) {
	hadWatchers, watched := len(f.watchers) > 0, f.watchers[caller] > 0
	f.watchers[caller] += step
	if f.watchers[caller] == 0 {
		delete(f.watchers, caller)
	}
	h.all.add(step, f, hadWatchers != (len(f.watchers) > 0))

	own := h.callers[caller]
	own.add(step, f, watched != (f.watchers[caller] > 0))
	h.callers[caller] = own
	if own.streams == 0 {
		delete(h.callers, caller)
	}
}

func (u *usage) add(step int, f *feed, withView bool) {
	u.streams += step
	if withView {
		u.views += step
		u.bytes += step * f.bytes
	}
}

// resize counts a view at the size of its new page, unless that is more than any of its watchers has room for.
func (h *Hub) resize(f *feed, pageBytes int) (err error) {
	growth := viewBytes + pageBytes - f.bytes
	if growth == 0 || len(f.watchers) == 0 {
		return nil
	}
	for caller := range f.watchers {
		err = h.admitBytes(caller, growth, h.callers[caller].views == 1)
		if err == nil {
			break
		}
	}
	if err != nil && growth > 0 {
		return err
	}
	f.bytes += growth
	h.all.bytes += growth
	for caller := range f.watchers {
		own := h.callers[caller]
		own.bytes += growth
		h.callers[caller] = own
	}
	return nil
}

// pace returns the watcher who is owed the most frequent reads of a view, and the pause between them. So a greedy
// caller slows down only the views that nobody else watches.
func (h *Hub) pace(f *feed) (reader budget.Caller, pause time.Duration) {
	for caller := range f.watchers {
		polls := float64(h.callers[caller].bytes) / float64(max(bytesPerPoll[caller.Kind], f.bytes))
		owed := time.Duration(max(1, polls) * float64(pollInterval))
		if pause == 0 || owed < pause {
			reader, pause = caller, owed
		}
		if pause == pollInterval {
			break
		}
	}
	return reader, pause
}
