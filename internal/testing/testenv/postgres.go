package testenv

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// PostgresServer is a running PostgreSQL with one empty database.
type PostgresServer struct {
	URL  string
	Addr string

	t                  testing.TB
	program, dir, port string
	process            *process
}

// Postgres starts a server that trusts every local connection and never flushes to disk.
func Postgres(t testing.TB) *PostgresServer {
	t.Helper()
	return newPostgres(t, "initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
}

// Standby starts a read-only server that follows this one.
func (s *PostgresServer) Standby(t testing.TB) *PostgresServer {
	t.Helper()
	return newPostgres(t, "pg_basebackup", "-d", s.URL, "--write-recovery-conf", "--checkpoint=fast", "--no-sync")
}

// newPostgres starts a server on the data folder that one of PostgreSQL's programs makes.
func newPostgres(t testing.TB, maker string, args ...string) *PostgresServer {
	t.Helper()
	s := &PostgresServer{t: t, program: Program(t, "postgres"), port: FreePort(t), dir: sharedDir(t)}
	s.Addr, s.URL = postgresAt(s.port)
	program, err := filepath.EvalSymlinks(s.program)
	must(t, err)
	cmd := exec.Command(filepath.Join(filepath.Dir(program), maker), append(args, "-D", "data")...)
	if output, err := unprivileged(t, cmd, s.dir).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", maker, err, output)
	}
	s.Start()
	return s
}

func postgresAt(port string) (addr, url string) {
	addr = net.JoinHostPort(loopback, port)
	return addr, "postgres://postgres@" + addr + "/postgres?sslmode=disable"
}

// sharedDir is for a program that refuses to run as root: no other user can enter root's t.TempDir.
func sharedDir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "laurel-postgres-") //nolint:usetesting // see above
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	return dir
}

// pgBouncerConfig lends the sessions in turn, so a client that leaves state in one soon misses it.
const pgBouncerConfig = `[databases]
* = host=%[1]s port=%[2]s user=postgres
[pgbouncer]
listen_addr = %[1]s
listen_port = %[3]s
unix_socket_dir =
auth_type = any
pool_mode = %[4]s
server_round_robin = 1
`

// PgBouncer starts a pooler for this server, in the mode "session" or "transaction", and returns its URL.
func (s *PostgresServer) PgBouncer(t testing.TB, mode string) string {
	t.Helper()
	program := Program(t, "pgbouncer")
	dir, port := sharedDir(t), FreePort(t)
	config := fmt.Appendf(nil, pgBouncerConfig, loopback, s.port, port, mode)
	must(t, os.WriteFile(filepath.Join(dir, "pgbouncer.ini"), config, 0o644))
	start(t, unprivileged(t, exec.Command(program, "pgbouncer.ini"), dir), dir, "process up")
	_, url := postgresAt(port)
	return url
}

// Start runs a stopped server again, with its data, on the same port.
func (s *PostgresServer) Start() {
	s.t.Helper()
	cmd := exec.Command(s.program, "-D", "data", "-h", loopback, "-p", s.port, "-k", "",
		"-c", "fsync=off", "-c", "full_page_writes=off", "-c", "shared_buffers=32MB")
	p := start(s.t, unprivileged(s.t, cmd, s.dir), s.dir, "database system is ready to accept")
	s.t.Cleanup(func() { p.stop(syscall.SIGQUIT) }) // unlike a kill, this ends its children too
	s.process = p
}

// Stop closes every connection and shuts the server down.
func (s *PostgresServer) Stop() { s.process.stop(os.Interrupt) }
