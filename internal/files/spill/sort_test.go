package spill

import (
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestSortingWithAndWithoutAFile(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	for _, runBytes := range []int{1, 1000, 0} {
		dice, sorter := rand.New(rand.NewPCG(1, 2)), Sorter{RunBytes: runBytes}
		var want, got []Pair
		for _, n := range dice.Perm(500) {
			pair := Pair{strconv.Itoa(n), strings.Repeat("v", dice.IntN(200))}
			want = append(want, pair)
			if err := sorter.Add(pair.Key, pair.Value); err != nil {
				t.Fatal(err)
			}
		}
		for pair, err := range sorter.Sorted() {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, pair)
		}
		slices.SortFunc(want, func(a, b Pair) int { return strings.Compare(a.Key, b.Key) })
		if spilled := sorter.file != nil; !slices.Equal(got, want) || spilled != (runBytes != 0) {
			t.Errorf("runs of %d bytes give %d pairs, out of order or not all; spilled: %t", runBytes, len(got), spilled)
		}
		if err := sorter.Close(); err != nil {
			t.Error(err)
		}
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
