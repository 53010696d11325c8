// Package released holds what each released commit promised and stored, for the tests that hold today's code to it.
//
// commits.txt lists the releases. Each has a folder in testdata, which its own code wrote: see scripts/snapshot-release.
package released

import (
	"embed"
	"io/fs"
	"path"
	"strings"
	"testing"
)

var (
	//go:embed commits.txt
	commits string
	//go:embed testdata
	testdata embed.FS
)

// Release is a released commit, by the first seven digits of its hash.
type Release string

// All lists the releases, oldest first.
func All() []Release {
	var releases []Release
	for commit := range strings.FieldsSeq(commits) {
		releases = append(releases, Release(commit[:7]))
	}
	return releases
}

// Each runs a subtest for each release.
func Each(t *testing.T, test func(*testing.T, Release)) {
	t.Helper()
	for _, release := range All() {
		t.Run(string(release), func(t *testing.T) { test(t, release) })
	}
}

// File returns a file that the release wrote.
func (r Release) File(t testing.TB, name string) []byte {
	t.Helper()
	content, err := fs.ReadFile(testdata, path.Join("testdata", string(r), name))
	must(t, err)
	return content
}

// Lines returns the lines of a file that the release wrote.
func (r Release) Lines(t testing.TB, name string) []string {
	t.Helper()
	return strings.Split(strings.TrimSuffix(string(r.File(t, name)), "\n"), "\n")
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
