package testenv

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Program returns the path of an installed program, or of the first that is installed if others will do as well.
// Without one, see [Missing]. Under -short the test is skipped.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	Slow(t)
	for _, name := range names {
		if path, found := find(name); found {
			return path
		}
	}
	Missing(t, strings.Join(names, " or "))
	return ""
}

func find(name string) (path string, found bool) {
	if path, err := exec.LookPath(name); err == nil {
		return path, true
	}
	for _, folder := range foldersOffPath(name) {
		if path, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
			return path, true
		}
	}
	return "", false
}

// foldersOffPath lists where distributions keep a program that is not on most users' PATH.
func foldersOffPath(name string) []string {
	switch name {
	case "postgres", "initdb", "psql":
		return postgresFolders()
	case "pgbouncer":
		return []string{"/usr/sbin"}
	}
	return nil
}

func postgresFolders() []string {
	folders, _ := filepath.Glob("/usr/lib/postgresql/*/bin") // the pattern is well formed
	if output, err := exec.Command("pg_config", "--bindir").Output(); err == nil {
		folders = append(folders, strings.TrimSpace(string(output)))
	}
	slices.Reverse(folders)
	return folders
}
