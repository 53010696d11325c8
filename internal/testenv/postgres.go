package testenv

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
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
	s := &PostgresServer{t: t, program: Program(t, "postgres"), port: FreePort(t)}
	initdb := Program(t, "initdb")
	s.Addr = net.JoinHostPort(loopback, s.port)
	s.URL = "postgres://postgres@" + s.Addr + "/postgres?sslmode=disable"

	// PostgreSQL refuses to run as root, and no other user can enter root's t.TempDir.
	var err error
	s.dir, err = os.MkdirTemp("", "laurel-postgres-") //nolint:usetesting // see above
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(s.dir)) })

	cmd := exec.Command(initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	if output, err := unprivileged(t, cmd, s.dir).CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, output)
	}
	s.Start()
	return s
}

// Start runs a stopped server again, with its data, on the same port.
func (s *PostgresServer) Start() {
	s.t.Helper()
	cmd := exec.Command(s.program, "-D", "data", "-h", loopback, "-p", s.port, "-k", "",
		"-c", "fsync=off", "-c", "full_page_writes=off", "-c", "shared_buffers=32MB")
	p := start(s.t, unprivileged(s.t, cmd, s.dir), s.dir, "ready to accept connections")
	s.t.Cleanup(func() { p.stop(syscall.SIGQUIT) }) // unlike a kill, this ends its children too
	s.process = p
}

// Stop closes every connection and shuts the server down.
func (s *PostgresServer) Stop() { s.process.stop(os.Interrupt) }

// postgresFolders lists where PostgreSQL's programs may be, since distributions keep them off the PATH.
func postgresFolders() []string {
	folders, _ := filepath.Glob("/usr/lib/postgresql/*/bin") // the pattern is well formed
	if output, err := exec.Command("pg_config", "--bindir").Output(); err == nil {
		folders = append(folders, strings.TrimSpace(string(output)))
	}
	slices.Reverse(folders)
	return folders
}
