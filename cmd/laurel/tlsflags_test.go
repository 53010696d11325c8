package main

import (
	"bufio"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// trusting returns a client that trusts one certificate.
func trusting(t *testing.T, cert []byte, http2 bool) *http.Client {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(cert)
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, ForceAttemptHTTP2: http2}}
	t.Cleanup(client.CloseIdleConnections)
	return client
}

// statusOf makes a call as an admin.
func statusOf(t *testing.T, client *http.Client, method, url, body string) int {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+adminKey)
	response, err := client.Do(request)
	if err != nil {
		t.Log(err)
		return 0
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestAStreamOverHTTP2OutlastsARenewal(t *testing.T) {
	testenv.Slow(t)
	cert, key := testenv.SelfSigned(t, time.Now().Add(time.Hour))
	certFile, keyFile := fileWith(t, string(cert)), fileWith(t, string(key))
	server := launchKeyedServer(t, "--tls-cert", certFile, "--tls-key", keyFile)
	board, before := server.url+"/v1/boards/b", trusting(t, cert, true)
	statusOf(t, before, "PUT", board, `{"access": {"read": "public"}}`)
	stream, err := before.Get(board + "/live")
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Body.Close()
	wantText(t, stream.Proto, "HTTP/2.0")

	cert, key = testenv.SelfSigned(t, time.Now().Add(time.Hour))
	if err := errors.Join(os.WriteFile(certFile, cert, 0o600), os.WriteFile(keyFile, key, 0o600)); err != nil {
		t.Fatal(err)
	}
	after := trusting(t, cert, false)
	testenv.Eventually(t, "the new certificate", func() bool {
		return statusOf(t, after, "POST", board+"/scores", `{"member": "ana", "score": 1}`) == http.StatusOK
	})
	for lines := bufio.NewScanner(stream.Body); !strings.Contains(lines.Text(), `"ana"`); {
		if !lines.Scan() {
			t.Fatalf("the stream ended: %v", lines.Err())
		}
	}
}

func TestBadTLSFlagsLeaveNoStore(t *testing.T) {
	folder, junk := t.TempDir(), fileWith(t, "junk")
	serve := []string{"serve", "--listen", "127.0.0.1:0", "--store", folder, "--tls-cert", junk}
	invoke(t, "", serve...).failsWith(t, "go together")
	invoke(t, "", append(serve, "--tls-key", junk)...).failsWith(t, "PEM")
	wantEmptyFolder(t, folder)
}
