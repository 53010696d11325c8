package plan

import (
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

var rateLimitStep = step{before: (*Writer).countArrival}

// countArrival holds a member to their rate limit, if they have one. Their row is their arrivals within the window, newest first.
func (w *Writer) countArrival(s *Submit) error {
	const size = sortkey.IntSize
	limit := w.RateFor(s.ByPlayer)
	if limit == nil {
		return nil
	}
	key := layout.MemberDigest(s.Member)
	arrivals := w.Rows.Get(layout.Rates, key).Value
	now, window := w.Now.UnixMicro(), time.Duration(limit.Per).Microseconds()

	// Drop arrivals from a clock that was far ahead, or they would lock the member out until that time came.
	for arrivals != "" && sortkey.Int(arrivals) > now+rules.MaxAhead.Microseconds() {
		arrivals = arrivals[size:]
	}
	for arrivals != "" && now-sortkey.Int(arrivals[len(arrivals)-size:]) >= window {
		arrivals = arrivals[:len(arrivals)-size]
	}
	if len(arrivals) >= limit.Count*size {
		limited := w.errRateLimited(limit)
		limited.RetryAfter = time.Duration(sortkey.Int(arrivals[(limit.Count-1)*size:])+window-now) * time.Microsecond
		return limited
	}
	if arrivals != "" {
		now = max(now, sortkey.Int(arrivals)) // another server's clock may be a little ahead
	}
	w.Rows.Set(layout.Rates, key, store.Listing(sortkey.IntString(now)+arrivals))
	return nil
}

func (w *Writer) errRateLimited(limit *laureltype.RateLimit) *laureltype.Error {
	if w.Rules.RateLimit == nil {
		return fault.New(laureltype.ErrRateLimited,
			"a player may submit %d times per %s to a board without a rate_limit; wait and send it again", limit.Count, limit.Per)
	}
	return fault.New(laureltype.ErrRateLimited,
		"the member has reached the board's rate_limit of %d per %s; wait and send it again", limit.Count, limit.Per)
}
