package main

import "testing"

func TestGarbageIsAllowedByWhatHasToBeScanned(t *testing.T) {
	const mb = 1 << 20
	for _, test := range []struct {
		name string
		heap heap
		want int
	}{
		{"before the first collection", heap{allocated: mb}, 100},
		{"small", heap{live: 10 * mb, allocated: 10 * mb, scannable: 5 * mb}, 100},
		{"a million entries", heap{live: 80 * mb, allocated: 80 * mb, scannable: 5 * mb}, 30},
		{"the same, with garbage", heap{live: 80 * mb, allocated: 130 * mb, scannable: 50 * mb}, 30},
		{"ten million", heap{live: 800 * mb, allocated: 800 * mb, scannable: 30 * mb}, 25},
		{"mostly connections", heap{live: 400 * mb, allocated: 400 * mb, scannable: 300 * mb}, 75},
	} {
		if got := gcPercent(test.heap); got != test.want {
			t.Errorf("%s: %d%%, want %d%%", test.name, got, test.want)
		}
	}
}
