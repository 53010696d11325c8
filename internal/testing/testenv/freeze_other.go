//go:build !unix

package testenv

// Freeze skips the test, as this system has no signal that stops a process.
func (s *Server) Freeze() (thaw func()) {
	s.t.Skip("skipped: a process cannot be frozen on this system")
	return nil
}
