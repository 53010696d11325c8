package clients_test

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// unityAssets returns the files and folders of the package that Unity sees.
func unityAssets(t *testing.T) (names []string) {
	t.Helper()
	check(t, filepath.WalkDir(csharp, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == csharp {
			return err
		}
		isHidden := strings.HasPrefix(entry.Name(), ".") || strings.HasSuffix(name, "~")
		isBuilt := entry.Name() == "bin" || entry.Name() == "obj"
		switch {
		case !isHidden && !isBuilt:
			names = append(names, name)
		case entry.IsDir():
			return fs.SkipDir
		}
		return nil
	}))
	return names
}

// Unity cannot write into a package from git, and leaves out whatever has no .meta file.
func TestEveryAssetOfTheUnityPackageHasAMetaFile(t *testing.T) {
	assets := unityAssets(t)
	owners := map[string]string{}
	for _, name := range assets {
		if asset, isMeta := strings.CutSuffix(name, ".meta"); isMeta {
			if !slices.Contains(assets, asset) {
				t.Errorf("%s describes nothing", name)
			}
			continue
		}
		meta, err := os.ReadFile(name + ".meta")
		if errors.Is(err, fs.ErrNotExist) {
			t.Errorf("add %s.meta, with:\nfileFormatVersion: 2\nguid: %s", name, newGUID())
			continue
		}
		check(t, err)
		guid := regexp.MustCompile(`(?m)^guid: [0-9a-f]{32}\b`).FindString(string(meta))
		if guid == "" || owners[guid] != "" {
			t.Errorf("%s.meta needs a guid of its own, such as %s", name, newGUID())
		}
		owners[guid] = name
	}
}

func newGUID() string { return fmt.Sprintf("%x", rand.Text()[:16]) }

// On WebGL, what needs a thread or a timer hangs without a word. What reflection reaches may have been stripped.
func TestTheCSharpClientUsesNothingThatUnityLacks(t *testing.T) {
	lacking := regexp.MustCompile(`Task\.(Delay|Run|Factory)|ConfigureAwait|ContinueWith|RunContinuationsAsynchronously|CancelAfter|` +
		`\b(Timer|Thread|ThreadPool|SemaphoreSlim|Reflection|Activator|GetType|dynamic)\b|: *new\(\)`)
	for name, source := range csharpSources(t) {
		if found := lacking.FindString(source); found != "" && name != "HttpClientTransport.cs" {
			t.Errorf("%s uses %s", name, found)
		}
	}
}
