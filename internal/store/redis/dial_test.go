package redis

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/rueidis"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func withUser(url, user string) string { return strings.Replace(url, "//", "//"+user+"@", 1) }

func TestBadURLs(t *testing.T) {
	t.Parallel()
	for url, want := range map[string]string{
		"http://:hunter2@host":              "not of the form",
		"redis:hunter2@host":                "not of the form",
		"redis://:hunter2%@host":            "percent-encode",
		"redis://user:12/hunter2@host":      "percent-encode",
		"redis://user:12#hunter2@host":      "percent-encode",
		"redis://user:12?hunter2@host":      "an option other than",
		"redis://:hunter2@host/-1":          "not of the form",
		"redis://:hunter2@host?master=main": "master_set",
		"redis://:hunter2@host?ca_file=ca":  "needs a rediss://",
		"rediss://host?ca_file=missing":     "ca_file: open missing",
		"rediss://host?ca_file=doc.go":      "no PEM certificate",
		"rediss://host?cert_file=doc.go":    "key_file",
	} {
		_, err := parseURL(url)
		if wantError(t, err, want); err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the error holds the password: %v", err)
		}
	}
}

func TestOptionsAreTakenLiterally(t *testing.T) {
	t.Parallel()
	option, err := parseURL("redis://u:p+q%2F@host?master_set=a+b&sentinel_username=c+d&sentinel_password=e+f;g=%26%20%2B")
	must(t, err)
	got := []string{option.Password, option.Sentinel.MasterSet, option.Sentinel.Username, option.Sentinel.Password}
	if want := []string{"p+q/", "a+b", "c+d", "e+f;g=& +"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPasswordsUsersAndDatabases(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t, "--requirepass", "hunter2/#")
	server.Do("ACL", "SETUSER", "laurel", "on", ">hunter2", "~"+testPrefix+":*", "+@all", "-@dangerous")
	must(t, put(t, open(t, withUser(server.URL, ":hunter2%2F%23")+"/3"), "row", "in 3"))

	limited := open(t, withUser(server.URL, "laurel:hunter2")+"/3")
	must(t, limited.Ping(t.Context()))
	must(t, put(t, limited, "row", "still in 3"))
	if rows, _, err := limited.Scan(t.Context(), here, plain, ""); len(rows) != 1 {
		t.Errorf("a limited user's scan gave %v, %v", rows, err)
	}
	wantValue(t, open(t, withUser(server.URL, "laurel:hunter2")), "row", "")

	// Like Redis 5, this one answers HELLO by quoting its arguments.
	old := testenv.Redis(t, "--rename-command", "HELLO", "", "--rename-command", "AUTH", "")
	for url, want := range map[string]string{
		server.URL:                            "wants a password",
		withUser(server.URL, ":hunter2"):      "WRONGPASS",
		withUser(server.URL, "other:hunter2"): "WRONGPASS",
		withUser(old.URL, ":hunter2"):         "unknown command",
		old.URL:                               "needs Redis 7.0",
		withUser("redis://127.0.0.1:"+testenv.FreePort(t), ":hunter2"): "refused",
	} {
		_, err := Connect(t.Context(), url, Options{Prefix: testPrefix})
		if wantError(t, err, want); err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the error holds the password: %v", err)
		}
	}
}

func TestOldVersionIsRefused(t *testing.T) {
	t.Parallel()
	err := checkHello(map[string]string{"version": "6.2.14"}, rueidis.ClientModeStandalone)
	wantError(t, err, "version 6.2.14; Laurel needs Redis 7.0 or later")
	must(t, checkHello(map[string]string{"version": "10.0.0"}, rueidis.ClientModeStandalone))
}

// selfSigned writes a certificate for the loopback address, which is its own authority.
func selfSigned(t *testing.T) (certFile, keyFile string) {
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	template := &x509.Certificate{
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour),
		IsCA: true, BasicConstraintsValid: true,
	}
	template.Subject.CommonName = "test"
	cert, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	certFile, keyFile = filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	must(t, os.WriteFile(certFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}), 0o600))
	must(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	return certFile, keyFile
}

func TestTLS(t *testing.T) {
	t.Parallel()
	cert, key := selfSigned(t)
	stranger, _ := selfSigned(t)
	port := testenv.FreePort(t)
	testenv.Redis(t, "--tls-port", port, "--tls-cert-file", cert, "--tls-key-file", key, "--tls-ca-cert-file", cert)
	base := "rediss://127.0.0.1:" + port + "?" + url.Values{"cert_file": {cert}, "key_file": {key}}.Encode()

	apply(t, open(t, base+"&ca_file="+url.QueryEscape(cert)), here, store.Put(plain, "row", "secure"))
	wantValue(t, open(t, base+"&skip_verify=true"), "row", "secure")
	for _, untrusted := range []string{base, base + "&ca_file=" + url.QueryEscape(stranger)} {
		_, err := Connect(t.Context(), untrusted, Options{Prefix: testPrefix})
		wantError(t, err, "certificate")
	}
}
