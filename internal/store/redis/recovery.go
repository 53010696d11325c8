package redis

import (
	"context"
	"time"

	"github.com/redis/rueidis"

	"github.com/laurelrank/laurel/internal/store"
)

// infoScript takes a key so that it runs on that key's master. Its reply is empty if INFO is not allowed.
var infoScript = rueidis.NewLuaScriptReadOnly(`local info = redis.pcall('INFO') return type(info) == 'string' and info or ''`)

// Recovery implements [store.Recoverer].
func (s *Store) Recovery(ctx context.Context, p store.Partition) (store.Recovery, error) {
	own, err := s.infoAt(ctx, keyspaceOf(s.options.Prefix, p).slot)
	if err != nil || own == "" {
		return store.Recovery{}, err
	}
	recovery := store.Recovery{
		IsKnown:   true,
		LosesTail: own.number("aof_enabled") == 1,
		Uptime:    time.Duration(own.number("uptime_in_seconds")) * time.Second,
	}

	// The partition's slot may have moved on from the replica that took it over, so every master is asked.
	masters, err := s.masters(ctx)
	if err != nil {
		return store.Recovery{}, err
	}
	for _, slot := range masters {
		master, err := s.infoAt(ctx, slot)
		if err != nil {
			return store.Recovery{}, err
		}
		// A second replication id would be no proof: a master that starts from a snapshot has one too.
		recovery.Promoted = recovery.Promoted || master.number("total_net_repl_input_bytes") > 0
	}
	return recovery, nil
}

// infoAt asks the master of a slot.
func (s *Store) infoAt(ctx context.Context, slot uint16) (info, error) {
	result, err := s.send(ctx, slot, true, func(ctx context.Context) rueidis.RedisResult {
		return infoScript.Exec(ctx, s.client, []string{vacantKey(s.options.Prefix, slot)}, nil)
	})
	if err != nil {
		return "", err
	}
	text, err := result.ToString()
	return info(text), err
}
