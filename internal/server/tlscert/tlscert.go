// Package tlscert serves a TLS certificate from a pair of files, and follows them when they are renewed.
package tlscert

import (
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// checkInterval is how often handshakes look at the files. Reading them, unlike watching them, works however they
// are replaced: in place, by a rename, or by turning a link.
const checkInterval = time.Second

// Source holds the last good certificate that its files held. It is safe for concurrent use.
type Source struct {
	certFile, keyFile string
	logger            *slog.Logger
	now               func() time.Time
	current           atomic.Pointer[tls.Certificate]

	checking  sync.Mutex // guards the rest
	checked   time.Time
	loaded    []byte // both files, as they were for current
	complaint string // the last one logged, so that it is logged once
}

// Open reads a certificate with its chain, and its private key, both in PEM.
func Open(certFile, keyFile string, logger *slog.Logger) (*Source, error) {
	s := &Source{certFile: certFile, keyFile: keyFile, logger: logger, now: time.Now}
	if err := s.load(); err != nil {
		return nil, fmt.Errorf("cannot use --tls-cert and --tls-key: %w", err)
	}
	return s, nil
}

// Config returns the settings of a server that presents the certificate.
func (s *Source) Config() *tls.Config {
	return &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		s.check()
		return s.current.Load(), nil
	}}
}

// check makes only one handshake wait for the disk.
func (s *Source) check() {
	if !s.checking.TryLock() {
		return
	}
	defer s.checking.Unlock()
	if s.now().Sub(s.checked) < checkInterval {
		return
	}
	s.checked = s.now()
	switch err := s.load(); {
	case err == nil:
		s.complaint = ""
	case err.Error() != s.complaint:
		s.complaint = err.Error()
		s.logger.Warn("the TLS files have changed and cannot be used; keeping the old certificate", "error", err)
	}
}

func (s *Source) load() error {
	chain, chainErr := os.ReadFile(s.certFile)
	key, keyErr := os.ReadFile(s.keyFile)
	if err := errors.Join(chainErr, keyErr); err != nil {
		return err
	}
	both := append(bytes.Clone(chain), key...)
	if s.loaded != nil && bytes.Equal(both, s.loaded) {
		return nil
	}
	// The parser would take the whole blocks of a half-written chain, and clients would then miss an intermediate.
	if bytes.Count(chain, []byte("-----BEGIN")) != bytes.Count(chain, []byte("-----END")) {
		return fmt.Errorf("%s is cut off", s.certFile)
	}
	certificate, err := tls.X509KeyPair(chain, key)
	if err != nil {
		return err
	}
	s.loaded = both
	s.current.Store(&certificate)

	expires := certificate.Leaf.NotAfter
	if s.now().After(expires) {
		s.logger.Warn("the TLS certificate has expired, and clients will refuse it", "expired", expires)
	} else {
		s.logger.Info("loaded the TLS certificate", "expires", expires)
	}
	return nil
}
