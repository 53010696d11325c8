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
		"leap":   {[]time.Duration{time.Hour}, leapDoubt - time.Second, true},
		"lasted": {[]time.Duration{time.Hour}, leapDoubt, false},
		"undone": {[]time.Duration{time.Hour, -time.Hour}, 0, false},
	} {
		var c clock
		now := reading{wall: start, steady: start}
		c.doubts(now)
		for _, leap := range test.leaps {
			now.wall = now.wall.Add(leap)
			c.doubts(now)
		}
		if got := c.doubts(reading{now.wall.Add(test.later), now.steady.Add(test.later)}); got != test.want {
			t.Errorf("%s: doubtful is %v", name, got)
		}
	}
}
