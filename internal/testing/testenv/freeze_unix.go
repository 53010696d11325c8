//go:build unix

package testenv

import "syscall"

// Freeze stops the server with its connections open, as a stalled machine would, until thaw is called.
func (s *Server) Freeze() (thaw func()) {
	s.t.Helper()
	frozen := s.process.cmd.Process
	must(s.t, frozen.Signal(syscall.SIGSTOP))
	return func() { must(s.t, frozen.Signal(syscall.SIGCONT)) }
}
