//go:build linux

package e2e

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// oldZones returns a folder for ZONEINFO in which Vancouver still sets its clocks as Los Angeles does.
func oldZones(t *testing.T) string {
	archive, err := zip.OpenReader("../internal/value/calendar/zoneinfo.zip")
	must(t, err)
	defer archive.Close()
	data, err := fs.ReadFile(archive, "America/Los_Angeles")
	must(t, err)
	folder := t.TempDir()
	must(t, os.Mkdir(filepath.Join(folder, "America"), 0o700))
	must(t, os.WriteFile(filepath.Join(folder, "America", "Vancouver"), data, 0o600))
	return folder
}

func TestServersThatDisagreeAboutABoardsDaysSaySo(t *testing.T) {
	t.Parallel()
	store := testenv.Redis(t, "--appendonly", "yes").URL
	doctor := func() string { return outputOf(t, command("doctor", "--store", store)) }
	old, cli := serveWith(t, command("serve", "--store", store), []string{"ZONEINFO=" + oldZones(t)})
	cli("board", "put", "coast", "--periods", "day", "--timezone", "America/Vancouver")
	cli("board", "put", "seoul", "--periods", "day", "--timezone", "Asia/Seoul")
	testenv.Eventually(t, "the doctor to tell", func() bool {
		return strings.Contains(doctor(), `"coast": a server on this store has other time zone data`)
	})

	current, _ := serveWith(t, command("serve", "--store", store), nil)
	testenv.Eventually(t, "the log to tell", func() bool { return strings.Contains(current.log.String(), "days of America/Vancouver") })
	if said := doctor() + current.log.String(); strings.Contains(said, "Asia/Seoul") {
		t.Errorf("they agree about Seoul, and yet:\n%s", said)
	}
	old.terminate()
	if said := doctor(); strings.Contains(said, "time zone") {
		t.Errorf("once the old server has stopped:\n%s", said)
	}
}
