package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

const startTimeout = time.Minute

// process is a server that the benchmark started.
type process struct {
	*exec.Cmd
	addr string
}

func (b *bench) start(ctx context.Context, addr, program string, args ...string) (*process, error) {
	p := &process{Cmd: exec.CommandContext(ctx, program, args...), addr: addr}
	log, err := os.CreateTemp(b.dir, "log")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	p.Dir, p.Stdout, p.Stderr = b.dir, log, log
	if err := p.Start(); err != nil {
		return nil, err
	}
	b.started = append(b.started, p)

	for began := time.Now(); time.Since(began) < startTimeout && ctx.Err() == nil; time.Sleep(time.Millisecond) {
		if conn, err := net.Dial("tcp", addr); err == nil {
			return p, conn.Close()
		}
	}
	said, _ := os.ReadFile(log.Name())
	return nil, fmt.Errorf("%s did not start: %s", program, said)
}

func (p *process) kill() {
	_ = p.Process.Kill() // it may have ended already
	_ = p.Wait()
}

func (b *bench) stopAll() {
	for _, p := range b.started {
		p.kill()
	}
	b.started = nil
}

// freeAddr is a loopback address that nothing listens on.
func freeAddr() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// cpu is the processor time that the process has used. It and resident are zero where there is no /proc.
func (p *process) cpu() time.Duration {
	const tick = 10 * time.Millisecond
	return time.Duration(p.procField("stat", 13)+p.procField("stat", 14)) * tick
}

func (p *process) resident() int { return p.procField("statm", 1) * os.Getpagesize() }

func (p *process) procField(file string, index int) int {
	if p == nil {
		return 0
	}
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p.Process.Pid, file))
	if fields := strings.Fields(string(text)); index < len(fields) {
		value, _ := strconv.Atoi(fields[index])
		return value
	}
	return 0
}
