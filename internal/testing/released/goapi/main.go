// Command goapi holds the public Go packages to what each release exported. Run it from the root of a checkout.
//
//	goapi check           compares the packages with the snapshots of all releases
//	goapi write FOLDER    writes a snapshot of the packages
//
// It is a module of its own, to keep apidiff out of Laurel's go.mod. It is not a test, because go test would reuse a
// result after the packages had changed.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const releasesFolder = "internal/testing/released"

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "goapi:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	checking := len(args) == 1 && args[0] == "check"
	writing := len(args) == 2 && args[0] == "write"
	if !checking && !writing {
		return errors.New("usage: goapi check, or goapi write FOLDER")
	}
	today, err := compile(".")
	if err != nil {
		return err
	}
	if writing {
		return today.write(args[1])
	}

	commits, err := os.ReadFile(filepath.Join(releasesFolder, "commits.txt"))
	if err != nil {
		return err
	}
	for commit := range strings.FieldsSeq(string(commits)) {
		if err := check(commit[:7], today); err != nil {
			return err
		}
	}
	return nil
}

func check(release string, today snapshot) error {
	released, err := readSnapshot(filepath.Join(releasesFolder, "testdata", release, "goapi"))
	if err != nil {
		return err
	}
	broken, err := breaks(released, today)
	if err != nil {
		return err
	}
	if len(broken) > 0 {
		return fmt.Errorf("programs written against %s would break:\n\t%s", release, strings.Join(broken, "\n\t"))
	}
	fmt.Printf("The Go API keeps all that %s exported.\n", release)
	return nil
}
