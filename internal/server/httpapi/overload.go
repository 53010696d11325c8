package httpapi

import (
	"context"

	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/server/httpapi/budget"
)

// The default and the least [Config.MemoryBudget].
const (
	DefaultMemoryBudget = 256 << 20
	MinMemoryBudget     = 64 << 20
)

// maxSmallWork is the most that a request may hold and still count as small.
const maxSmallWork = 128 << 10

// memory is the budget, in its parts. A request takes from bodies before work, and never waits for a part that it
// holds some of, so requests cannot wait for each other in a circle.
type memory struct {
	bodies    *budget.Pool      // large bodies, as sent and as decoded
	work      *budget.Pool      // queued writes, rows read, and replies
	smallWork *budget.Allowance // the same, for small requests
	views     int               // the pages of live streams
	cache     int               // pages kept for max_age
}

func divide(total int) memory {
	sixteenth := total / 16
	return memory{
		bodies:    budget.NewPool("memory for request bodies", 4*sixteenth),
		work:      budget.NewPool("memory for requests in flight", 5*sixteenth),
		smallWork: &budget.Allowance{Size: sixteenth},
		views:     4 * sixteenth,
		cache:     2 * sixteenth,
	}
}

// takeWork asks who the caller is only if it must, which spares the busy routes.
func (m *memory) takeWork(ctx context.Context, bytes int, caller func() budget.Caller) (budget.Hold, error) {
	if bytes <= maxSmallWork {
		if hold, taken := m.smallWork.Take(bytes); taken {
			return hold, nil
		}
	}
	return m.work.Take(ctx, caller(), bytes)
}

// hold waits until the call may hold so many bytes of work in all. Every call has held its route's weight before its
// handler runs; a handler that learns of more from the body calls this again.
func (c *call) hold(bytes int) (err error) {
	if bytes <= c.work.Bytes() {
		return nil
	}
	c.work.Release()
	c.work, err = c.server.memory.takeWork(c.ctx(), bytes, c.account)
	return err
}

// account says whose share the call counts against.
func (c *call) account() budget.Caller {
	switch c.caller.Role {
	case auth.Anonymous:
		return budget.Caller{Kind: budget.Address, Name: networkOf(c.r)}
	case auth.Player:
		return budget.Caller{Kind: budget.Player, Name: c.caller.Member}
	}
	return budget.Caller{Kind: budget.Key, Name: auth.Credential(c.r)}
}
