package engine

import (
	"testing"
	"time"
)

func TestALeapIsDoubtedUntilItHasLastedOrIsUndone(t *testing.T) {
	start := time.Now()
	for name, test := range map[string]struct {
		leaps []time.Duration
		later time.Duration
		want  bool
	}{
		"drift":  {[]time.Duration{time.Second}, 0, false},
		"leap":   {[]time.Duration{time.Hour}, jumpWait - time.Second, true},
		"lasted": {[]time.Duration{time.Hour}, jumpWait, false},
		"undone": {[]time.Duration{time.Hour, -time.Hour}, 0, false},
	} {
		var c clock
		now := reading{wall: start, steady: start}
		c.hasJumpedBy(now)
		for _, leap := range test.leaps {
			now.wall = now.wall.Add(leap)
			c.hasJumpedBy(now)
		}
		if got := c.hasJumpedBy(reading{now.wall.Add(test.later), now.steady.Add(test.later)}); got != test.want {
			t.Errorf("%s: doubtful is %v", name, got)
		}
	}
}
