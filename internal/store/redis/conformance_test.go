package redis

import (
	"testing"

	"github.com/laurelrank/laurel/internal/store/storetest"
	"github.com/laurelrank/laurel/internal/testenv"
)

func TestConformance(t *testing.T) {
	t.Parallel()
	s, err := Open(t.Context(), testenv.Redis(t).URL, "test")
	if err != nil {
		t.Fatal(err)
	}
	storetest.Run(t, s)
}
