// Package manual lets tests read the manual, and keep its generated parts in step with the code.
package manual

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update-docs", false, "rewrite the generated parts of the manual")

// Path returns the location of a file that is named from the root of the repository.
func Path(t testing.TB, name string) string {
	t.Helper()
	for folder, err := os.Getwd(); err == nil && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.work")); err == nil {
			return filepath.Join(folder, name)
		}
	}
	t.Fatal("the test is not running in a checkout")
	return ""
}

// Pages names the README and every page under docs.
func Pages(t testing.TB) []string {
	t.Helper()
	pages := []string{"README.md"}
	err := fs.WalkDir(os.DirFS(Path(t, ".")), "docs", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".md") {
			pages = append(pages, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

// Read returns the text of a page.
func Read(t testing.TB, page string) string {
	t.Helper()
	text, err := os.ReadFile(Path(t, page))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// CheckGenerated fails unless the page has this text between "<!-- generated: PART -->" and "<!-- end -->".
// With -update-docs, it puts the text there.
func CheckGenerated(t testing.TB, page, part, text string) {
	t.Helper()
	begin, end := "<!-- generated: "+part+" -->\n", "<!-- end -->"
	before, rest, _ := strings.Cut(Read(t, page), begin)
	shown, after, found := strings.Cut(rest, end)
	if !found {
		t.Fatalf("%s has no generated part called %s", page, part)
	}
	text = "\n" + strings.TrimSpace(text) + "\n\n"
	if shown == text {
		return
	}
	if !*update {
		t.Errorf("the %s in %s differ from the code; run scripts/generate-docs", part, page)
		return
	}
	if err := os.WriteFile(Path(t, page), []byte(before+begin+text+end+after), 0o600); err != nil {
		t.Fatal(err)
	}
}
