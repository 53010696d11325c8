package redis

import (
	"context"
	"strconv"
	"strings"
	"sync"

	"github.com/redis/rueidis"
)

// info is a reply to INFO. It is empty if the server does not allow that command. Laurel learns every setting from it,
// since managed services block CONFIG.
type info string

// field is empty for one that the server does not tell.
func (i info) field(name string) string {
	_, value, _ := strings.Cut(string(i), "\n"+name+":")
	value, _, _ = strings.Cut(value, "\r")
	return value
}

// number is 0 for a field that the server does not tell.
func (i info) number(name string) int64 {
	n, _ := strconv.ParseInt(i.field(name), 10, 64)
	return n
}

// report is one node's answer to INFO.
type report struct {
	info
	err error // if it could not be reached
}

// askNodes sends INFO to some nodes at once, and returns their answers by address.
func (s *Store) askNodes(ctx context.Context, nodes map[string]rueidis.Client, sections ...string) map[string]report {
	ctx, cancel := context.WithTimeout(ctx, s.options.Timeout)
	defer cancel()
	reports := map[string]report{}
	var mu sync.Mutex
	var asking sync.WaitGroup
	for addr, node := range nodes {
		asking.Go(func() {
			text, err := node.Do(ctx, node.B().Info().Section(sections...).Build()).ToString()
			if refusal, isRefused := rueidis.IsRedisErr(err); isRefused && classify(refusal) == final {
				text, err = "", nil
			}
			mu.Lock()
			defer mu.Unlock()
			reports[addr] = report{info(text), err}
		})
	}
	asking.Wait()
	return reports
}
