package testenv

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/redis/rueidis"
)

// Server is a running Redis or Valkey.
type Server struct {
	URL  string // without a password
	Addr string
	Port string
	Env  []string // added to the environment by the next Start

	t        testing.TB
	command  []string
	dir      string
	ready    string
	password string
	process  *process
}

// Redis starts redis-server with an append-only file that is never flushed, so it keeps its data when it is killed.
// Arguments such as "--appendonly", "no" override its settings.
func Redis(t testing.TB, args ...string) *Server {
	t.Helper()
	return startServer(t, "redis-server", args)
}

// Valkey is like [Redis], with valkey-server.
func Valkey(t testing.TB, args ...string) *Server {
	t.Helper()
	return startServer(t, "valkey-server", args)
}

func startServer(t testing.TB, program string, args []string) *Server {
	t.Helper()
	s := newServer(t, program, "Ready to accept connections")
	s.command = append(s.command, "--port", s.Port, "--bind", loopback, "--save", "", "--repl-diskless-sync-delay", "0")
	s.command = append(s.command, "--appendonly", "yes", "--appendfsync", "no", "--auto-aof-rewrite-percentage", "0")
	s.command = append(s.command, args...)
	if i := slices.Index(args, "--requirepass"); i >= 0 {
		s.password = args[i+1]
	}
	s.Start()
	return s
}

func newServer(t testing.TB, program, ready string) *Server {
	t.Helper()
	s := &Server{t: t, command: []string{Program(t, program)}, dir: t.TempDir(), ready: ready, Port: FreePort(t)}
	s.Addr = net.JoinHostPort(loopback, s.Port)
	s.URL = "redis://" + s.Addr
	return s
}

// Start runs a killed server again, on the same port and in the same folder.
func (s *Server) Start() {
	s.t.Helper()
	cmd := exec.Command(s.command[0], s.command[1:]...)
	cmd.Env = append(os.Environ(), s.Env...)
	s.process = start(s.t, cmd, s.dir, s.ready)
}

// Kill ends the server as a crash would.
func (s *Server) Kill() { s.process.stop(os.Kill) }

// FailSnapshots has a snapshot fail, after which the server refuses every write.
func (s *Server) FailSnapshots() {
	s.t.Helper()
	must(s.t, os.Mkdir(filepath.Join(s.dir, "dump.rdb"), 0o700))
	s.Do("CONFIG", "SET", "save", "3600 1")
	s.Do("BGSAVE")
	Eventually(s.t, "the snapshot fails", func() bool { return s.says("rdb_last_bgsave_status:err", "INFO", "persistence") })
}

// MarkLog returns a function for a killed server. It cuts the append-only file back to how it is now, as a power cut would.
func (s *Server) MarkLog() (cutBack func()) {
	s.t.Helper()
	s.Do("PING") // the file is written before a reply is sent
	logs, err := filepath.Glob(filepath.Join(s.dir, "appendonlydir", "*.incr.aof"))
	must(s.t, err)
	file, err := os.Stat(logs[0])
	must(s.t, err)
	return func() { must(s.t, os.Truncate(logs[0], file.Size())) }
}

// Do runs a command on this very server, and returns the reply as text. An error fails the test.
func (s *Server) Do(command ...string) string {
	s.t.Helper()
	reply, err := s.Try(command...)
	if err != nil {
		s.t.Fatalf("%q on %s: %v", command, s.Addr, err)
	}
	return reply
}

// Try is like Do, but returns the error. A nil reply is empty.
func (s *Server) Try(command ...string) (string, error) {
	reply, err := s.send(command).ToAny()
	if rueidis.IsRedisNil(err) {
		return "", nil
	}
	return fmt.Sprint(reply), err
}

// List is like Do, for a command that answers with a list of strings.
func (s *Server) List(command ...string) []string {
	s.t.Helper()
	reply, err := s.send(command).AsStrSlice()
	must(s.t, err)
	return reply
}

func (s *Server) send(command []string) rueidis.RedisResult {
	client, err := rueidis.NewClient(rueidis.ClientOption{
		InitAddress: []string{s.Addr}, Password: s.password,
		ForceSingleClient: true, DisableCache: true, DisableRetry: true, ClientSetInfo: rueidis.DisableClientSetInfo,
		PipelineMultiplex: -1, RingScaleEachConn: 1, ReadBufferEachConn: 4096, WriteBufferEachConn: 4096,
	})
	if err != nil {
		return rueidis.NewErrorResult(err)
	}
	defer client.Close()
	return client.Do(context.Background(), client.B().Arbitrary(command...).Build())
}

// says reports whether the server is up and its reply to a command holds some text.
func (s *Server) says(text string, command ...string) bool {
	if !s.process.running() {
		return false
	}
	reply, err := s.Try(command...)
	return err == nil && strings.Contains(reply, text)
}

// AddReplica starts a replica of a server that has no password, and returns once it is in step.
func (s *Server) AddReplica() *Server {
	s.t.Helper()
	replica := startServer(s.t, s.command[0], []string{"--replicaof", loopback, s.Port})
	Eventually(s.t, "the replica is in step", func() bool { return replica.says("master_link_status:up", "INFO", "replication") })
	s.AwaitReplicas()
	return replica
}

// AwaitReplicas returns once this master's replicas have every write that it had acknowledged before the call.
func (s *Server) AwaitReplicas() {
	s.t.Helper()
	written := infoNumbers(s.Do("INFO", "replication"), "master_repl_offset:")[0]
	Eventually(s.t, "the replicas of "+s.Addr+" catch up", func() bool {
		info := s.Do("INFO", "replication")
		copied := infoNumbers(info, ",offset=")
		return strings.Count(info, "state=online") == len(copied) && len(copied) > 0 && slices.Min(copied) >= written
	})
}

// infoNumbers returns the number that follows each occurrence of label.
func infoNumbers(info, label string) (numbers []int64) {
	for _, rest := range strings.Split(info, label)[1:] {
		var n int64
		if _, err := fmt.Sscanf(rest, "%d", &n); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}
