package redis

import (
	"context"

	"github.com/redis/rueidis"

	"github.com/laurelrank/laurel/internal/store"
)

// A migration reaches the keys of other layouts through these calls. They name a key by what follows its partition's
// name, such as "rows:jobs".

// HasKey reports whether a partition has a key.
func (s *Store) HasKey(ctx context.Context, p store.Partition, name string) (bool, error) {
	keys := keyspaceOf(s.options.Prefix, p)
	result, err := s.send(ctx, keys.slot, true, func(ctx context.Context) rueidis.RedisResult {
		return s.client.Do(ctx, s.client.B().Exists().Key(keys.base+name).Build())
	})
	if err != nil {
		return false, err
	}
	return result.AsBool()
}

// RunScript runs Lua on some keys of a partition. It has its arguments in args, may use common.lua and commands.lua,
// and must return a list of one number.
func (s *Store) RunScript(ctx context.Context, p store.Partition, source string, keys []string, args ...string) (int, error) {
	if err := s.admit(ctx); err != nil {
		return 0, err
	}
	defer s.leave()

	r := s.newRequest(p, len(args))
	for _, name := range keys {
		r.key(r.base + name)
	}
	r.key(r.vacant()) // holds the script back while the slot moves
	r.args = append(r.args, args...)
	script := writingScript(needsMemory + lua("common", "commands") + "local args = { unpack(ARGV, 2) }\n" + source)
	reply, err := s.eval(ctx, script, r, struct{}{})
	if err != nil {
		return 0, err
	}
	number := reply.number(reply.next())
	return number, reply.err
}
