package main

import (
	"crypto/tls"
	"log/slog"

	"github.com/laurelrank/laurel/internal/server/tlscert"
)

// tlsFlags make a server answer HTTPS in place of HTTP.
type tlsFlags struct {
	TLSCert string `name:"tls-cert" placeholder:"FILE" help:"Serve HTTPS with this PEM certificate and its chain. Read again when it changes."`
	TLSKey  string `name:"tls-key" placeholder:"FILE" help:"The certificate's private key, in PEM."`
}

// tlsConfig returns nil for plain HTTP.
func (f tlsFlags) tlsConfig(logger *slog.Logger) (*tls.Config, error) {
	if (f.TLSCert == "") != (f.TLSKey == "") {
		return nil, usageError("--tls-cert and --tls-key go together; give both or neither")
	}
	if f.TLSCert == "" {
		return nil, nil
	}
	source, err := tlscert.Open(f.TLSCert, f.TLSKey, logger)
	if err != nil {
		return nil, err
	}
	return source.Config(), nil
}
