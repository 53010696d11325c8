package tlscert

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func expiringIn(t *testing.T, year int) (cert, key []byte) {
	return testenv.SelfSigned(t, time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC))
}

// write leaves out a file whose content is nil.
func write(t *testing.T, folder string, cert, key []byte) (certFile, keyFile string) {
	t.Helper()
	certFile, keyFile = filepath.Join(folder, "cert"), filepath.Join(folder, "key")
	for name, content := range map[string][]byte{certFile: cert, keyFile: key} {
		err := os.WriteFile(name, content, 0o600)
		if content == nil {
			err = errors.Join(err, os.Remove(name))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return certFile, keyFile
}

func TestARenewalIsTakenUpOnlyOnceItIsWhole(t *testing.T) {
	oldCert, oldKey := expiringIn(t, 2100)
	newCert, newKey := expiringIn(t, 2200)
	folder := t.TempDir()
	certFile, keyFile := write(t, folder, oldCert, oldKey)
	var log strings.Builder
	source, err := Open(certFile, keyFile, slog.New(slog.NewTextHandler(&log, nil)))
	if err != nil {
		t.Fatal(err)
	}
	now := time.Now()
	source.now = func() time.Time { return now }

	for _, step := range []struct {
		name           string
		cert, key      []byte
		wait           time.Duration
		year, warnings int
	}{
		{"unchanged", oldCert, oldKey, time.Second, 2100, 0},
		{"an empty certificate", []byte{}, oldKey, time.Second, 2100, 1},
		{"the old key", newCert, oldKey, time.Second, 2100, 2},
		{"still the old key", newCert, oldKey, time.Second, 2100, 2},
		{"no key", newCert, nil, time.Second, 2100, 3},
		{"half a chain", slices.Concat(newCert, oldCert[:100]), newKey, time.Second, 2100, 4},
		{"whole, but just checked", newCert, newKey, 0, 2100, 4},
		{"whole", newCert, newKey, time.Second, 2200, 4},
	} {
		write(t, folder, step.cert, step.key)
		now = now.Add(step.wait)
		served, err := source.Config().GetCertificate(nil)
		if err != nil || served.Leaf.NotAfter.Year() != step.year || strings.Count(log.String(), "WARN") != step.warnings {
			t.Fatalf("%s: served %v, %v; want %d and %d warnings in\n%s", step.name, served.Leaf.NotAfter, err, step.year, step.warnings, &log)
		}
	}
	if loads := strings.Count(log.String(), "loaded"); loads != 2 {
		t.Errorf("loaded %d times, want 2", loads)
	}
}

func TestABadPairAtTheStart(t *testing.T) {
	cert, key := expiringIn(t, 2001)
	var log strings.Builder
	logger := slog.New(slog.NewTextHandler(&log, nil))
	certFile, keyFile := write(t, t.TempDir(), cert, key)
	if _, err := Open(keyFile, certFile, logger); err == nil || !strings.Contains(err.Error(), "switched") {
		t.Errorf("swapped files gave %v", err)
	}
	if _, err := Open(certFile, keyFile, logger); err != nil || !strings.Contains(log.String(), "has expired") {
		t.Errorf("an expired certificate gave %v, and the log %q", err, &log)
	}
}
