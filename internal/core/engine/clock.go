package engine

import (
	"sync"
	"sync/atomic"
	"time"
)

const (
	// maxLead is how far the default times of submissions may run ahead of a clock that has been set back.
	maxLead = time.Second

	// A clock that gains more than jumpSize on the time that has really passed is not trusted for jumpWait.
	jumpSize = time.Minute
	jumpWait = 10 * time.Minute
)

// reading is one moment by two clocks: the wall clock, and a steady one that never jumps.
type reading struct{ wall, steady time.Time }

// clock is the wall clock, which may jump.
type clock struct {
	now    func() time.Time
	lastAt atomic.Int64

	mu       sync.Mutex
	lastSeen reading
	jumpedAt time.Time
}

// defaultAt is the time of a submission that names none. Each is later than the last, so that a tie goes to the one
// that came first. If the clock is set back by more than maxLead, they follow it.
func (c *clock) defaultAt(now time.Time) int64 {
	for {
		last, next := c.lastAt.Load(), now.UnixMicro()
		if next <= last && last-next < maxLead.Microseconds() {
			next = last + 1
		}
		if c.lastAt.CompareAndSwap(last, next) {
			return next
		}
	}
}

// hasJumped reports whether the clock has lately leapt ahead of the time that has really passed. What cannot be
// undone, such as deleting a period, should then wait to see whether it comes back.
func (c *clock) hasJumped(now time.Time) bool {
	return c.hasJumpedBy(reading{wall: now.Round(0), steady: now}) // Round drops the monotonic reading
}

func (c *clock) hasJumpedBy(now reading) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.lastSeen.wall.IsZero() {
		moved, passed := now.wall.Sub(c.lastSeen.wall), now.steady.Sub(c.lastSeen.steady)
		c.noteMove(now.steady, moved-passed)
	}
	c.lastSeen = now
	return !c.jumpedAt.IsZero() && now.steady.Sub(c.jumpedAt) < jumpWait
}

func (c *clock) noteMove(now time.Time, leap time.Duration) {
	switch {
	case leap > jumpSize:
		c.jumpedAt = now
	case leap < -jumpSize:
		c.jumpedAt = time.Time{}
	}
}
