package budget

import "sync/atomic"

// Hold is bytes on loan. The zero Hold has none.
type Hold struct {
	bytes     int
	allowance *Allowance // or else they are
	pool      *Pool      // lent by this pool
	caller    Caller     // to this caller
}

// Bytes returns the size of the loan.
func (h *Hold) Bytes() int { return h.bytes }

// Keep gives back all but so many bytes.
func (h *Hold) Keep(bytes int) {
	spare := h.bytes - bytes
	switch {
	case spare <= 0:
		return
	case h.allowance != nil:
		h.allowance.used.Add(int64(-spare))
	default:
		h.pool.give(h.caller, spare)
	}
	h.bytes = bytes
}

// Release gives back everything. It may be called again.
func (h *Hold) Release() { h.Keep(0) }

// Allowance lends bytes to whoever comes first, with no lock and no queue. It is for small requests, which would
// otherwise wait behind their caller's large ones.
type Allowance struct {
	Size int
	used atomic.Int64
}

// Take reports whether there was room.
func (a *Allowance) Take(bytes int) (Hold, bool) {
	if a.used.Add(int64(bytes)) > int64(a.Size) {
		a.used.Add(int64(-bytes))
		return Hold{}, false
	}
	return Hold{bytes: bytes, allowance: a}, true
}

// Used returns the bytes that are lent.
func (a *Allowance) Used() int { return int(a.used.Load()) }
