package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// The stores that Laurel can be run on.
const (
	embeddedStore   = "embedded"
	mirroredStore   = "redis"
	unmirroredStore = "unmirrored" // Redis, with --mirror-budget 0
)

// bench is one use of the command.
type bench struct {
	settings
	out     io.Writer
	dir     string
	laurel  string // the binary
	self    string
	started []*process
	tables  []*table // of the run under way
}

// system is a service under test.
type system struct {
	name   string
	server *process
	redis  *process // if it uses one
	store  string   // Laurel's --store
	board  *board
}

func newBench(ctx context.Context, s settings, out io.Writer) (*bench, error) {
	if _, err := exec.LookPath("redis-server"); err != nil {
		return nil, fmt.Errorf("the baseline needs Redis: %w", err)
	}
	dir, err := os.MkdirTemp("", "laurel-bench")
	if err != nil {
		return nil, err
	}
	b := &bench{settings: s, out: out, dir: dir, laurel: filepath.Join(dir, "laurel"), self: filepath.Join(dir, "bench")}
	const module = "github.com/laurelrank/laurel"
	if said, err := exec.CommandContext(ctx, "go", "build", "-o", dir, module+"/cmd/laurel", module+"/bench").CombinedOutput(); err != nil {
		_ = os.RemoveAll(dir)
		return nil, fmt.Errorf("building: %w\n%s", err, said)
	}
	return b, nil
}

func (b *bench) startRedis(ctx context.Context, settings ...string) (*process, error) {
	addr, err := freeAddr()
	if err != nil {
		return nil, err
	}
	host, port, _ := net.SplitHostPort(addr)
	usual := []string{"--bind", host, "--port", port, "--save", "", "--appendonly", "no", "--repl-diskless-sync-delay", "0"}
	return b.start(ctx, addr, "redis-server", append(usual, settings...)...)
}

func (b *bench) startReference(ctx context.Context, role string) (*process, error) {
	addr, err := freeAddr()
	if err != nil {
		return nil, err
	}
	return b.start(ctx, addr, b.self, "-serve", role, "-listen", addr)
}

// startBaseline returns the hand-rolled service with its board loaded.
func (b *bench) startBaseline(ctx context.Context) (s *system, err error) {
	s = &system{name: "baseline", board: newBoard("main", b.members)}
	if s.redis, err = b.startRedis(ctx); err != nil {
		return nil, err
	}
	client := redis.NewClient(&redis.Options{Addr: s.redis.addr})
	defer client.Close()
	for first := 0; first < b.members; first += batchSize {
		var scores []redis.Z
		for member := first; member < min(first+batchSize, b.members); member++ {
			scores = append(scores, redis.Z{Member: appendID(nil, member), Score: float64(s.board.scores[member].Load())})
		}
		if err := client.ZAdd(ctx, s.board.id, scores...).Err(); err != nil {
			return nil, err
		}
	}
	s.server, err = b.startReference(ctx, s.redis.addr)
	return s, err
}

// startLaurels returns an empty Laurel on each of the chosen stores.
func (b *bench) startLaurels(ctx context.Context) (systems []*system, _ error) {
	for name := range strings.SplitSeq(b.stores, ",") {
		s, err := b.startLaurel(ctx, name)
		if err != nil {
			return nil, err
		}
		systems = append(systems, s)
	}
	return systems, nil
}

func (b *bench) startLaurel(ctx context.Context, store string) (s *system, err error) {
	s = &system{name: store}
	switch store {
	case embeddedStore:
		s.store, err = os.MkdirTemp(b.dir, "data")
	case mirroredStore, unmirroredStore:
		if s.redis, err = b.startRedis(ctx); err == nil {
			s.store = "redis://" + s.redis.addr
		}
	default:
		err = fmt.Errorf("-stores has %q; use embedded, redis or unmirrored", store)
	}
	if err != nil {
		return nil, err
	}
	return s, b.serve(ctx, s)
}

func (b *bench) serve(ctx context.Context, s *system, flags ...string) error {
	budget := mirrorBudget
	if s.name == unmirroredStore {
		budget = "0"
	}
	addr, err := freeAddr()
	if err == nil {
		usual := []string{
			"serve", "--listen", addr, "--store", s.store, "--sync", "always", "--admin-key", adminKey, "--token-secret", tokenSecret, "--guests",
			"--mirror-budget", budget, "--allow-loss", // the baseline's Redis keeps nothing either
		}
		s.server, err = b.start(ctx, addr, b.laurel, append(usual, flags...)...)
	}
	return err
}

// fill makes a board with the given rules and loads it through /batch, and returns how long the loading took.
func (b *bench) fill(ctx context.Context, s *system, board *board, rules string) (time.Duration, error) {
	if _, err := s.call("PUT", board.path, rules); err != nil {
		return 0, err
	}
	began := time.Now()
	_, err := load(ctx, s.server.addr, b.connections, time.Hour, board.loading())
	return time.Since(began), err
}

func (s *system) call(method, path, body string) ([]byte, error) {
	c, err := dial(s.server.addr)
	if err != nil {
		return nil, err
	}
	defer c.Close()
	return c.roundTrip(&request{method: method, path: []byte(path), body: []byte(body)})
}

// redisBytes is the memory that the system's Redis has allocated.
func (s *system) redisBytes(ctx context.Context) (int, error) {
	client := redis.NewClient(&redis.Options{Addr: s.redis.addr})
	defer client.Close()
	info := client.InfoMap(ctx, "memory")
	used, err := strconv.Atoi(info.Item("Memory", "used_memory"))
	return used, cmp.Or(info.Err(), err)
}

func (s *system) metric(name string) (float64, error) {
	metrics, err := s.call("GET", "/metrics", "")
	if err != nil {
		return 0, err
	}
	_, rest, found := strings.Cut(string(metrics), "\n"+name+" ")
	if !found {
		return 0, fmt.Errorf("/metrics lacks %s", name)
	}
	value, _, _ := strings.Cut(rest, "\n")
	return strconv.ParseFloat(value, 64)
}
