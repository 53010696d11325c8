package main

import (
	"testing"

	"github.com/laurelrank/laurel"
)

func TestReplicaCount(t *testing.T) {
	for text, want := range map[string]replicaCount{"auto": 0, "0": laurel.NeverWait, "2": 2} {
		got := replicaCount(7)
		if err := got.UnmarshalText([]byte(text)); err != nil || got != want {
			t.Errorf("%q is %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"-1", "one", "1.5"} {
		if new(replicaCount).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}
