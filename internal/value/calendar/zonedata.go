package calendar

import (
	"archive/zip"
	_ "embed"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"sync"
	"time"
)

// zoneArchive is the IANA's time zone database, which is in the public domain. Its comment is its version, and
// scripts/update-zones writes it. Go's own copy is only as new as the compiler.
//
//go:embed zoneinfo.zip
var zoneArchive string

var builtInZones = sync.OnceValue(func() *zip.Reader {
	archive, err := zip.NewReader(strings.NewReader(zoneArchive), int64(len(zoneArchive)))
	if err != nil {
		panic(err) // the build is damaged
	}
	return archive
})

var zoneVersion = regexp.MustCompile(`^\d{4}[a-z]`)

// ZoneData names the time zone data in use: its version, such as "2026f", or "ZONEINFO" if that variable picks it.
func ZoneData() string {
	version, _ := chosenZones()
	return version
}

var chosenZones = sync.OnceValues(func() (version string, isBuiltIn bool) {
	if os.Getenv("ZONEINFO") != "" {
		return "ZONEINFO", false
	}
	return newerZones(os.DirFS("/usr/share/zoneinfo"))
})

// newerZones picks the machine's data only if that is known to be newer. Governments change their clocks several times
// a year, and old data puts scores on the wrong day.
func newerZones(machine fs.FS) (version string, isBuiltIn bool) {
	source, _ := fs.ReadFile(machine, "tzdata.zi") // without it, the data has no version
	heading, _, _ := strings.Cut(string(source), "\n")
	version = strings.TrimPrefix(heading, "# version ")
	if zoneVersion.MatchString(version) && version > builtInZones().Comment {
		return version, false
	}
	return builtInZones().Comment, true
}

func loadNewest(name string) (*time.Location, error) {
	if _, isBuiltIn := chosenZones(); !isBuiltIn {
		if zone, err := time.LoadLocation(name); err == nil { // Debian, for one, leaves the old names out
			return zone, nil
		}
	}
	data, err := fs.ReadFile(builtInZones(), name)
	if err != nil {
		return nil, err
	}
	return time.LoadLocationFromTZData(name, data)
}
