package engine

import (
	"log/slog"
	"strings"
	"testing"
)

func TestAFolderNamedLikeAServerGetsAWarning(t *testing.T) {
	t.Chdir(t.TempDir())
	for location, warns := range map[string]bool{
		"127.0.0.1:6379": true, "localhost:6379": true, ":6379": true, "ana:secret@cache.internal:6380": true,
		"laurel-data": false, "./backup-10:30": false,
	} {
		var log strings.Builder
		s, err := OpenStore(t.Context(), location, Options{Logger: slog.New(slog.NewTextHandler(&log, nil))})
		if err != nil {
			t.Fatal(err)
		}
		if err := s.Close(); err != nil {
			t.Fatal(err)
		}
		if strings.Contains(log.String(), "redis://") != warns || strings.Contains(log.String(), "secret") {
			t.Errorf("%s: logged %q", location, log.String())
		}
	}
}
