package testenv

import (
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const loopback = "127.0.0.1"

// process is a server that this test binary started.
type process struct {
	cmd    *exec.Cmd
	exited chan struct{}
}

// start runs cmd, and returns once its output, which is kept in dir, holds the text ready.
func start(t testing.TB, cmd *exec.Cmd, dir, ready string) *process {
	t.Helper()
	log, err := os.CreateTemp(dir, "*.log")
	must(t, err)
	defer log.Close()
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, log, log
	dieWithParent(cmd)

	p := &process{cmd: cmd, exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		// Linux ties the child's life to the thread that started it, so that thread must last.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.exited)
		started <- cmd.Start()
		_ = cmd.Wait() // servers end by being killed
	}()
	must(t, <-started)
	t.Cleanup(func() { p.stop(os.Kill) })

	Eventually(t, cmd.Path+" starts", func() bool {
		running := p.running()
		output, err := os.ReadFile(log.Name())
		must(t, err)
		if !running {
			t.Fatalf("%s ended early:\n%s", cmd, output)
		}
		return strings.Contains(string(output), ready)
	})
	return p
}

func (p *process) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// stop returns once the process has ended. Stopping it again does nothing.
func (p *process) stop(signal os.Signal) {
	if p.cmd.Process.Signal(signal) != nil {
		_ = p.cmd.Process.Kill() // Windows has no other signal
	}
	<-p.exited
}

var portsGiven sync.Map

// FreePort returns a loopback port that nothing listens on. It lies below the range from which systems number
// outgoing connections, so it stays free while its server restarts.
func FreePort(t testing.TB) string {
	t.Helper()
	for range 1000 {
		port := strconv.Itoa(10000 + rand.IntN(22000))
		if _, given := portsGiven.LoadOrStore(port, true); given {
			continue
		}
		if listener, err := net.Listen("tcp", net.JoinHostPort(loopback, port)); err == nil {
			must(t, listener.Close())
			return port
		}
	}
	t.Fatal("no loopback port is free")
	return ""
}
