package embedded

import (
	"testing"

	"github.com/laurelrank/laurel/internal/store/storetest"
)

func TestContract(t *testing.T) {
	s, err := Open(t.TempDir(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	storetest.Run(t, s)
}
