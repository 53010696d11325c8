package spill

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestATapeReadsBackAcrossMemoryAndDisk(t *testing.T) {
	content := make([]byte, TapeMemory+100_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content)
	var tape Tape
	defer tape.Close()
	for piece := range slices.Chunk(content, 999) {
		if err := tape.Append(piece); err != nil {
			t.Fatal(err)
		}
	}
	if tape.Len() != len(content) || len(tape.start) != TapeMemory {
		t.Errorf("it has %d bytes, and %d in memory", tape.Len(), len(tape.start))
	}
	for _, from := range []int{0, TapeMemory - 10, TapeMemory - 5, TapeMemory, len(content) - 10} {
		if got, err := tape.Read(nil, from, from+10); err != nil || !bytes.Equal(got, content[from:from+10]) {
			t.Errorf("at %d: got %x and %v, want %x", from, got, err, content[from:from+10])
		}
	}
}
