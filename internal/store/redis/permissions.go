package redis

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/redis/rueidis"

	"github.com/laurelrank/laurel/internal/store"
)

// The commands that a Redis user needs, as permissions.lua takes them: KEY stands for a key under the prefix.
// docs/operate/stores.md lists them, and a test runs under that list.
var (
	readCommands = []string{
		"exists KEY", "hmget KEY a", "hscan KEY 0", "zcard KEY", "zlexcount KEY - +", "zrange KEY 0 0", "zrank KEY a",
	}
	writeCommands = []string{
		"eval a 0", "evalsha a 0", "del KEY", "hdel KEY a", "hset KEY a a", "set KEY a", "unlink KEY", "zadd KEY 0 a", "zrem KEY a",
	}
	verifyCommands = []string{"zscan KEY 0", "zscore KEY a"}
	waitCommand    = "wait 0 0"
)

// neededCommands are those without which the store cannot do what it was opened for.
func (s *Store) neededCommands() []string {
	switch {
	case s.options.ReadOnly:
		return readCommands
	case s.options.MinReplicas > 0:
		return slices.Concat(readCommands, writeCommands, []string{waitCommand})
	}
	return slices.Concat(readCommands, writeCommands)
}

// checkPermissions names the commands that the user may not run. It must run before any write: a script that is denied
// a command keeps what it has written so far, and Redis 7.0 does not say which command it was.
func (s *Store) checkPermissions(ctx context.Context, slot uint16, commands []string) error {
	result, err := s.send(ctx, slot, true, func(ctx context.Context) rueidis.RedisResult {
		return permissionsScript.Exec(ctx, s.client, []string{vacantKey(s.options.Prefix, slot)}, commands)
	})
	if err != nil {
		return err
	}
	denied, err := result.AsStrSlice()
	if err != nil {
		return fmt.Errorf("redis: read the user's permissions: %w", err)
	}
	if len(denied) > 0 {
		return fmt.Errorf("redis: the user's ACL lacks +%s on the keys ~%s:*", strings.Join(denied, " +"), s.options.Prefix)
	}
	return nil
}

// explain adds the remedy to an error of Redis's, where its own words do not lead there.
func (s *Store) explain(err error) error {
	switch text := err.Error(); {
	case strings.HasPrefix(text, "OOM"):
		return fmt.Errorf("redis: %w; raise its maxmemory, or delete boards or members: %w", store.ErrFull, err)
	case strings.HasPrefix(text, "NOPERM") && strings.Contains(text, " key"):
		return fmt.Errorf("redis: the user's ACL lacks ~%s:*: %w", s.options.Prefix, err)
	}
	return fmt.Errorf("redis: %w", err)
}

// deniedInScript reports whether a script failed at a command that the user may not run.
func deniedInScript(err error) bool {
	return strings.Contains(err.Error(), "The user executing the script can't")
}
