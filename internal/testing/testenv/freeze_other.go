//go:build !unix

package testenv

// Freeze skips the test, as this system has no signal that stops a process.
func (s *Server) Freeze() (thaw func()) {
	Missing(s.t, "a system that can freeze a process")
	return nil
}
