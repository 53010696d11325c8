package redis

import (
	"github.com/redis/rueidis"

	"github.com/laurelrank/laurel/internal/store"
)

// reply reads a script's result an item at a time. Once an item is not what it should be, err is set and stays so.
type reply struct {
	arena

	items []rueidis.RedisMessage
	err   error
}

func (r *reply) next() *rueidis.RedisMessage {
	if len(r.items) == 0 {
		r.err = errDamaged
		return &rueidis.RedisMessage{}
	}
	item := &r.items[0]
	r.items = r.items[1:]
	return item
}

func (r *reply) check(err error) {
	if err != nil {
		r.err = errDamaged
	}
}

func (r *reply) number(item *rueidis.RedisMessage) int {
	n, err := item.ToInt64()
	r.check(err)
	return int(n)
}

// numberIf reads a count that the script sends only if it is wanted.
func (r *reply) numberIf(wanted bool) int {
	if !wanted {
		return 0
	}
	return r.number(r.next())
}

func (r *reply) list() []rueidis.RedisMessage {
	items, err := r.next().ToArray()
	r.check(err)
	return items
}

func (r *reply) text(item *rueidis.RedisMessage) string {
	if item.IsNil() {
		return ""
	}
	text, err := item.ToString()
	r.check(err)
	return text
}

func (r *reply) content(t store.Table, item *rueidis.RedisMessage) store.Content {
	content, err := r.decode(t, r.text(item))
	r.check(err)
	return content
}
