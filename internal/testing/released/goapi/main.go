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

	"github.com/laurelrank/laurel/internal/testing/released/breaks"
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
	return check(today)
}

func check(today snapshot) error {
	commits, err := os.ReadFile(filepath.Join(releasesFolder, "commits.txt"))
	if err != nil {
		return err
	}
	var broken []string
	for commit := range strings.FieldsSeq(string(commits)) {
		released, err := readSnapshot(filepath.Join(releasesFolder, "testdata", commit[:7], "goapi"))
		if err != nil {
			return err
		}
		found, err := incompatibilities(released, today)
		if err != nil {
			return err
		}
		broken = append(broken, found...)
	}
	if err := breaks.Verify("go", broken); err != nil {
		return err
	}
	fmt.Println("The Go API keeps all that the releases exported, apart from the listed breaks.")
	return nil
}
