package main

import (
	"fmt"
	"strconv"

	"github.com/laurelrank/laurel"
)

// replicaCount is --min-replicas, as [laurel.Options.MinReplicas] takes it.
type replicaCount int

func (c *replicaCount) UnmarshalText(text []byte) error {
	count, err := strconv.Atoi(string(text))
	switch {
	case string(text) == "auto", len(text) == 0: // as from a variable that is set but empty
		*c = 0
	case err != nil || count < 0:
		return fmt.Errorf("%q is neither auto nor a number of replicas, 0 or more", text)
	case count == 0:
		*c = laurel.NeverWait
	default:
		*c = replicaCount(count)
	}
	return nil
}
